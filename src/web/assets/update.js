// Brings a part of the page up to date, without moving the reader's place or focus.

import { find } from "./dom.js";
import { localiseTimes } from "./times.js";

const REQUEST_TIMEOUT_MS = 10_000;

/**
 * @param {string} selector
 * @returns {Promise<boolean>} Whether the page could be fetched.
 */
export function refresh(selector) {
  return new Promise((resolve) => {
    // Unlike `fetch`, this parses a document with no string of markup passing through a script.
    const request = new XMLHttpRequest();
    request.open("GET", location.href);
    request.responseType = "document";
    request.timeout = REQUEST_TIMEOUT_MS;
    request.onloadend = () => {
      const fresh = request.status === 200 && request.responseXML?.querySelector(selector);
      if (fresh) {
        const focused = /** @type {HTMLElement | null} */ (document.activeElement);
        localiseTimes(fresh);
        update(find(selector), fresh);
        // An element loses the focus when it is moved.
        focused?.focus({ preventScroll: true });
      }
      resolve(Boolean(fresh));
    };
    request.send();
  });
}

/**
 * Makes `old` equal to `fresh`, keeping every element that it can.
 * @param {ChildNode} old
 * @param {ChildNode} fresh
 */
function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element && old.tagName === fresh.tagName)) {
    return old.replaceWith(fresh);
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  const freshes = [...fresh.childNodes];
  for (const [nth, child] of freshes.entries()) {
    const namesake = keyOf(child) && [...old.children].find((it) => keyOf(it) === keyOf(child));
    if (namesake && namesake !== old.childNodes[nth]) old.childNodes[nth].before(namesake);
    const there = old.childNodes[nth];
    if (there && keyOf(there) === keyOf(child)) update(there, child);
    else old.insertBefore(child, there ?? null);
  }
  while (old.childNodes.length > freshes.length) old.lastChild?.remove();
}

/**
 * An element with a `data-key` stays itself wherever it moves among its siblings.
 * @param {Node} node
 */
function keyOf(node) {
  return node instanceof Element ? node.getAttribute("data-key") : null;
}
