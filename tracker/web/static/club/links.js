// Where a member's link leads: m/SECRET is her own page, and m/SECRET/SAVE one of her battles or campaigns.
// After that may come the save that it was opened from, and then "report".

import {h} from "../lib/dom.js";

const parts = location.hash.slice(1).split("/");
export const showsReport = parts.at(-1) === "report";
const [kind, secret, save = "", from = ""] = showsReport ? parts.slice(0, -1) : parts;
export const isMembers = kind === "m";

/** @param {string[]} path What follows the secret. */
export function linkTo(...path) {
  return `#${[kind, secret, ...path].filter(Boolean).join("/")}`;
}

/** The link to a battle of the campaign that is open. @param {string} battle Its id. @param {string[]} rest */
export function linkToBattle(battle, ...rest) {
  return linkTo(battle, save, ...rest);
}

/** The link to the report of whatever is open. */
export function linkToReport() {
  return linkTo(save, save, "report");
}

/** The button that leads to where this page was opened from, if there is such a place. */
export function wayBack({isInWords = false} = {}) {
  if (!showsReport && !(isMembers && save)) return null;
  const name = from === save ? "Back" : from ? "Back to the season" : "Back to the club";
  return h("a.button.back", {href: linkTo(from), "aria-label": name, title: name}, isInWords ? name : "‹");
}
