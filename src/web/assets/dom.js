// Making and finding elements. Text only ever enters the page as text nodes.

/** @import { Span } from "./types.js" */

/** @param {string} selector */
export function find(selector) {
  const found = document.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return /** @type {HTMLElement} */ (found);
}

/**
 * @param {string} tag
 * @param {string} classes
 * @param {(Node | string)[]} children
 */
export function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Hands a theme's colours to the style sheet.
 * @template {HTMLElement | SVGElement} T
 * @param {T} target
 * @param {Omit<Span, "text">} paint
 */
export function painted(target, { colour, background }) {
  target.style.setProperty("--fg", colour ?? null);
  target.style.setProperty("--bg", background ?? null);
  return target;
}

/** @param {Span} span */
export function styled(span) {
  const classes = span.background ? "chip" : span.colour ? "tinted" : "";
  return painted(element(span.bold ? "b" : "span", classes, span.text), span);
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fills an element, unless it already shows `data`: a screen reader repeats whatever is replaced.
 * @template T
 * @param {Element} target
 * @param {T} data
 * @param {(data: T) => (Node | string)[]} draw
 */
export function fill(target, data, draw) {
  const version = JSON.stringify(data);
  if (drawn.get(target) === version) return;
  drawn.set(target, version);
  target.replaceChildren(...draw(data));
}

/**
 * @param {Element} target
 * @param {string | null | undefined} text
 */
export function write(target, text) {
  fill(target, text ?? "", (text) => [text]);
}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export async function inView() {
  if (!document.hidden) return;
  await new Promise((resolve) => addEventListener("visibilitychange", resolve, { once: true }));
}

/**
 * A page that is not served over https has no clipboard, so the text is also selected.
 * @param {HTMLElement} button
 * @param {HTMLElement} source
 */
export function copyOnClick(button, source) {
  button.onclick = () => {
    getSelection()?.selectAllChildren(source);
    navigator.clipboard?.writeText(source.textContent ?? "").catch(() => {});
  };
}
