// The one panel that rises over the dock, for a form, a question or a page of help.

import {h} from "./dom.js";
import {set} from "./page.js";
import {server} from "./server.js";

/** @import {Children} from "./dom.js" */
/**
 * @typedef {object} Sheet
 * @property {(state: any) => Children} draw Is given the server's state, each time that the page is drawn.
 * @property {string | (() => string)} title
 * @property {boolean} isModal The rest of the page is dimmed, and a tap on it closes the sheet.
 * @property {() => void} [onClose] Is called however the sheet goes, even if another takes its place.
 */

const RISING = 300;  // milliseconds
let risen = 0;
/** @type {Element | null} Gets the keyboard back when the sheet closes. */
let opener = null;

export const sheet = {
  /** @type {Sheet | null} */
  open: null,
  count: 0,
  isRising: false,  // so it takes no tap, which would be meant for what was there before
};

/**
 * Opens a sheet in place of any other. A `.foot` in it stays in view while the rest scrolls.
 * @param {Sheet["draw"]} draw
 * @param {Partial<Omit<Sheet, "draw">>} options
 */
export function openSheet(draw, {title = "", isModal = false, onClose} = {}) {
  closeSheet();
  opener = document.activeElement;
  set(sheet, {open: {draw, title, isModal, onClose}, count: sheet.count + 1, isRising: true});
  clearTimeout(risen);
  risen = setTimeout(() => set(sheet, {isRising: false}), RISING);
}

export function closeSheet() {
  const closing = sheet.open;
  set(sheet, {open: null});
  if (closing && opener instanceof HTMLElement && !opener.matches("input")) opener.focus({preventScroll: true});
  closing?.onClose?.();
}

/** @param {import("../types.js").State} state @returns {Children} */
export function sheetPanel(state) {
  if (!sheet.open) return null;
  const {draw, title, isModal} = sheet.open;
  const heading = typeof title === "string" ? title : title();
  return [
    isModal && h("div.scrim", {key: "scrim", onclick: sheet.isRising ? null : closeSheet}),
    h("section.sheet", {key: `sheet ${sheet.count}`, role: "dialog", "aria-modal": isModal, "aria-label": heading, tabindex: -1, ref: takeFocus},
      h("header", {}, h("h2", {}, heading), h("button.plain", {"aria-label": "Close", onclick: closeSheet}, "✕")),
      h("div.body", {class: sheet.isRising ? "outdated" : ""}, draw(state))),
  ];
}

/** @param {HTMLElement} panel */
function takeFocus(panel) {
  if (!panel.contains(document.activeElement)) panel.focus({preventScroll: true});
}

/**
 * Asks before doing something. The sheet stays open if that is refused.
 * @param {string} title
 * @param {Sheet["draw"]} draw What would happen.
 * @param {string} label Of the button that does it.
 * @param {() => Promise<{type: string}>} act
 */
export function confirm(title, draw, label, act) {
  const onclick = async () => {
    const asking = sheet.open;
    if ((await act()).type !== "refused" && sheet.open === asking) closeSheet();
  };
  openSheet(state => [
    draw(state),
    h("div.foot.buttons", {},
      h("button", {onclick: closeSheet}, "Cancel"),
      h("button.primary", {disabled: !server.isConnected, onclick}, label)),
  ], {title, isModal: true});
}
