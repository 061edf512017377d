// Shows each state of a game: its puzzle, wheel, caption and scores.

import { showBoard } from "./board.js";
import { showCountdown } from "./countdown.js";
import { element, fill, find, styled, write } from "./dom.js";
import { serverTime } from "./feed.js";
import { showScores } from "./scores.js";
import { holdWheel, isTurning, restWheel, spinWheel } from "./wheel.js";

/** @import { Game } from "./types.js" */

/** For a spin whose result is announced at once. */
const SHORT_SPIN_MS = 1400;

export const main = find("#game");
const prompt = find("#prompt");
const facts = find("#facts");

/** @type {Game | null} */
let latest = null;

/**
 * Resolves to whether the game is now shown, which it is not if a later state overtook it.
 * @param {Game} game
 * @param {boolean} isNews Whether it follows on from the state before, so that a spin is shown.
 */
export async function present(game, isNews) {
  const { wheel, countdown } = game;
  const isSpun = isNews && latest !== null && wheel.spins > latest.wheel.spins;
  latest = game;
  if (wheel.spinning) {
    if (countdown) spinWheel(wheel, countdown.ends_at_ms - serverTime());
    else holdWheel(wheel);
  } else if (isSpun) {
    const stopped = spinWheel(wheel, SHORT_SPIN_MS);
    // The result waits for the wheel, unless it is an open puzzle, which is a race.
    if (!game.open) {
      showCountdown(null);
      write(prompt, prompt.dataset.spinning);
      await stopped;
    }
  } else if (!isTurning(wheel)) {
    restWheel(wheel);
  }
  if (latest === game) show(game);
  return latest === game;
}

/** Stops the clock, and drops a state that waits for the wheel. */
export function interrupt() {
  latest = null;
  showCountdown(null);
}

/** @param {Game} game */
function show(game) {
  const isUnsolved = game.board?.text.includes("_") ?? false;
  main.dataset.status = game.status;
  main.classList.toggle("solved", game.board !== null && !isUnsolved);
  showBoard(game.board);
  fill(facts, factsOf(game, isUnsolved), (known) => known.map(fact));
  fill(find("#news"), game.news, (spans) => spans.map(styled));
  if (game.wheel.spinning && game.status === "playing") write(prompt, prompt.dataset.spinning);
  else fill(prompt, isRepeated(game) ? [] : game.prompt, (spans) => spans.map(styled));
  // The clocks of spins and intermissions are nobody's time to beat.
  const isTimed = game.open
    ? isUnsolved
    : game.seats.some((seat) => seat.turn) && !game.wheel.spinning;
  showCountdown(isTimed ? game.countdown : null);
  showScores(game, game.staking && isUnsolved);
}

/**
 * Whether the news already ends with the prompt.
 * @param {Game} game
 */
function isRepeated({ news, prompt }) {
  const [said, asked] = [news, prompt].map((spans) => spans.map(({ text }) => text).join(""));
  return said.endsWith(asked);
}

/**
 * The labels and values that go under the puzzle.
 * @param {Game & Partial<import("./types.js").Daily>} game
 * @param {boolean} isUnsolved
 */
function factsOf({ jackpot, open, picks, lives, worth }, isUnsolved) {
  const labels = facts.dataset;
  return [
    [labels.jackpot, jackpot?.text],
    [labels.perLetter, open?.letter_value.value ? open.letter_value.text : ""],
    [labels.worth, isUnsolved ? (open?.worth ?? worth)?.text : ""],
    [labels.picks, [...picks].join(" ")],
    [labels.lives, lives ? `${lives.left} / ${lives.total}` : ""],
  ].filter(([, value]) => value);
}

/** @param {(string | undefined)[]} fact */
function fact([label = "", value = ""]) {
  return element("div", "", element("dt", "label", label), element("dd", "", value));
}
