// A unit's whole card, on which wounds, losses and marks are recorded.

import {play, select, shownView} from "../battle/play.js";
import {openForm} from "../forms/form.js";
import {canAct} from "../lib/commands.js";
import {h} from "../lib/dom.js";
import {set} from "../lib/page.js";
import {rowList} from "../lib/rows.js";
import {asked} from "../lib/server.js";
import {openSheet} from "../lib/sheet.js";
import {strength, tags} from "./parts.js";

/** @import {BattleState} from "../types.js" */

/** @param {string} unitId */
export function openCard(unitId) {
  const card = {title: "", picked: ""};
  select(unitId);
  openSheet(state => wholeCard(state, unitId, card), {title: () => card.title, isModal: true});
}

/** @param {BattleState} state @param {string} unitId @param {{title: string, picked: string}} card */
function wholeCard(state, unitId, card) {
  // A character who has joined a squad is one of its figures.
  const {units} = shownView(state);
  const unit = Object.values(units).find(host => host.characters.some(each => each.unit === unitId)) ?? units[unitId];
  if (!unit) return h("p.quiet", {}, "This unit is not in sight.");
  card.title = unit.name;
  const {answer} = asked("unit's card", {ask: "unit_card", unit: unit.id, step: play.replayStep});
  if (answer?.unit !== unit.id) return h("p", {role: "status"}, "…");
  const picked = answer.figures.find(figure => figure.id === card.picked && figure.recordings.length);
  const {recordings} = picked ?? answer;
  return [
    h(`div.whole-card.side${unit.colour}`, {},
      h("p.state", {}, h("span.badge", {}, unit.badge), strength(unit), tags(unit)),
      rowList(answer.rows),
      h("div.figures", {role: "group", "aria-label": "Figures"}, answer.figures.map(figure =>
        h("button.chip", {
          key: figure.id, disabled: !figure.recordings.length, "aria-pressed": figure === picked,
          onclick: () => set(card, {picked: figure === picked ? "" : figure.id}),
        }, h(figure.hp ? "span" : "s", {}, figure.title), " ",
        figure.hp ? figure.full_hp > 1 && strength({left: figure.hp, full: figure.full_hp}) : h("small", {}, "fallen"))))),
    recordings.length > 0 && h("div.foot", {},
      answer.figures.length > 0 && h("p.quiet", {}, picked ? `For ${picked.title}:` : "For the unit, or tap a figure:"),
      h("div.buttons", {}, recordings.map(({label, line}) =>
        h("button", {key: line, disabled: !canAct(), onclick: () => openForm(line)}, label)))),
  ];
}
