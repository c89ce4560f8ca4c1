// Small helpers for the document, whose results are typed.

/**
 * The element with this id, which has to be there and to be of this class.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) {
    throw new Error(`The page has no element of the right kind called ${id}.`);
  }
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @param {new () => T} [kind] leaves out the elements of any other class
 * @returns {T[]}
 */
export function all(selector, root = document, kind) {
  const found = [...root.querySelectorAll(selector)];
  return /** @type {T[]} */ (kind ? found.filter((each) => each instanceof kind) : found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}) {
  return Object.assign(document.createElement(tag), properties);
}

/** @param {Event} event */
export function targetOf(event) {
  return /** @type {HTMLElement} */ (event.target);
}

export function topDialog() {
  return all("dialog[open]").at(-1);
}

/** Shows the text in an element, which is hidden while there is none. */
export function showText(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: !text });
}

/** Tells tests and benchmarks of something that the page has received or played. */
export function report(name, detail) {
  dispatchEvent(new CustomEvent(`handlens:${name}`, { detail }));
}
