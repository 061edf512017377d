// @ts-check
// Keeps the front page current, without moving the reader's place in it.

const REFRESH_MS = 5000;
const REQUEST_TIMEOUT_MS = 30_000;

function refresh() {
  if (document.hidden) return refreshLater();
  // Unlike `fetch`, this parses a document with no string of markup passing through a script.
  const request = new XMLHttpRequest();
  request.open("GET", location.href);
  request.responseType = "document";
  request.timeout = REQUEST_TIMEOUT_MS;
  request.onload = () => {
    const fresh = request.responseXML?.querySelectorAll("main > section") ?? [];
    document.querySelectorAll("main > section").forEach((section, nth) => {
      const changed = fresh[nth] && !section.isEqualNode(fresh[nth]);
      if (changed && !section.querySelector(":focus-visible")) section.replaceWith(fresh[nth]);
    });
  };
  request.onloadend = refreshLater;
  request.send();
}

function refreshLater() {
  setTimeout(refresh, REFRESH_MS);
}

refreshLater();
