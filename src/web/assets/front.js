// Keeps the front page current.

import { find, inView, sleep, write } from "./dom.js";
import { refresh } from "./update.js";

const REFRESH_MS = 5000;

const notice = find("#trouble");

async function keepCurrent() {
  for (;;) {
    await sleep(REFRESH_MS);
    await inView();
    const isFresh = await refresh("main");
    write(notice, isFresh ? "" : notice.dataset.lost);
    document.body.toggleAttribute("data-stale", !isFresh);
  }
}

/** A browser keeps the channel of `/home/#wheel` to itself, and is redirected to `/#wheel`. */
function openChannelInFragment() {
  const named = [...document.querySelectorAll("a")].find(
    ({ dataset }) => encodeURI(dataset.channel ?? "").toLowerCase() === location.hash.toLowerCase(),
  );
  if (location.hash && named) location.replace(named.href);
}

openChannelInFragment();
keepCurrent();
