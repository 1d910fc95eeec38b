// Carries out the changes that the server's patches.py works out.

/** @import {Patch} from "../types.js" */

/**
 * A copy of the state with one change made. Whatever the change doesn't touch is shared with the old state.
 * @param {any} value
 * @param {Patch["changes"][number]} change
 * @param {number} depth How much of the change's path leads to `value`.
 * @returns {any}
 */
export function changed(value, change, depth = 0) {
  const path = change[1];
  if (depth < path.length) {
    const key = path[depth], inner = changed(value[key], change, depth + 1);
    return Array.isArray(value) ? value.with(Number(key), inner) : bare({...value, [key]: inner});
  }
  if (change[0] === "put") return change[2];
  if (change[0] === "flag") {
    const [, , keys, field, isSet] = change, copy = bare({...value});
    for (const key of keys) copy[key] = changed(value[key], ["put", [field], isSet]);
    return copy;
  }
  if (change[0] === "splice") {
    const [, , start, count, items] = change;
    return [...value.slice(0, start), ...items, ...value.slice(start + count)];
  }
  const entries = Object.entries(value).filter(([key]) => key !== String(change[2]));
  if (change[0] === "insert") {
    const [, , key, item, before] = change;
    const at = before === null ? entries.length : entries.findIndex(([each]) => each === String(before));
    entries.splice(at, 0, [String(key), item]);
  }
  return bare(Object.fromEntries(entries));
}

/**
 * Has an object inherit nothing, so that looking up an id such as "constructor" finds only a unit.
 * @template T
 * @param {T} value
 * @returns {T}
 */
export function bare(value) {
  return value && typeof value === "object" && !Array.isArray(value) ? Object.setPrototypeOf(value, null) : value;
}
