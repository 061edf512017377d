// @ts-check
// Follows a channel's events for as long as the page is open, whatever becomes of the connection.
// `EventSource` would give up at a 503, and would not notice a connection that has gone silent.

/** @import { Game } from "./types.js" */
/** @typedef {"lost" | "full" | "gone"} Trouble */

/** The server sends an event at least every 15 seconds. */
const SILENCE_TIMEOUT_MS = 40_000;
const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 8_000;

/** @type {Record<number, Trouble>} */
const REFUSALS = { 404: "gone", 503: "full" };

let serverLead = 0;

/** The server's time, in milliseconds since 1970. */
export function serverTime() {
  return performance.now() + serverLead;
}

/**
 * @param {string} address
 * @param {(game: Game, isFirst: boolean) => void} onGame
 * @param {(trouble: Trouble) => void} onTrouble
 */
export async function follow(address, onGame, onTrouble) {
  let retry = FIRST_RETRY_MS;
  for (;;) {
    await inView();
    const trouble = await listen(address, (game, isFirst) => {
      retry = FIRST_RETRY_MS;
      onGame(game, isFirst);
    });
    if (trouble) onTrouble(trouble);
    // Spread out, so that a whole audience does not come back at once.
    await new Promise((resolve) => setTimeout(resolve, retry * (0.5 + Math.random() / 2)));
    retry = Math.min(retry * 2, MAX_RETRY_MS);
  }
}

async function inView() {
  while (document.hidden) {
    await new Promise((resolve) => {
      document.addEventListener("visibilitychange", resolve, { once: true });
    });
  }
}

/**
 * Reads one connection to its end. A hidden tab gives up its place.
 * @param {string} address
 * @param {(game: Game, isFirst: boolean) => void} onGame
 * @returns {Promise<Trouble | null>}
 */
async function listen(address, onGame) {
  const connection = new AbortController();
  const { signal } = connection;
  const hangUp = () => connection.abort();
  document.addEventListener("visibilitychange", hangUp, { signal });
  let watchdog = setTimeout(hangUp, SILENCE_TIMEOUT_MS);
  let games = 0;
  try {
    const response = await fetch(address, { signal });
    if (!response.ok || !response.body) return REFUSALS[response.status] ?? "lost";
    for await (const { name, data } of events(response.body)) {
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_TIMEOUT_MS);
      if (name === "clock") serverLead = Number(data) - performance.now();
      if (name === "game") onGame(JSON.parse(data), games++ === 0);
    }
    return null;
  } catch {
    return document.hidden ? null : "lost";
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}

/** @param {ReadableStream<Uint8Array>} body */
async function* events(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const blocks = (unfinished + decoder.decode(read.value, { stream: true })).split("\n\n");
    unfinished = blocks.pop() ?? "";
    for (const block of blocks) {
      const [, name, data] = block.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
      yield { name, data };
    }
  }
}
