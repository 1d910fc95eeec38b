// The map is drawn apart from the rest of the page, so that a drag costs nothing there.

const drawers = {whole: () => {}, moving: () => {}};
let isDue = false;

/** @param {() => void} whole @param {() => void} moving Draws only what follows a finger. */
export function drawMapWith(whole, moving) {
  Object.assign(drawers, {whole, moving});
}

/** Asks for the map to be drawn. However many ask in one go, it is drawn once. */
export function redrawMap() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    drawers.whole();
  });
}

/** Slides the table and the ghost to where they should be, at once. */
export function redrawMoving() {
  drawers.moving();
}
