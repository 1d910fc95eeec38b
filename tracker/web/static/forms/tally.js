// Rows of numbers, so that one tap says how many of her own dice succeeded.

import {h} from "../lib/dom.js";
import {set} from "../lib/page.js";

/** @import {FieldView, FormPage} from "../types.js" */
/** @import {Filling} from "./filling.js" */

const WITHOUT_ODDS = 10;  // how far the numbers go until it is known how many dice there are

/**
 * The total, for the form's first such field. It is there only if the table rolls its own dice.
 * @param {Filling} filling @param {FormPage} page
 */
export function totalTally(filling, page) {
  const field = filling.fields.find(each => each.is_result && each.is_common && each.input === "number");
  const isHers = page.form.asks_for_dice || filling.fields.some(each => each.is_result && each.text);
  if (!field || !isHers) return null;
  const text = filling.text(field), total = text ? sum(text.split(",").map(Number)) : null;
  return row(field.label, sum(page.rolls.map(([dice]) => dice)) || WITHOUT_ODDS, total, count => {
    filling.enter(field, count === total ? "" : String(count));
    if (hasGroups(page, field)) filling.open(field.name);
  });
}

/** Whether the field takes a number for each group of dice. @param {FormPage} page @param {FieldView} field */
export function hasGroups(page, field) {
  return field.is_result && field.is_list && page.groups.length > 1;
}

/** @param {Filling} filling @param {FormPage} page @param {FieldView} field */
export function groupTallies(filling, page, field) {
  const typed = filling.text(field).split(",").map(Number), counts = typed.length === page.groups.length ? typed : null;
  return h("div.groups", {key: "groups"},
    page.groups.map(([name, dice], place) => row(name, dice, counts?.[place] ?? null, count =>
      filling.enter(field, page.groups.map((_, each) => each === place ? count : counts?.[each] ?? 0).join(",")))),
    h("button.chip.plain", {type: "button", onclick: () => set(filling, {isTyping: true})}, "Type…"));
}

/** @param {string} label @param {number} most @param {number | null} chosen @param {(count: number) => void} pick */
function row(label, most, chosen, pick) {
  return h("div.tally", {role: "group", "aria-label": label},
    h("small", {}, label),
    h("div", {}, Array.from({length: most + 1}, (_, count) =>
      h("button.chip", {type: "button", "aria-pressed": count === chosen, onclick: () => pick(count)}, count))));
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}
