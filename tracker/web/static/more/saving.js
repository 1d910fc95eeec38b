// Saves a report or a sheet as a file. It comes over the socket, so no request holds the link's secret.

import {set} from "../lib/page.js";
import {ask} from "../lib/server.js";

const DOUBLE_TAP = 600, KEPT = 60_000;  // milliseconds

export const saving = {kind: "", news: ""};

/** @param {"report" | "sheet"} kind */
export async function save(kind) {
  if (saving.kind) return;
  set(saving, {kind, news: ""});
  try {
    const {name, html} = await ask({ask: "page_to_save", kind});
    const href = URL.createObjectURL(new Blob([html], {type: "text/html"}));
    Object.assign(document.createElement("a"), {href, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT);
    set(saving, {news: `${name} is in your downloads.`});
  } catch (error) {
    set(saving, {news: /** @type {Error} */ (error).message});
  }
  setTimeout(() => set(saving, {kind: ""}), DOUBLE_TAP);
}
