// Draws the figures, and plays back how they differ from the last view: the moved glide, and the fallen fade.

import {h, remembered} from "../lib/dom.js";
import {camera} from "./camera.js";
import {redrawMap} from "./drawing.js";
import {along, disc, minus, piecesOf, polygon} from "./geometry.js";

/** @import {BattleView, MapView, UnitView} from "../types.js" */
/** @import {Piece} from "./geometry.js" */

const PLAYING = 2200;  // milliseconds, which outlast the stylesheet's animations

export const playback = {
  /** @type {BattleView | null} */
  view: null,
  /** @type {Map<string, Piece[]>} Where the figures stood, for each unit that has just changed. */
  before: new Map(),
  lens: camera.drawn,  // as it was then; counters glide only while it stays so
  timer: 0,
};

/** Notes what has changed since the view that was last drawn. @param {BattleView} view @param {MapView} table */
export function follow(view, table) {
  const last = playback.view;
  playback.view = view;
  if (!last || last.units === view.units) return;
  const before = new Map(playback.before);
  let hasChanged = false;
  for (const unit of Object.values(view.units)) {
    const was = last.units[unit.id];
    if (!was || was === unit) continue;
    const pieces = piecesOf(table, was);
    if (JSON.stringify(pieces) === JSON.stringify(piecesOf(table, unit))) continue;
    before.set(unit.id, pieces);
    hasChanged = true;
  }
  if (!hasChanged) return;
  Object.assign(playback, {before, lens: camera.drawn});
  clearTimeout(playback.timer);
  playback.timer = setTimeout(() => {
    playback.before = new Map();
    redrawMap();
  }, PLAYING);
}

export const armies = remembered(
  /** @param {BattleView["units"]} units @param {MapView} table @param {string | null} selected @param {Map<string, Piece[]>} before */
  (units, table, selected, before) => h("g", {}, Object.values(units).map(unit => unitShape(unit, table, unit.id === selected, before.get(unit.id)))));

const unitShape = remembered(/** @param {UnitView} unit @param {MapView} table @param {boolean} isSelected @param {Piece[] | undefined} before */ (unit, table, isSelected, before) => {
  const pieces = piecesOf(table, unit);
  return h("g.figures", {key: unit.id, "data-unit": unit.id, class: `side${unit.colour} ${unit.hidden ? "concealed" : ""}`},
    isSelected && h("path.halo", {key: `halo ${pieces[0]?.at}`, d: bases(pieces, 0.18)}),
    before ? playedBack(before, pieces) : figureShapes(pieces));
});

/** @param {Piece[]} before @param {Piece[]} pieces */
function playedBack(before, pieces) {
  const starts = new Map(before.map(piece => [piece.id, piece.at])), standing = new Set(pieces.map(piece => piece.id));
  return [
    before.filter(piece => !standing.has(piece.id)).map(piece => h("g.fallen", {key: `fallen ${piece.id}`}, figureShapes([piece]))),
    pieces.map(piece => {
      const [x, y] = minus(starts.get(piece.id) ?? piece.at, piece.at);
      return h("g.gliding", {key: `${piece.id} ${piece.at}`, style: {"--from": `translate(${x}px, ${y}px)`}}, figureShapes([piece]));
    }),
  ];
}

/** @param {Piece[]} pieces @param {number} margin @returns {string} An SVG path. */
export function bases(pieces, margin = 0) {
  return pieces.map(({at, radius}) => disc(at, radius + margin)).join("");
}

/** Each figure's base, with a dart if it has a facing, a star for a character, or else a head. @param {Piece[]} pieces */
export function figureShapes(pieces) {
  const marks = pieces.map(({at, radius, facing, isCharacter}) => {
    const nose = 60 * (facing - 1);
    if (facing) return polygon([[0, 0.95], [140, 0.85], [180, 0.3], [220, 0.85]].map(([degrees, far]) => along(at, nose + degrees, far * radius)));
    if (isCharacter) return polygon(Array.from({length: 10}, (_, tip) => along(at, 36 * tip, radius * (tip % 2 ? 0.38 : 0.9))));
    return disc(at, radius * 0.36);
  });
  return [h("path.base", {key: "base", d: bases(pieces)}), h("path.figure", {key: "figure", d: marks.join("")})];
}
