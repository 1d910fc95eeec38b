// The keys of a battle, which are the terminal's where it has one.

import {canAct} from "../lib/commands.js";
import {server} from "../lib/server.js";
import {sheet} from "../lib/sheet.js";
import {openHelp} from "../more/help.js";
import {openHints} from "../more/hints.js";
import {currentMenu, nextUnit, openAllCommands, start, take} from "./actions.js";
import {following} from "./following.js";
import {play, select} from "./play.js";
import {takeBack} from "./proposals.js";

addEventListener("keydown", event => {
  const {state} = server, isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  const isForAnother = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTyping || sheet.open;
  if (state?.type !== "battle" || isForAnother || event.repeat || !canAct() || play.replayStep !== null) return;
  const action = actionFor(event.key, state);
  if (!action) return;
  event.preventDefault();
  action();
});

/** @param {string} key @param {import("../types.js").BattleState} state @returns {(() => void) | undefined} */
function actionFor(key, state) {
  const menu = following.isAsking ? undefined : currentMenu(), next = menu?.next;
  if (key === "n") return menu?.unit === play.selected && next ? () => take(state, next, menu) : undefined;
  if (key === "u") return () => takeBack(state);
  if (key === ".") return () => select(nextUnit(state) ?? play.selected);
  if (key === "*") return openHints;
  if (key === "?") return () => openHelp("how_to_play");
  if (key === ":") return openAllCommands;
  const command = Object.values(state.commands).find(each => each.key === key);
  return command && (() => start(state, command.verb));
}
