// Describes a page as a tree of plain objects, and changes only what differs in the real one.
// So an update never wipes what is being typed, nor replaces the button under a finger. Text is only ever text.

/** @typedef {{tag: string, props: Record<string, any>, children: Child[]}} Tag */
/** @typedef {Tag | string} Child */
/** @typedef {import("./children.js").Children} Children */

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked", "open"]);
/** @type {WeakMap<Node, Child>} */
const drawnFrom = new WeakMap();

/**
 * Describes an element, as in h("button.primary", {onclick}, "Shoot").
 *
 * A prop is an attribute, but for `key`, which tells siblings apart; `on…`, a listener; `style`, an object;
 * and `ref`, a function that is given the element once it is in the page. Nothing in `children` is markup.
 * @param {string} name The tag, and then its classes.
 * @param {Record<string, any>} props
 * @param {Children[]} children
 * @returns {Tag}
 */
export function h(name, props = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const names = [...classes, props.class].filter(Boolean).join(" ");
  return {tag, props: {...props, class: names || undefined}, children: flat(children)};
}

/**
 * Makes the parent's children match the description.
 * @param {Element} parent
 * @param {Children[]} children
 */
export function render(parent, ...children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of [...parent.childNodes]) {
    const from = drawnFrom.get(node);
    if (from === undefined) node.remove();
    else spare.get(identity(from))?.push(node) ?? spare.set(identity(from), [node]);
  }
  const wanted = flat(children).map(child => ({child, node: spare.get(identity(child))?.shift()}));
  for (const nodes of spare.values()) for (const node of nodes) node.remove();
  let next = parent.firstChild;
  for (const {child, node = created(child, parent)} of wanted) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    change(node, child);
  }
}

/**
 * Wraps a function that describes one part, so that it is run and drawn again only if its arguments have changed.
 * The server's state can be compared in this way, since an update leaves what it doesn't touch as it was.
 * @template {[object, ...any[]]} A
 * @template [T=Tag]
 * @param {(...args: A) => T} describe Its first argument is what the part shows, such as a unit.
 * @returns {(...args: A) => T}
 */
export function remembered(describe) {
  /** @type {WeakMap<object, {args: A, tag: T}>} */
  const known = new WeakMap();
  return (...args) => {
    let last = known.get(args[0]);
    if (!last?.args.every((each, at) => each === args[at])) {
      last = {args, tag: describe(...args)};
      known.set(args[0], last);
    }
    return last.tag;
  };
}

/** @param {Children[]} children @returns {Child[]} */
function flat(children) {
  return children.flatMap(child => {
    if (Array.isArray(child)) return flat(child);
    return typeof child === "number" ? [String(child)] : child ? [child] : [];
  });
}

/** @param {Child} child */
function identity(child) {
  return typeof child === "string" ? "" : `${child.tag} ${child.props.key ?? child.props.id ?? ""}`;
}

/** @param {Child} child @param {Element} parent @returns {ChildNode} */
function created(child, parent) {
  if (typeof child === "string") return document.createTextNode("");
  const isDrawing = child.tag === "svg" || parent.namespaceURI === SVG;
  return isDrawing ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/** @param {any} node @param {Child} child */
function change(node, child) {
  const before = drawnFrom.get(node);
  if (before === child) return;
  drawnFrom.set(node, child);
  if (typeof child === "string") {
    node.data = child;
    return;
  }
  const old = typeof before === "object" ? before.props : {};
  render(node, child.children);
  for (const name of Object.keys({...old, ...child.props})) {
    if (old[name] !== child.props[name]) setProp(node, name, child.props[name]);
  }
  if (before === undefined) child.props.ref?.(node);
}

/** @param {any} element @param {string} name @param {any} value */
function setProp(element, name, value) {
  if (name === "key" || name === "ref") return;
  if (name.startsWith("on") || PROPERTIES.has(name)) {
    if (element[name] !== value) element[name] = value ?? (name === "value" ? "" : null);
  } else if (name === "style") {
    element.removeAttribute("style");
    for (const [property, setting] of Object.entries(value ?? {})) element.style.setProperty(property, setting);
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}
