// A battle on one screen, which never scrolls as a whole.

import {h} from "../lib/dom.js";
import {redraw, set} from "../lib/page.js";
import {mapPane} from "../map/pane.js";
import {morePane} from "../more/pane.js";
import {replayDock} from "../more/replay.js";
import {bigScreen} from "../more/spectator.js";
import {unitsPane} from "../units/pane.js";
import {chatPane, unreadCount} from "./chat.js";
import {dock} from "./dock.js";
import {followPlay} from "./following.js";
import {header} from "./header.js";
import "./keys.js";
import {logPane} from "./log.js";
import {play} from "./play.js";

/** @import {BattleState} from "../types.js" */
/** @import {Tab} from "./play.js" */

/** @type {Record<Tab, {label: string, icon: string, draw: (state: BattleState) => import("../lib/dom.js").Children}>} */
const TABS = {
  table: {
    label: "Table",
    icon: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
    draw: state => (state.view.map ? mapPane(state) : unitsPane(state)),
  },
  units: {label: "Units", icon: "M12 3l8 3v6c0 4-3 7-8 9-5-2-8-5-8-9V6z", draw: unitsPane},
  log: {label: "Log", icon: "M4 6h16M4 12h16M4 18h10", draw: logPane},
  chat: {label: "Chat", icon: "M4 5h16v11H10l-5 4v-4H4z", draw: chatPane},
  more: {label: "More", icon: "M4 11h2v2H4zM11 11h2v2h-2zM18 11h2v2h-2z", draw: morePane},
};

// With this much room the table is always in view, and the tabs choose what is beside it.
const roomy = matchMedia("(min-width: 700px) and (min-height: 600px)");
roomy.addEventListener("change", redraw);
/** @type {Tab} */
let current = "table";

/** @param {BattleState} state */
export function battleScreen(state) {
  const big = bigScreen(state);
  if (big) return big;
  followPlay(state);
  const all = /** @type {Tab[]} */ (Object.keys(TABS));
  const tabs = all.filter(tab => (tab !== "units" || state.view.map) && (tab !== "table" || !roomy.matches));
  current = [play.tab, current].find(tab => tabs.includes(tab)) ?? tabs[0];
  const panes = roomy.matches ? [/** @type {Tab} */ ("table"), current] : [current];
  return h("main.battle", {class: `${roomy.matches ? "roomy" : ""} on-${current}`},
    header(state),
    panes.map((tab, place) => h("div.pane", {key: tab, class: place ? "beside" : ""}, TABS[tab].draw(state))),
    play.replayStep === null ? dock(state) : replayDock(state),
    h("nav.tabs", {"aria-label": "Parts of the battle"},
      tabs.map(tab => tabButton(tab, tab === current, tab === "chat" ? unreadCount(state) : 0))));
}

/** @param {Tab} tab @param {boolean} isCurrent @param {number} unread */
function tabButton(tab, isCurrent, unread) {
  const {label, icon} = TABS[tab];
  return h("button.plain", {key: tab, "aria-current": isCurrent, onclick: () => set(play, {tab})},
    h("svg", {viewBox: "0 0 24 24", "aria-hidden": true}, h("path", {d: icon})),
    label,
    unread > 0 && h("span.unread", {}, unread, h("span.unseen", {}, " unread")));
}
