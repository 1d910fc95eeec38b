// Which part of the table is in view.

import {redrawMap, redrawMoving} from "./drawing.js";
import {clamp, edges, middle} from "./geometry.js";

/** @import {MapView} from "../types.js" */
/** @import {Box, Point} from "./geometry.js" */
/** @typedef {{scale: number, x: number, y: number, width: number, height: number}} Lens Pixels to an inch, where the plane's origin is, and the pane's size. */

const MARGIN = 10, CLOSEST = 70;  // pixels, and pixels to an inch
const SETTLING = 140;  // milliseconds

export const camera = {
  /** @type {Lens} */
  lens: {scale: 1, x: 0, y: 0, width: 0, height: 0},
  /** @type {Lens} What the map was laid out for. While a finger pans or pinches, that picture is only slid and stretched. */
  drawn: {scale: 1, x: 0, y: 0, width: 0, height: 0},
  /** @type {Box} */
  table: {left: 0, top: 0, right: 1, bottom: 1},
  isFitted: true,
  /** @type {Lens | null} The view that has just been jumped from, which the map is to swoop out of. */
  left: null,
};

let settling = 0;

/** @param {Point} place @param {Lens} lens @returns {Point} */
export const toScreen = ([x, y], lens = camera.lens) => [x * lens.scale + lens.x, y * lens.scale + lens.y];
/** @param {Point} pixel @param {Lens} lens @returns {Point} */
export const toPlane = ([x, y], lens = camera.lens) => [(x - lens.x) / lens.scale, (y - lens.y) / lens.scale];

/** Follows the table's size. @param {MapView} table */
export function frame(table) {
  const box = edges(table);
  if (box.right === camera.table.right && box.bottom === camera.table.bottom) return;
  camera.table = box;
  fit();
}

/** Follows the pane's size. @param {number} width @param {number} height */
export function resize(width, height) {
  if (!width || !height || (width === camera.lens.width && height === camera.lens.height)) return;
  camera.lens = {...camera.lens, width, height};
  if (camera.isFitted) fit();
  else look(camera.lens.scale, toPlane([0, 0]), [0, 0]);
  settle();
}

export function fit() {
  look(0, [0, 0], [0, 0]);
  settle();
}

/** @param {number} factor @param {Point} pixel What is here stays here. */
export function zoom(factor, pixel = [camera.lens.width / 2, camera.lens.height / 2]) {
  look(camera.lens.scale * factor, toPlane(pixel), pixel);
}

/** Brings a place into view, if it is not. @param {Point} place @param {number} scale The least that will do. */
export function reveal(place, scale = 0) {
  const {lens} = camera, [x, y] = toScreen(place);
  if (scale <= lens.scale && x > 0 && y > 0 && x < lens.width && y < lens.height) return;
  swoop(() => look(Math.max(scale, lens.scale), place, [lens.width / 2, lens.height / 2]));
}

/** Makes a jump of the view that the eye can follow. @param {() => void} jump */
export function swoop(jump) {
  camera.left = camera.lens;
  jump();
  settle();
}

/**
 * Puts a place under a pixel, as nearly as keeps the table in view.
 * @param {number} wanted The scale.
 * @param {Point} place
 * @param {Point} pixel
 */
export function look(wanted, place, pixel) {
  const {width, height} = camera.lens, {left, top, right, bottom} = camera.table;
  const whole = Math.max(Math.min((width - 2 * MARGIN) / (right - left), (height - 2 * MARGIN) / (bottom - top)), 0.01);
  const scale = clamp(wanted, whole, Math.max(whole, CLOSEST));
  camera.isFitted = scale === whole;
  const [x, y] = [width, height].map((room, axis) => {
    const [first, last] = axis ? [top, bottom] : [left, right];
    if (camera.isFitted) return room / 2 - middle(camera.table)[axis] * scale;
    // An edge may come as far as the middle, so that nothing need stay under a sheet or a thumb.
    return clamp(pixel[axis] - place[axis] * scale, room / 2 - last * scale, room / 2 - first * scale);
  });
  camera.lens = {scale, x, y, width, height};
  clearTimeout(settling);
  settling = setTimeout(settle, SETTLING);
  redrawMoving();
}

/** Lays the map out afresh for what is in view. */
export function settle() {
  clearTimeout(settling);
  camera.drawn = camera.lens;
  redrawMap();
}

/** The CSS transform that makes the picture as it was drawn match a view. @param {Lens} lens */
export function slide(lens) {
  const {drawn} = camera, factor = lens.scale / drawn.scale;
  return `translate(${lens.x - drawn.x * factor}px, ${lens.y - drawn.y * factor}px) scale(${factor})`;
}
