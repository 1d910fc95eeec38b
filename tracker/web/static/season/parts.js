// Words and badges that every tab of a season uses.

import {h} from "../lib/dom.js";
import {asked} from "../lib/server.js";

/** @import {CampaignView, GameView} from "../types.js" */

/** The season's table, map and news, once they have come. */
export function news() {
  return asked("season's news", {ask: "read_news"}).answer;
}

/** @param {CampaignView} view @param {string} side */
export function badge(view, side) {
  return h("span.badge", {class: `side${view.armies[side].colour}`, "aria-hidden": true}, news()?.players[side]?.badge);
}

/** A side's badge and title. @param {CampaignView} view @param {string} side */
export function player(view, side) {
  return h("span.player", {}, badge(view, side), view.armies[side].title);
}

/** @param {CampaignView} view @param {readonly string[]} team */
export function teamTitle(view, team) {
  return team.map(side => view.armies[side].title).join(" & ");
}

/** Who meets whom, and for what. @param {CampaignView} view @param {Pick<GameView, "teams" | "stake">} game */
export function meeting(view, {teams, stake}) {
  return [
    h("h3.meeting", {}, teams.map((team, at) => [at > 0 && h("span.quiet", {}, "v"), team.map(side => player(view, side))])),
    stake && h("p", {}, `For ${view.places[stake].name}`),
  ];
}
