// A battle on one screen, which never scrolls as a whole.

import {h} from "../lib/dom.js";

/** @param {import("../types.js").BattleState} state */
export function battleScreen(state) {
  return h("main.battle", {}, h("header", {}, state.view.situation.join(" · ")), `step ${state.view.step}`);
}
