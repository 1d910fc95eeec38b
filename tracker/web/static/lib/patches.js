// Carries out the changes that the server's patches.py works out.

/**
 * A copy of the state with one change made. Whatever the change doesn't touch is shared with the old state.
 * @param {any} value
 * @param {any[]} change
 * @param {number} depth How much of the change's path leads to `value`.
 * @returns {any}
 */
export function changed(value, change, depth = 0) {
  const [kind, path, ...given] = change;
  if (depth === path.length) {
    const [start, count, items] = given;
    return kind === "put" ? given[0] : [...value.slice(0, start), ...items, ...value.slice(start + count)];
  }
  const copy = Array.isArray(value) ? [...value] : {...value};
  const key = path[depth];
  if (kind === "drop" && depth === path.length - 1) delete copy[key];
  else copy[key] = changed(value[key], change, depth + 1);
  return copy;
}
