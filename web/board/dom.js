// Building nodes. Strings become text, never markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | false | undefined} Child */

/**
 * Sets attributes, and removes those that are `undefined`.
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 */
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
  }
  return node;
}

/** @type {<E extends Element>(node: E, attributes: Attributes, children: Child[]) => E} */
function fill(node, attributes, children) {
  for (const child of children) if (child) node.append(child);
  return set(node, attributes);
}

/** @type {<T extends keyof SVGElementTagNameMap>(tag: T, a?: Attributes, ...c: Child[]) => SVGElementTagNameMap[T]} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {<T extends keyof HTMLElementTagNameMap>(tag: T, a?: Attributes, ...c: Child[]) => HTMLElementTagNameMap[T]} */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(classes: string, d: string, more?: Attributes) => SVGPathElement} */
export const path = (classes, d, more) => svg("path", { class: classes, d, ...more });

/** @type {(classes: string, x: number, y: number, ...content: Child[]) => SVGTextElement} */
export const text = (classes, x, y, ...content) => svg("text", { class: classes, x, y }, ...content);

/** @type {(x: number, y: number, r: number) => string} The outline of a circle, as path data. */
export const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0z`;

/** @type {(x: number, y: number, width: number, height: number, r?: number) => string} A rounded rectangle's. */
export function box(x, y, width, height, r = 0) {
  const [w, h] = [width - 2 * r, height - 2 * r];
  const corner = (dx = 0, dy = 0) => (r ? `a${r} ${r} 0 0 1 ${dx} ${dy}` : "");
  return `M${x + r} ${y}h${w}${corner(r, r)}v${h}${corner(-r, r)}h${-w}${corner(-r, -r)}v${-h}${corner(r, -r)}z`;
}

/** @type {(drawing: SVGElement) => SVGSVGElement} A drawing of one cell's size, as a decoration in HTML. */
export const icon = (drawing) =>
  svg("svg", { class: "bd-icon", viewBox: "-50 -50 100 100", "aria-hidden": true }, drawing);
