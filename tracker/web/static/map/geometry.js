// Where things are drawn. The server speaks of the table's points; drawing is done on a plane, where neighbours are 1 apart.

/** @import {FigureView, MapView, UnitView} from "../types.js" */
/** @typedef {[number, number]} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{id: string, at: Point, radius: number, facing: number, isCharacter: boolean}} Piece A figure on the plane. */

export const COLUMN = Math.sqrt(3) / 2;  // from one column of hexes to the next
const DOT = 0.44;  // the radius of a figure that is only a point

/** @param {Point} one @param {Point} other @returns {Point} */
export const plus = (one, other) => [one[0] + other[0], one[1] + other[1]];
/** @param {Point} one @param {Point} other @returns {Point} */
export const minus = (one, other) => [one[0] - other[0], one[1] - other[1]];
/** @param {Point} one @param {Point} other */
export const apart = (one, other) => Math.hypot(...minus(one, other));
/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
/** @param {Box} box @returns {Point} */
export const middle = box => [(box.left + box.right) / 2, (box.top + box.bottom) / 2];

/** @param {Point} start @param {number} degrees Clockwise from north. @param {number} far @returns {Point} */
export function along([x, y], degrees, far) {
  return [x + far * Math.sin(degrees * Math.PI / 180), y - far * Math.cos(degrees * Math.PI / 180)];
}

/** On hexes, odd columns sit lower. @param {MapView} table @param {Point} point @returns {Point} */
export function onPlane(table, [x, y]) {
  return table.on_hexes ? [x * COLUMN, y + Math.abs(x / 2 - Math.round(x / 2))] : [x, y];
}

/**
 * The table's point that is nearest to a place on the plane.
 * @param {MapView} table
 * @param {Point} place
 * @param {number} parts Of an inch.
 * @returns {Point}
 */
export function onTable(table, place, parts = 10) {
  const [x, y] = place;
  if (!table.on_hexes) return [Math.round(x * parts) / parts, Math.round(y * parts) / parts];
  const [west, east] = [Math.floor(x / COLUMN), Math.ceil(x / COLUMN)].map(
    column => /** @type {Point} */ ([column, Math.round(y - Math.abs(column % 2) / 2)]));
  return apart(onPlane(table, west), place) <= apart(onPlane(table, east), place) ? west : east;
}

/** @param {MapView} table @returns {Box} */
export function edges({on_hexes: onHexes, width, height}) {
  if (onHexes) return {left: -0.6, top: -0.5, right: (width - 1) * COLUMN + 0.6, bottom: height};
  return {left: 0, top: 0, right: width, bottom: height};
}

/** @param {MapView} table @param {FigureView} figure @param {Point} at @returns {Piece} */
export function pieceOf(table, figure, at) {
  const {id, radius, facing, is_character: isCharacter} = figure;
  return {id, at: onPlane(table, at), radius: radius || DOT, facing, isCharacter};
}

/** A unit's living figures that are on the map. @param {MapView} table @param {UnitView} unit @returns {Piece[]} */
export function piecesOf(table, unit) {
  return unit.in_play ? unit.figures.flatMap(figure => figure.hp && figure.at ? [pieceOf(table, figure, figure.at)] : []) : [];
}

/** @param {{at: Point, radius: number}[]} pieces @returns {Box} */
export function boxOf(pieces) {
  const box = {left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity};
  for (const {at: [x, y], radius} of pieces) {
    box.left = Math.min(box.left, x - radius);
    box.top = Math.min(box.top, y - radius);
    box.right = Math.max(box.right, x + radius);
    box.bottom = Math.max(box.bottom, y + radius);
  }
  return box;
}

/** @param {Box} one @param {Box} other @param {number} gap */
export function meet(one, other, gap = 0) {
  return one.left < other.right + gap && other.left < one.right + gap && one.top < other.bottom + gap && other.top < one.bottom + gap;
}

/** @param {Point[]} corners @returns {string} An SVG path. */
export function polygon(corners) {
  return corners.length ? `M${corners.map(([x, y]) => `${x.toFixed(2)},${y.toFixed(2)}`).join(" ")}z` : "";
}

/** @param {Point} centre @param {number} radius @returns {string} An SVG path. */
export function disc([x, y], radius) {
  const arc = `a${radius},${radius} 0 1 0`;
  return `M${(x - radius).toFixed(2)},${y.toFixed(2)}${arc} ${2 * radius},0${arc} ${-2 * radius},0z`;
}

/** @param {Point} centre @param {number} radius @returns {string} An SVG path. */
export function hexagon(centre, radius) {
  return polygon([30, 90, 150, 210, 270, 330].map(degrees => along(centre, degrees, radius)));
}
