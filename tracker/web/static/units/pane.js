// The units as cards, by side. On a real table, with no map, they are the controls.

import {play, select, shownView} from "../battle/play.js";
import {h, remembered} from "../lib/dom.js";
import {set} from "../lib/page.js";
import {asked} from "../lib/server.js";
import {openCard} from "./card.js";
import {strength, tags} from "./parts.js";

/** @import {BattleState, BattleView, SideView, UnitView} from "../types.js" */

const MANY = 13;  // units, for which there is a filter, and the Queue's order helps
const MOST_DETAILED = 40;  // cards whose statistics are fetched at each step

const list = {
  filter: "",
  side: "",
  /** @type {Map<string, number> | null} Is made again only when she asks, so that no card moves under her finger. */
  order: null,
};

/** @param {BattleState} state */
export function unitsPane(state) {
  const view = shownView(state), all = Object.values(view.units), isMany = all.length >= MANY;
  list.order ??= isMany ? queueOrder(view) : new Map();
  const {order} = list, filter = list.filter.trim().toLowerCase();
  const units = all
    .filter(unit => !isMany || ((!list.side || unit.side === list.side) && searched(unit).includes(filter)))
    .sort((one, other) => (order.get(one.id) ?? order.size) - (order.get(other.id) ?? order.size));
  const sides = ownFirst(view), shown = sides.flatMap(side => units.filter(unit => unit.side === side.id));
  const detailed = shown.filter((unit, place) => place < MOST_DETAILED || unit.id === play.selected).map(unit => unit.id);
  const lines = asked("units' statistics", {ask: "unit_statistics", units: detailed, step: play.replayStep}).answer;
  const hosts = new Map(all.flatMap(unit => unit.characters.map(each => [each.unit, `With ${unit.name}`])));
  return h("div.units", {},
    isMany && toolbar(view, sides),
    sides.map(side => {
      const own = units.filter(unit => unit.side === side.id);
      return own.length > 0 && h(`section.side${side.colour}`, {key: side.id, "aria-label": side.title},
        h("h3", {}, side.full_title, side.id === view.seat && " (you)", h("small", {}, side.points)),
        h("div.cards", {}, own.map(unit => card(unit, unit.id === play.selected, hosts.get(unit.id) ?? lines?.[unit.id] ?? ""))));
    }),
    !units.length && h("p.quiet", {role: "status"}, all.length ? "No unit matches." : "There are no units yet."));
}

/** @param {BattleView} view @param {SideView[]} sides */
function toolbar(view, sides) {
  return h("div.finding", {},
    h("input", {
      type: "search", placeholder: "Find…", "aria-label": "Find a unit", value: list.filter,
      oninput: (/** @type {any} */ event) => set(list, {filter: event.target.value}),
    }),
    h("select", {"aria-label": "Side", onchange: (/** @type {any} */ event) => set(list, {side: event.target.value}), value: list.side},
      h("option", {value: ""}, "All sides"), sides.map(side => h("option", {value: side.id}, side.title))),
    h("button", {title: "Put the units that are to act first", onclick: () => set(list, {order: queueOrder(view)})}, "By turn"));
}

const card = remembered((/** @type {UnitView} */ unit, /** @type {boolean} */ isSelected, /** @type {string} */ line) => {
  const turn = !unit.in_play ? "" : unit.is_active ? "Acting" : unit.is_awaited ? "To act" : unit.activated ? "Done" : "";
  const classes = [isSelected && "selected", !unit.in_play && "gone", turn === "Done" && "spent"];
  return h("div.unit", {key: unit.id, "data-unit": unit.id, class: classes.filter(Boolean).join(" ")},
    h("button.face", {"aria-pressed": isSelected, onclick: () => select(unit.id)},
      h("span.title", {},
        h("span.badge", {}, unit.badge), " ", h("b", {}, unit.name), " ",
        turn && h("small.turn", {class: turn !== "Done" && "now"}, turn)),
      h("span.state", {}, strength(unit), " ", tags(unit)),
      h("small.statistics", {}, line)),
    h("button.whole", {"aria-label": `Open the card of ${unit.name}`, onclick: () => openCard(unit.id)}, "Card"));
});

/** @param {UnitView} unit */
function searched(unit) {
  return [unit.badge, unit.name, ...unit.characters.map(each => each.name), ...unit.tags.map(([text]) => text)].join(" ").toLowerCase();
}

/** @param {BattleView} view */
function queueOrder(view) {
  return new Map([...new Set(view.queue.flatMap(part => part.units))].map((id, place) => [id, place]));
}

/** @param {BattleView} view */
function ownFirst(view) {
  const team = view.sides[view.seat]?.team;
  const distance = (/** @type {SideView} */ side) => side.id === view.seat ? 0 : side.team === team ? 1 : 2;
  return Object.values(view.sides).sort((one, other) => distance(one) - distance(other));
}
