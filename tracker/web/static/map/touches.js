// What a tap, a long press or a drag on the map means.

import {play, select} from "../battle/play.js";
import {openForm} from "../forms/form.js";
import {h} from "../lib/dom.js";
import {openSheet} from "../lib/sheet.js";
import {camera, toPlane} from "./camera.js";
import {apart, clamp, piecesOf, plus} from "./geometry.js";
import {grabCorner, outlining, putCorner} from "./outlining.js";
import {steer, steering} from "./steering.js";

/** @import {AttackView, BattleState, BattleView, MapView, UnitView} from "../types.js" */
/** @import {Box, Point} from "./geometry.js" */
/** @import {Labels} from "./labels.js" */
/**
 * @typedef {object} Scene What the map is showing.
 * @property {BattleState} state
 * @property {BattleView} view
 * @property {MapView} table
 * @property {AttackView[]} attacks The selected unit's.
 * @property {Labels} labels
 * @property {boolean} isLive Commands may be given: this is no replay, and no spectator's screen.
 */

const THUMB = 22, FINGERTIP = 6;  // how far a touch may miss by, in pixels

/** Whether the seat is likely to want to move the unit. The server's verdict says whether it may. @param {Scene} scene @param {UnitView | undefined} unit */
export function isMovable({state, view, isLive}, unit) {
  if (!isLive || !unit?.in_play || !(state.is_referee || unit.side === view.seat)) return false;
  return unit.is_awaited || unit.is_active || !unit.is_placed || state.guide.is_deploying;
}

/** @param {Scene} scene @param {Point} pixel */
export function tapThing(scene, pixel) {
  const {ghost} = steering;
  if (outlining.verb) return false;
  // While a ghost is out, a tap beside a unit is meant for the ground.
  const found = unitAt(scene, pixel, ghost ? 0 : isMovable(scene, scene.view.units[play.selected ?? ""]) ? THUMB / 2 : THUMB);
  if (!found) return false;
  const {unit, figure} = found;
  if (ghost) {
    const isAnotherFigure = figure && unit.id === ghost.unit && ghost.mover !== ghost.unit;
    if (isAnotherFigure) steer(ghost.verb, unit.id, figure);
    return Boolean(isAnotherFigure);
  }
  if (scene.attacks.some(each => each.target === unit.id)) attack(scene, unit.id);
  else select(unit.id);
  return true;
}

/** @param {Scene} scene @param {Point} pixel */
export function tapGround(scene, pixel) {
  const unit = scene.view.units[play.selected ?? ""];
  if (outlining.verb) putCorner(scene.table, toPlane(pixel));
  else if (steering.ghost || isMovable(scene, unit)) (steering.ghost ?? steer("", unit.id))?.standAt(toPlane(pixel));
}

/** Selects a unit, even a target, or picks up one figure of the selected unit. @param {Scene} scene @param {Point} pixel */
export function hold(scene, pixel) {
  const found = outlining.verb ? null : unitAt(scene, pixel, THUMB);
  if (!found) return null;
  const {unit, figure} = found;
  if (figure && unit.id === play.selected && isMovable(scene, unit) && piecesOf(scene.table, unit).length > 1) {
    return steer(steering.ghost?.verb ?? "", unit.id, figure)?.carriedFrom(toPlane(pixel)) ?? null;
  }
  if (!steering.ghost) select(unit.id);
  return null;
}

/** @param {Scene} scene @param {Point} pixel */
export function grab(scene, pixel) {
  const {ghost} = steering, place = toPlane(pixel), reach = THUMB / camera.lens.scale;
  if (outlining.verb) return grabCorner(scene.table, place, reach);
  if (ghost?.shape.some(({at, radius}) => apart(plus(at, ghost.offset), place) < radius + reach)) return ghost.carriedFrom(place);
  const found = unitAt(scene, pixel, THUMB / 2);
  if (!found || !isMovable(scene, found.unit) || (ghost && ghost.unit !== found.unit.id)) return null;
  const mover = ghost && ghost.mover !== ghost.unit ? found.figure : undefined;
  return steer(ghost?.verb ?? "", found.unit.id, mover)?.carriedFrom(place) ?? null;
}

/** Opens the form of the attack on a target or, if there are several, asks which. @param {Scene} scene @param {string} target */
export function attack({attacks, view}, target) {
  const own = attacks.filter(each => each.target === target), unit = play.selected;
  if (own.length === 1) openForm(own[0].line, unit, {});
  else {
    openSheet(() => h("div.attacks", {}, own.map(each =>
      h("button", {onclick: () => openForm(each.line, unit, {})}, each.text, h("small", {}, each.summary)))), {title: view.units[target].name});
  }
}

/**
 * The unit whose figure, counter or odds are nearest to a pixel.
 * @param {Scene} scene
 * @param {Point} pixel
 * @param {number} reach In pixels.
 * @returns {{unit: UnitView, figure?: string} | null}
 */
function unitAt({view, table, labels}, pixel, reach) {
  const place = toPlane(pixel), {scale} = camera.lens;
  const near = [
    ...[...labels.odds, ...labels.counters].map(({unit, box}) => ({unit, far: outside(box, pixel)})),
    ...Object.values(view.units).flatMap(unit => piecesOf(table, unit).map(({id, at, radius}) =>
      ({unit, figure: id, far: Math.max((apart(at, place) - radius) * scale, 0.1)}))),
  ].filter(each => each.far <= Math.max(reach, FINGERTIP));
  return near.sort((one, other) => one.far - other.far)[0] ?? null;
}

/** How far a pixel is from a box. @param {Box} box @param {Point} pixel */
function outside({left, top, right, bottom}, [x, y]) {
  return Math.hypot(x - clamp(x, left, right), y - clamp(y, top, bottom));
}
