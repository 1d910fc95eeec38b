// A battle on one screen, which never scrolls as a whole.

import {h} from "../lib/dom.js";
import {set} from "../lib/page.js";
import {mapPane} from "../map/pane.js";
import {morePane} from "../more/pane.js";
import {unitsPane} from "../units/pane.js";
import {play} from "./play.js";

/** @param {import("../types.js").BattleState} state */
export function battleScreen(state) {
  const panes = {table: state.view.map ? mapPane : unitsPane, units: unitsPane, more: morePane};
  return h("main.battle", {},
    h("header", {}, state.view.situation.join(" · ")),
    h("div.pane", {key: play.tab}, panes[play.tab](state)),
    h("div.dock", {}),
    h("nav.tabs", {}, Object.keys(panes).map(tab => h("button", {onclick: () => set(play, {tab})}, tab))));
}
