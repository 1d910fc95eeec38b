// The top of a form: the rolls that are needed and their odds, or what would happen, or why it can't.

import {h} from "../lib/dom.js";
import {set} from "../lib/page.js";
import {rowList} from "../lib/rows.js";

/** @import {FormPage, OddsView} from "../types.js" */
/** @import {Filling} from "./filling.js" */

/** @param {Filling} filling @param {FormPage} page */
export function outlook(filling, page) {
  const {odds, refused, rows, can_wait: canWait} = page.preview;
  /** @param {string} label */
  const opener = label => h("button.plain.opener", {
    type: "button", "aria-expanded": filling.showsOdds, onclick: () => set(filling, {showsOdds: !filling.showsOdds}),
  }, label);
  if (refused) {
    const text = refused.way_out ? `${refused.reason}.` : refused.text;
    return h("p.verdict", {role: "status", class: refused.rule ? "bad" : "warn"}, text);
  }
  if (!odds && !canWait) return rowList(rows);
  if (!odds) {
    const wanted = filling.missing.map(field => field.label.toLowerCase()).join(" and ");
    return [wanted && h("p.quiet", {}, `Give the ${wanted} to see the roll.`), opener("Compare the odds"), filling.showsOdds && rowList(rows)];
  }
  return [
    h("div.rolls", {}, page.rolls.map(([dice, sides, needs, label]) =>
      h("p.roll", {}, h("b", {}, needs), " ", h("span", {}, h("span.strong", {}, `${dice || ""}d${sides}`), " ", label)))),
    opener(odds.summary),
    filling.showsOdds ? [spread(odds), rowList(page.details)] : [
      odds.warnings.map(text => h("p.bad", {}, text)),
      h("p.modifiers", {}, odds.modifiers.map(([, value, reason]) =>
        h("span", {}, h("b", {class: value > 0 ? "good" : "bad"}, value > 0 ? `+${value}` : `−${-value}`), ` ${reason}`)),
      odds.has_house_values && h("span.quiet", {}, "From house values")),
    ],
  ];
}

/** @param {OddsView} odds */
function spread(odds) {
  const most = Math.max(...odds.spread);
  return odds.spread.length > 2 && h("figure.spread", {},
    h("div", {}, odds.spread.map((chance, count) => chance >= most / 50 &&
      h("p", {}, h("small", {}, `${Math.round(100 * chance)}%`), h("i", {style: {height: `${3 * chance / most}rem`}}), h("b", {}, count)))),
    h("figcaption.quiet", {}, "How many fall"));
}
