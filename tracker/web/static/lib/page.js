// Draws the page again whenever anything has changed: the server's state, or the page's own.

/** @type {() => void} */
let draw = () => {};
let isDue = false;

/** @param {() => void} drawing */
export function drawWith(drawing) {
  draw = drawing;
  redraw();
}

/** Asks for the page to be drawn. However many ask in one go, it is drawn once. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/**
 * Changes some of a part's own state, and draws the page again.
 * @template {object} T
 * @param {T} own
 * @param {Partial<T>} values
 */
export function set(own, values) {
  Object.assign(own, values);
  redraw();
}
