// The one panel that rises over the dock, for a form, a question or a page of help.

import {h} from "./dom.js";
import {set} from "./page.js";

/** @import {Children} from "./dom.js" */
/**
 * @typedef {object} Sheet
 * @property {(state: any) => Children} draw Is given the server's state, each time that the page is drawn.
 * @property {string | (() => string)} title
 * @property {boolean} isModal The rest of the page is dimmed, and a tap on it closes the sheet.
 * @property {() => void} [onClose] Is called however the sheet goes, even if another takes its place.
 */

export const sheet = {
  /** @type {Sheet | null} */
  open: null,
  count: 0,
};

/**
 * Opens a sheet in place of any other. A `.foot` in it stays in view while the rest scrolls.
 * @param {Sheet["draw"]} draw
 * @param {Partial<Omit<Sheet, "draw">>} options
 */
export function openSheet(draw, {title = "", isModal = false, onClose} = {}) {
  closeSheet();
  set(sheet, {open: {draw, title, isModal, onClose}, count: sheet.count + 1});
}

export function closeSheet() {
  const closing = sheet.open;
  set(sheet, {open: null});
  closing?.onClose?.();
}

/** @param {import("../types.js").State} state @returns {Children} */
export function sheetPanel(state) {
  if (!sheet.open) return null;
  const {draw, title, isModal} = sheet.open;
  const heading = typeof title === "string" ? title : title();
  return [
    isModal && h("div.scrim", {key: "scrim", onclick: closeSheet}),
    h("section.sheet", {key: `sheet ${sheet.count}`, role: "dialog", "aria-label": heading, tabindex: -1, ref: takeFocus},
      h("header", {}, h("h2", {}, heading), h("button.plain", {"aria-label": "Close", onclick: closeSheet}, "✕")),
      h("div.body", {}, draw(state))),
  ];
}

/** @param {HTMLElement} panel */
function takeFocus(panel) {
  if (!panel.contains(document.activeElement)) panel.focus({preventScroll: true});
}
