// Keeps the front page current, without moving the reader's place or focus.

import { find, write } from "./dom.js";
import { localiseTimes } from "./times.js";

const REFRESH_MS = 5000;
const REQUEST_TIMEOUT_MS = 10_000;

const main = find("main");
const notice = find("#trouble");

function refresh() {
  if (document.hidden) {
    return document.addEventListener("visibilitychange", refresh, { once: true });
  }
  // Unlike `fetch`, this parses a document with no string of markup passing through a script.
  const request = new XMLHttpRequest();
  request.open("GET", location.href);
  request.responseType = "document";
  request.timeout = REQUEST_TIMEOUT_MS;
  request.onloadend = () => {
    const fresh = request.status === 200 && request.responseXML?.querySelector("main");
    write(notice, fresh ? "" : notice.dataset.lost);
    document.body.toggleAttribute("data-stale", !fresh);
    if (fresh) {
      localiseTimes(fresh);
      update(main, fresh);
    }
    setTimeout(refresh, REFRESH_MS);
  };
  request.send();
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
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  for (const [nth, child] of olds.entries()) {
    if (freshes[nth]) update(child, freshes[nth]);
    else child.remove();
  }
  old.append(...freshes.slice(olds.length));
}

/** A browser keeps the channel of `/home/#wheel` to itself, and is redirected to `/#wheel`. */
function openChannelInFragment() {
  const named = [...document.querySelectorAll("a")].find(
    ({ dataset }) => encodeURI(dataset.channel ?? "").toLowerCase() === location.hash.toLowerCase(),
  );
  if (location.hash && named) location.replace(named.href);
}

openChannelInFragment();
setTimeout(refresh, REFRESH_MS);
