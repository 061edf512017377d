// The time left, as a number over a bar that shrinks.

import { find, write } from "./dom.js";
import { serverTime } from "./feed.js";

/** @import { Countdown } from "./types.js" */

const TICK_MS = 200;
const URGENT_MS = 5000;

const timer = find("#countdown");
const seconds = find("#countdown b");
let nextTick = 0;

/** @param {Countdown | null} countdown */
export function showCountdown(countdown) {
  clearTimeout(nextTick);
  timer.hidden = !countdown;
  if (!countdown) return;
  const left = Math.min(Math.max(countdown.ends_at_ms - serverTime(), 0), countdown.length_ms);
  write(seconds, String(Math.ceil(left / 1000)));
  timer.style.setProperty("--left", String(left / Math.max(countdown.length_ms, 1)));
  timer.classList.toggle("urgent", left <= URGENT_MS);
  if (left > 0) nextTick = setTimeout(showCountdown, TICK_MS, countdown);
}
