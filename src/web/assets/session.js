// Who this browser is: the requests that carry its cookie, and the code that links it.

import { copyOnClick, find, write } from "./dom.js";

const REQUEST_TIMEOUT_MS = 10_000;
/** How often the page asks whether its code has been typed. */
export const POLL_MS = 3000;

const { session = "", network } = find("#game").dataset;

/**
 * The status is 0 if the bot could not be reached. Unless it is 200, the body has an `error`.
 * @param {string} address
 * @param {object} [body]
 * @returns {Promise<{ status: number, body: any }>}
 */
export async function post(address, body) {
  try {
    const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
    const headers = { "content-type": "application/json" };
    const response = await fetch(address, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
      signal,
    });
    return { status: response.status, body: await response.json() };
  } catch {
    return { status: 0, body: { error: find("#pad").dataset.lost } };
  }
}

/** Whether this browser is linked on the page's network. While it is not, its code is shown. */
export async function checkLink() {
  const { status, body } = await post(session);
  if (status !== 200) return false;
  const isLinked = body.name !== null && body.network === network;
  write(find("#code"), body.code);
  find("#link").hidden = isLinked || !body.code;
  return isLinked;
}

copyOnClick(find("#copy-code"), find("#link .code code"));
