// The rest of a season: the newsletter, its rules, every result, the log, and every command that the seat has.

import {linkToReport} from "../club/links.js";
import {action, group, titled} from "../club/parts.js";
import {openForm} from "../forms/form.js";
import {h} from "../lib/dom.js";
import {rowList} from "../lib/rows.js";
import {openSheet} from "../lib/sheet.js";
import {amendingButtons} from "../more/amending.js";
import {openShop, shownSide} from "./army.js";
import {openPairing} from "./pairing.js";
import {news} from "./parts.js";
import {settledButtons} from "./tonight.js";

/** @import {CampaignState} from "../types.js" */

/** @param {CampaignState} state */
export function morePane(state) {
  const {view} = state;
  /** @type {Record<string, () => void>} The commands that have a better way in than their forms. */
  const sheets = {pair: openPairing, buy: () => openShop(state.is_referee ? shownSide(state) : view.seat)};
  return [
    group("To read",
      h("a.button", {href: linkToReport()}, "The newsletter"),
      action("Every result", () => openSheet(results, {title: "Every result", isModal: true})),
      action("The latest in the log", () => openSheet(log, {title: "The latest in the log", isModal: true})),
      view.pack && action("How this season is played", () => openSheet(() => rowList(news()?.rules ?? []), {title: view.pack, isModal: true}))),
    view.seat !== "spectator" && group("Every command", Object.values(state.commands).filter(({verb}) => verb !== "who").map(({verb, summary}) =>
      h("button.slip.leads", {key: verb, onclick: sheets[verb] ?? (() => openForm(verb, null, {}, {onOutcome: showOutcome}))}, h("h3", {}, titled(verb)), h("p.quiet", {}, summary)))),
  ];
}

/** @param {import("../types.js").Answers["submit"]} outcome */
function showOutcome(outcome) {
  if (outcome.type === "refused") return;
  const body = outcome.type === "reading" ? rowList(outcome.rows) : outcome.lines.map(line => h("p", {class: line.tone}, line.text));
  openSheet(() => body, {title: titled(outcome.verb), isModal: true});
}

/** @param {CampaignState} state */
function results(state) {
  const settled = Object.values(state.view.fixtures).filter(each => each.has_result).reverse();
  return settled.length
    ? settled.map(each => h("div.apart.ruled", {key: each.name},
      h("div", {}, h("b", {}, each.text), h("p.quiet", {}, `Night ${each.result_night}`)), settledButtons(state, each)))
    : h("p", {}, "No battle has been fought yet.");
}

/** @param {CampaignState} state */
function log(state) {
  return Object.values(state.log).reverse().map(step => {
    const lines = step.lines.map(line => h("p", {class: line.tone}, line.text)), buttons = amendingButtons(state, step);
    return h("div.ruled", {key: step.step}, buttons ? h("details.amendable", {}, h("summary", {}, h("div", {}, lines)), buttons) : lines);
  });
}
