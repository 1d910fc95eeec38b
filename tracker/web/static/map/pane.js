// The map of a battle.

import {h} from "../lib/dom.js";

/**
 * The map, which fills its parent.
 * @param {import("../types.js").BattleState} state
 */
export function mapPane(state) {
  return h("section.map", {"aria-label": `The table of ${state.view.name}`});
}

/**
 * Starts a command that is steered or outlined on the map.
 * @param {string} verb
 * @param {string | null} unitId
 */
export function startCommand(verb, unitId) {
  console.warn(verb, unitId);
}
