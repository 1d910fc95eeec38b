// Draws the core's rows of text, such as a rule or a preview.

import {h} from "./dom.js";

/** @param {readonly import("../types.js").Row[]} rows */
export function rowList(rows) {
  return h("div.rows", {}, rows.map(([label, text, tone]) => [
    label && h("b", {}, label),
    h(label ? "p" : "p.whole", {class: tone}, text),
  ]));
}
