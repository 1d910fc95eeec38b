// What a unit's small card and its whole one both show.

import {h} from "../lib/dom.js";

/** @import {UnitView} from "../types.js" */

const MOST_NOTCHES = 20;

/** A bar, with a notch for each figure or hit point. @param {{left: number, full: number}} unit */
export function strength({left, full}) {
  return full > 0 && h("span.strength", {},
    h("span.gauge", {style: {"--left": `${100 * left / full}%`, "--notches": full <= MOST_NOTCHES ? full : 1}}),
    h("span", {}, `${left}/${full}`));
}

/** A unit's state, and the characters who are with it. @param {UnitView} unit */
export function tags(unit) {
  return [
    unit.tags.map(([text, tone]) => [h("span.tag", {class: tone}, text), " "]),
    unit.characters.map(({name, hp, full}) => [h(hp ? "span.tag" : "s.tag.quiet", {}, `★ ${name} ${hp}/${full}`), " "]),
  ];
}
