// A form's fields. Each is a tile that shows its value, and the open one has an editor: chips, the pad or a text box.

import {h} from "../lib/dom.js";
import {set} from "../lib/page.js";
import {diceRow, numberPad} from "./pad.js";
import {groupTallies, hasGroups} from "./tally.js";
import {filePicker} from "./upload.js";

/** @import {FieldView, FormPage} from "../types.js" */
/** @import {Filling} from "./filling.js" */

const FILTER_FROM = 13;  // choices

/** @param {Filling} filling @param {FormPage} page @param {FieldView} field */
export function tile(filling, page, field) {
  const text = filling.text(field), isOpen = filling.at === field.name;
  const props = {key: field.name, type: "button", title: field.help};
  if (field.input === "tick") {
    const onclick = () => {
      filling.enter(field, text ? "" : "yes");
      if (page.form.fields[filling.at]?.input === "tick") filling.open(field.name);  // any other editor stays
    };
    return h("button.tile.tick", {...props, role: "switch", "aria-checked": Boolean(text), onclick}, field.label, h("span.switch"));
  }
  // A number's word, such as "all", is its usual value, so one tap gives it and another takes it away.
  const onclick = () => {
    if (field.word && (!text || (isOpen && text === field.word))) filling.enter(field, text ? "" : field.word);
    filling.open(field.name);
  };
  const isMissing = field.is_needed && !text;
  const classes = [isMissing && "missing", field.by_position && field.input !== "number" && "wide"];
  return h("button.tile", {...props, class: classes.filter(Boolean).join(" "), "aria-expanded": isOpen, onclick},
    h("small", {}, field.label), " ",
    h("span.value", {}, text ? shownValue(page, field, text) : h("span.quiet", {}, isMissing ? "?" : "–")));
}

/** @param {Filling} filling @param {FormPage} page @param {FieldView} field */
export function editor(filling, page, field) {
  const text = filling.text(field), warning = filling.isTyping && field.warning;
  const help = hasGroups(page, field) && !filling.isTyping ? "These differ, so say how many there were of each." : field.help;
  return h("div.editor", {key: `editor ${field.name}`},
    field.input === "dice" && text
      ? diceRow(text)
      : field.input !== "file" && h("p.field-help", {class: warning && "warn"}, warning || help),
    control(filling, page, field));
}

/** @param {Filling} filling @param {FormPage} page @param {FieldView} field */
function control(filling, page, field) {
  if (field.input === "tick") return null;
  if (field.input === "file") return filePicker(filling, field);
  if (hasGroups(page, field) && !filling.isTyping) return groupTallies(filling, page, field);
  if (["number", "dice", "point"].includes(field.input)) {
    const isDice = field.input === "dice";
    return numberPad({
      text: filling.text(field),
      onChange: text => filling.enter(field, text),
      label: field.label,
      sides: isDice ? page.die_sides : 0,
      isList: field.is_list || field.input !== "number",
      words: field.suggestions.filter(each => Number.isNaN(Number(each))),
      replaces: filling.isNewlyOpen && !isDice,
    });
  }
  const isText = filling.isTyping || !field.suggestions.length || field.input === "text";
  return [isText && textBox(filling, field), page.at === field.name && chips(filling, page, field, isText)];
}

/** @param {Filling} filling @param {FieldView} field */
function textBox(filling, field) {
  return h("input", {
    key: "text", "aria-label": field.label, value: filling.text(field), autocomplete: "off", autocapitalize: "off",
    oninput: (/** @type {any} */ event) => filling.enter(field, event.target.value),
    ref: (/** @type {HTMLElement} */ box) => (filling.isTyping || !field.suggestions.length) && box.focus(),
  });
}

/** @param {Filling} filling @param {FormPage} page @param {FieldView} field @param {boolean} isText */
function chips(filling, page, field, isText) {
  const names = page.names[field.name], text = filling.text(field), chosen = valuesIn(field, text);
  const filter = filling.filter.trim().toLowerCase(), legal = new Set(field.choices ?? field.suggestions);
  /** @param {string} value */
  const matches = value => `${names[value]?.badge ?? ""} ${names[value]?.name ?? value}`.toLowerCase().includes(filter);

  /** @param {string} value @param {HTMLElement} chip */
  function pick(value, chip) {
    const isChosen = chosen.includes(value);
    if (field.input === "text") {
      filling.enter(field, `${text} ${value}`.trim());
      if (value.endsWith("=")) chip.closest(".editor")?.querySelector("input")?.focus();
    } else if (field.is_list || field.input === "words") {
      const values = isChosen ? chosen.filter(each => each !== value) : [...chosen, value];
      filling.enter(field, values.join(field.input === "words" ? " " : ","));
    } else {
      filling.enter(field, isChosen && !field.is_needed ? "" : value, {advances: true});
    }
  }

  return h("div.chips", {key: "chips", role: "group", "aria-label": field.label},
    !isText && field.suggestions.length >= FILTER_FROM && h("input", {
      key: "filter", type: "search", placeholder: "Find…", "aria-label": `Find: ${field.label}`, value: filling.filter,
      oninput: (/** @type {any} */ event) => set(filling, {filter: event.target.value}),
    }),
    field.suggestions.filter(matches).map(value =>
      h("button.chip", {
        key: `choice ${value}`, type: "button", class: !legal.has(value) && "barred",
        onclick: (/** @type {any} */ event) => pick(value, event.currentTarget),
        "aria-pressed": chosen.includes(value), "aria-description": legal.has(value) ? null : "The rules don't allow it",
      }, named(page, field, value))),
    !isText && h("button.chip.plain", {key: "type", type: "button", onclick: () => set(filling, {isTyping: true})}, "Type…"));
}

/** @param {FieldView} field @param {string} text */
function valuesIn(field, text) {
  if (field.suggestions.includes(text)) return [text];
  const parts = field.input === "words" ? text.split(" ") : field.is_list ? text.split(",") : [text];
  return parts.filter(Boolean);
}

/** @param {FormPage} page @param {FieldView} field @param {string} text */
function shownValue(page, field, text) {
  if (!Object.keys(page.names[field.name]).length) return text;
  return valuesIn(field, text === field.text ? field.value : text).map(value => [named(page, field, value), " "]);
}

/** @param {FormPage} page @param {FieldView} field @param {string} value */
function named(page, field, value) {
  const names = page.names[field.name];
  if (!Object.hasOwn(names, value)) return value;
  const {badge, name, colour} = names[value];
  return h(`span.named.side${colour}`, {}, h(badge ? "span.badge" : "span.swatch", {}, badge), " ", name);
}
