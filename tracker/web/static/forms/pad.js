// The number pad, which takes a number, or dice one at a time. It keeps nothing: its owner has the text.

import {h} from "../lib/dom.js";

const MOST_FACES = 20;  // a larger die is typed in digits

/**
 * A keyboard works too, and its Enter submits the `form` that the pad is in.
 * @param {object} pad
 * @param {string} pad.text A number, or several with commas between.
 * @param {(text: string) => void} pad.onChange
 * @param {string} pad.label
 * @param {number} [pad.sides] It takes dice of this many sides, and has a key for each face.
 * @param {boolean} [pad.isList] It takes several numbers.
 * @param {readonly string[]} [pad.words] Each may stand for a number, as "all" does.
 * @param {boolean} [pad.replaces] The next key replaces the text.
 */
export function numberPad({text, onChange, label, sides = 0, isList = sides > 0, words = [], replaces = false}) {
  const hasFaces = sides > 0 && sides <= MOST_FACES;
  const isWord = /^[a-z]+$/.test(text), kept = replaces || isWord ? "" : text;
  /** @param {string} character */
  const type = character => onChange(kept + character);
  /** @param {number | string} face */
  const addDie = face => onChange([...diceIn(kept), face].join(","));
  const erase = () => onChange(hasFaces ? diceIn(text).slice(0, -1).join(",") : isWord ? "" : text.slice(0, -1));
  /** @param {string | number} shown @param {() => void} onclick @param {string} [name] */
  const key = (shown, onclick, name) => h("button", {type: "button", "aria-label": name, onclick}, shown);
  const eraser = key("⌫", erase, "Erase");

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const pad = /** @type {HTMLElement} */ (event.currentTarget), pressed = event.key;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (pressed === "Enter" && event.target === pad) pad.closest("form")?.requestSubmit();
    else if (pressed === "Backspace") erase();
    else if (/^\d$/.test(pressed)) (hasFaces && sides < 10 ? addDie : type)(pressed);
    else if (isList && (pressed === "," || (pressed === " " && event.target === pad))) type(",");
    else if (!sides && /^[-.]$/.test(pressed)) type(pressed);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {HTMLElement} pad */
  const ref = pad => pad.focus({preventScroll: true});
  const props = {role: "group", "aria-label": label, tabindex: -1, onkeydown, ref};
  if (hasFaces) {
    const faces = Array.from({length: sides}, (_, index) => key(index + 1, () => addDie(index + 1)));
    return h("div.pad.faces", {...props, class: sides <= 12 && "few", style: {"--across": sides > 12 ? 7 : Math.ceil(sides / 2) + 1}}, faces, eraser);
  }
  return h("div.pad", props,
    [..."1234567890"].map(digit => key(digit, () => type(digit))),
    h("div.extras", {},
      words.map(word => key(word, () => onChange(word))),
      !sides && key("−", () => onChange(kept.startsWith("-") ? kept.slice(1) : `-${kept}`), "Minus"),
      !sides && key(".", () => type("."), "Point"),
      isList && key(",", () => type(","), "Comma"),
      eraser));
}

/**
 * A pad for dice, under those that have been entered.
 * @param {string} text
 * @param {number} sides
 * @param {(text: string) => void} onChange
 */
export function dicePad(text, sides, onChange) {
  return h("div.dice-pad", {key: "dice pad"}, diceRow(text), numberPad({text, onChange, sides, isList: true, label: "Dice"}));
}

/**
 * The dice that have been entered, drawn as dice.
 * @param {string} text
 */
export function diceRow(text) {
  const dice = diceIn(text);
  return h("p.dice-row", {role: "status"},
    h("span", {}, dice.map(face => [h("span.die", {}, face), " "])),
    h("small.quiet", {}, dice.length ? `${dice.length} entered` : "Tap each die as it fell."));
}

/** @param {string} text */
function diceIn(text) {
  return text.split(/[, ]+/).filter(Boolean);
}
