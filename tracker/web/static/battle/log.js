// The log: the latest steps, with their details and earlier steps on demand.

import {h} from "../lib/dom.js";
import {set} from "../lib/page.js";
import {asked} from "../lib/server.js";
import {amendingButtons} from "../more/amending.js";
import {startReplay} from "../more/replay.js";

/** @import {BattleState, StepView} from "../types.js" */

const MORE = 50, MOST = 1000;  // steps

const reading = {
  /** @type {number | null} The earliest step that is wanted, once she has asked for more than the latest. */
  first: null,
  /** @type {number | null} */
  open: null,
};

/** @param {BattleState} state */
export function logPane(state) {
  const latest = Object.values(state.log), before = latest[0]?.step ?? state.view.step + 1, first = reading.first ?? before;
  const earlier = first < before ? (asked("log", {ask: "earlier_steps", first, before}).answer ?? []) : [];
  const steps = [...earlier.filter(step => step.step < before), ...latest];
  return h("section.scroll-back", {"aria-label": "Log"}, h("div.log", {},
    first > 0 && before - first < MOST &&
      h("button", {key: "earlier", onclick: () => set(reading, {first: Math.max(Math.min(first, before) - MORE, 0)})}, "Earlier steps"),
    steps.map((step, place) => [
      step.round !== steps[place - 1]?.round && h("h3", {key: `round ${step.round}`}, `Round ${step.round}`),
      entry(state, step),
    ])));
}

/** @param {BattleState} state @param {StepView} step */
function entry(state, step) {
  const {view} = state, isOpen = reading.open === step.step, subject = step.lines[0].subject;
  const whose = view.units[subject] ?? view.sides[subject] ?? view.sides[step.actor.split("/")[0]];
  return h("article", {key: step.step, class: whose && `side${whose.colour}`},
    h("button.plain", {"aria-expanded": isOpen, onclick: () => set(reading, {open: isOpen ? null : step.step})},
      h("span.number", {}, step.step),
      h("span", {}, step.lines.map(line => [
        h("span.line", {class: line.tone}, line.text),
        isOpen && line.details.map(text => h("span.line.detail", {}, text)),
      ]), step.marks.map(mark => h("span.line.detail", {}, mark.text)))),
    isOpen && details(state, step));
}

/** @param {BattleState} state @param {StepView} step */
function details(state, step) {
  return h("div.details", {},
    step.why && h("p", {}, step.why),
    step.dice.map(roll => h("p.dice", {}, h("span.quiet", {}, roll.purpose), roll.faces.map(face => h("b", {}, face)))),
    step.marks.flatMap(mark => mark.was).map(line => h("p.quiet", {}, `Was: ${line.text}`)),
    h("p.quiet", {}, `${step.actor}, at ${new Date(step.time).toLocaleTimeString([], {timeStyle: "short"})}`),
    amendingButtons(state, step),
    h("div.buttons", {}, h("button", {onclick: () => startReplay(step.step)}, "Replay from here")));
}
