// An army between battles: its treasury, its units, and their upkeep.

import {attempt} from "../club/asking.js";
import {action, chooser, group, titled} from "../club/parts.js";
import {openForm} from "../forms/form.js";
import {submit} from "../lib/commands.js";
import {h} from "../lib/dom.js";
import {set} from "../lib/page.js";
import {rowList} from "../lib/rows.js";
import {ask, asked} from "../lib/server.js";
import {closeSheet, openSheet} from "../lib/sheet.js";

/** @import {ArmyUnitView, CampaignState} from "../types.js" */

const shown = {side: "", ware: ""};

/** The army that the tab shows: at first the seat's own, or else the leader's. @param {CampaignState} state */
export function shownSide({view}) {
  return [shown.side, view.seat].find(side => side in view.armies) ?? view.table[0].side;
}

/** @param {CampaignState} state */
export function armyPane(state) {
  const {view} = state, army = view.armies[shownSide(state)];
  const mayChange = (state.is_referee || army.side === view.seat) && !view.over;
  const sides = view.table.map(({side}) => [side, view.armies[side].title + (side === view.seat ? " (yours)" : "")]);
  return [
    h("section.group.stack", {},
      chooser("Army", sides, army.side, side => set(shown, {side})),
      h("div.slip.purse", {},
        figure(army.points, "points"),
        army.debt ? figure(army.debt, "in debt", "bad") : figure(army.treasury, "in the treasury"),
        Object.keys(view.places).length > 0 && figure(army.places.length, army.places.length === 1 ? "place" : "places")),
      army.debt > 0 && h("p.warn", {}, "A result was corrected after its income had been spent. Nothing can be bought until the debt is paid off."),
      mayChange && h("div.buttons", {},
        action("Buy a unit", () => openShop(army.side)),
        state.is_referee && action("Pay", () => openForm(`pay ${army.side}`)))),
    group("Units", Object.values(army.units).map(each => unitTile(state, each, mayChange))),
  ];
}

/** @param {string} side */
export function openShop(side) {
  set(shown, {ware: ""});
  const buy = () => attempt(async () => {
    const line = await ask({ask: "choose_ware", side, like: shown.ware});
    if ((await submit(line)).type === "done") closeSheet();
  });
  openSheet((/** @type {CampaignState} */ {view}) => {
    const {answer: wares = []} = asked("wares", {ask: "list_wares", side}), army = view.armies[side];
    const chosen = wares.find(ware => ware.like === shown.ware);
    return [
      h("p.quiet", {}, `A new unit is like one that the season has had. ${army.title}: ${army.treasury_text}.`),
      wares.map(ware => h("button.slip", {key: ware.like, "aria-pressed": ware === chosen, onclick: () => set(shown, {ware: ware.like})},
        h("div.apart", {}, h("h3", {}, ware.name),
          ware.points > army.treasury ? h("span.bad", {}, `${ware.points}: too dear`) : h("b", {}, ware.points)),
        h("p.quiet", {}, ware.figures))),
      h("div.buttons.foot", {},
        action("From a file", () => openForm("buy")),
        action(chosen ? `Buy for ${chosen.points}` : "Choose a unit", buy, {isPrimary: true, disabled: !chosen})),
    ];
  }, {title: "Buy a unit", isModal: true});
}

/** @param {number} number @param {string} words */
function figure(number, words, tone = "") {
  return h("p", {class: tone}, h("b", {}, number), words);
}

/** @param {CampaignState} state @param {ArmyUnitView} each @param {boolean} mayChange */
function unitTile(state, {unit, xp, battles, kills, tags, refill_cost: refillCost, may_be_promoted: mayBePromoted}, mayChange) {
  const upkeep = mayChange ? [
    refillCost !== null && action(`Refill for ${refillCost}`, () => openForm("refill", unit.id)),
    mayBePromoted && action("Promote", () => openForm("promote", unit.id)),
  ].filter(Boolean) : [];
  return h("div.slip.troop", {key: unit.id, class: `side${unit.colour}`},
    h("button.plain.leads", {onclick: () => openUnit(state, unit, mayChange)},
      h("div.apart", {}, h("h3", {}, unit.name), h("b", {}, `${unit.left}/${unit.full}${unit.figures.length === 1 && unit.full > 1 ? " hp" : ""}`)),
      h("div.strength", {}, h("div", {style: {width: `${100 * unit.left / (unit.full || 1)}%`}})),
      h("p.quiet", {}, `Experience ${xp} · battles ${battles} · kills ${kills}`, tags.map(([text, tone]) => [" · ", h("span", {class: tone}, text)]))),
    upkeep.length > 0 && h("div.buttons", {}, upkeep));
}

/** @param {CampaignState} state @param {ArmyUnitView["unit"]} unit @param {boolean} mayChange */
function openUnit({commands}, unit, mayChange) {
  const verbs = ["refill", "promote", "merge", "disband", "kill", "mark"].filter(verb => mayChange && verb in commands);
  openSheet(() => {
    const {answer, isFresh} = asked("unit's page", {ask: "read_unit", unit: unit.id});
    return [
      isFresh && answer && rowList(answer),
      h("div.buttons.foot", {}, verbs.map(verb => action(titled(verb), () => openForm(verb, unit.id)))),
    ];
  }, {title: unit.name, isModal: true});
}
