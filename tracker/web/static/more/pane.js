// The More tab: everything that is not playing a unit.

import {h} from "../lib/dom.js";

/** @param {import("../types.js").BattleState} state */
export function morePane(state) {
  return h("section.more", {"aria-label": "More"}, h("h2", {}, state.view.name));
}
