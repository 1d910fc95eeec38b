// Starts the page, and picks the screen for whatever the link opens.

import {battleScreen} from "./battle/screen.js";
import {commandOverlays} from "./lib/commands.js";
import {h, render} from "./lib/dom.js";
import {drawWith} from "./lib/page.js";
import {connect, server} from "./lib/server.js";
import {sheetPanel} from "./lib/sheet.js";

function screen() {
  const {state, problem} = server;
  if (state?.type === "battle") return battleScreen(state);
  return h("p.waiting", {role: "status"}, problem || "Connecting…");
}

drawWith(() => render(document.body, screen(), server.state && sheetPanel(server.state), commandOverlays()));
addEventListener("hashchange", () => location.reload());
connect();
