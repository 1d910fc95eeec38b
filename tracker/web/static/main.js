// Starts the page, and picks the screen for whatever the link opens.

import {battleScreen} from "./battle/screen.js";
import {showsReport, wayBack} from "./club/links.js";
import {reportScreen} from "./club/report.js";
import {clubScreen} from "./club/screen.js";
import {commandOverlays} from "./lib/commands.js";
import {h, render} from "./lib/dom.js";
import {drawWith} from "./lib/page.js";
import {connect, server} from "./lib/server.js";
import {sheetPanel} from "./lib/sheet.js";
import {seasonScreen} from "./season/screen.js";

/** @import {ClubState, State} from "./types.js" */

function screen() {
  const {problem} = server;
  // A member's own page has no save, so only this function is told that the state may be the club's.
  const state = /** @type {State | ClubState | null} */ (server.state);
  if (state?.type === "club") return clubScreen(state);
  if (state && showsReport) return reportScreen(state);
  if (state?.type === "campaign") return seasonScreen(state);
  if (state?.type === "battle") return battleScreen(state);
  document.title = "Warledger";
  return h("div.waiting", {}, h("p", {role: "status"}, problem || "Connecting…"), problem && wayBack({isInWords: true}));
}

drawWith(() => render(document.body, screen(), server.state && sheetPanel(server.state), commandOverlays()));
addEventListener("hashchange", () => location.reload());
connect();
