// Follows a channel's events for as long as the page is open, whatever becomes of the connection.

import { inView, sleep } from "./dom.js";

/** @import { Game } from "./types.js" */
/** @typedef {"lost" | "full" | "gone"} Trouble */

/** The server sends an event at least every 15 seconds. */
const SILENCE_TIMEOUT_MS = 40_000;
const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 4000;

let serverLead = 0;

/** The server's time, in milliseconds since 1970. */
export function serverTime() {
  return performance.now() + serverLead;
}

/**
 * `EventSource` would give up at a 503, so each attempt has its own.
 * @param {string} address Of the game's JSON.
 * @param {(game: Game, isFirst: boolean) => void} onGame
 * @param {(trouble: Trouble) => void} onTrouble
 * @param {() => boolean} isNeeded Even while the tab is hidden.
 */
export async function follow(address, onGame, onTrouble, isNeeded) {
  for (let retry = FIRST_RETRY_MS; ; retry = Math.min(retry * 2, MAX_RETRY_MS)) {
    if (!isNeeded()) await inView();
    if (await listen(`${address}/events`, onGame, isNeeded)) retry = FIRST_RETRY_MS;
    else if (!document.hidden) onTrouble(await diagnose(address));
    // Spread out, so that a whole audience does not come back at once.
    await sleep(retry * (0.5 + Math.random() / 2));
  }
}

/**
 * Reads one connection until it ends or goes silent. A hidden tab gives up its place,
 * unless it is needed.
 * @param {string} address
 * @param {(game: Game, isFirst: boolean) => void} onGame
 * @param {() => boolean} isNeeded
 * @returns {Promise<boolean>} Whether it brought anything.
 */
function listen(address, onGame, isNeeded) {
  return new Promise((resolve) => {
    const source = new EventSource(address);
    let games = 0;
    const hangUp = () => {
      source.close();
      resolve(games > 0);
    };
    let watchdog = setTimeout(hangUp, SILENCE_TIMEOUT_MS);
    /** @type {(name: string, take: (data: string) => void) => void} */
    const on = (name, take) =>
      source.addEventListener(name, ({ data }) => {
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, SILENCE_TIMEOUT_MS);
        take(data);
      });
    on("clock", (data) => {
      serverLead = Number(data) - performance.now();
    });
    on("game", (data) => onGame(JSON.parse(data), games++ === 0));
    source.onerror = hangUp;
    document.onvisibilitychange = () => document.hidden && !isNeeded() && hangUp();
  });
}

/**
 * `EventSource` does not say why it was refused.
 * @param {string} address
 * @returns {Promise<Trouble>}
 */
async function diagnose(address) {
  const signal = AbortSignal.timeout(MAX_RETRY_MS);
  const response = await fetch(address, { method: "HEAD", signal }).catch(() => null);
  return response?.ok ? "full" : response?.status === 404 ? "gone" : "lost";
}
