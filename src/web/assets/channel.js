// A channel's page: shows each state of the game that the feed brings.

import { showBoard } from "./board.js";
import { showCountdown } from "./countdown.js";
import { element, fill, find, styled, write } from "./dom.js";
import { follow, serverTime } from "./feed.js";
import { showScores } from "./scores.js";
import { holdWheel, isTurning, restWheel, spinWheel } from "./wheel.js";

/** @import { Trouble } from "./feed.js" */
/** @import { Game, Letters } from "./types.js" */

/** For a spin whose result is announced at once. */
const SHORT_SPIN_MS = 1600;

const main = find("#game");
const notice = find("#trouble");
const prompt = find("#prompt");
const facts = find("#facts");

/** @type {Game | null} */
let latest = null;

/**
 * @param {Game} game
 * @param {boolean} isFirst Whether it is the first of its connection, and so not news.
 */
async function onGame(game, isFirst) {
  const { wheel, countdown } = game;
  const isSpun = !isFirst && latest !== null && wheel.spins > latest.wheel.spins;
  latest = game;
  write(notice, "");
  delete main.dataset.trouble;
  if (wheel.spinning) {
    if (countdown) spinWheel(wheel, countdown.ends_at_ms - serverTime());
    else holdWheel(wheel);
  } else if (isSpun) {
    const stopped = spinWheel(wheel, SHORT_SPIN_MS);
    // The result waits for the wheel, unless a later state arrives. An open puzzle is a race.
    if (!game.open) {
      showCountdown(null);
      write(prompt, prompt.dataset.spinning);
      await stopped;
    }
  } else if (!isTurning(wheel)) {
    restWheel(wheel);
  }
  if (latest === game) show(game);
}

/** @param {Trouble} trouble */
function onTrouble(trouble) {
  latest = null;
  write(notice, notice.dataset[trouble]);
  main.dataset.trouble = trouble;
  showCountdown(null);
}

/** @param {Game} game */
function show(game) {
  main.dataset.status = game.status;
  write(find("#title"), game.title);
  showBoard(game.board);
  fill(facts, factsOf(game), (known) => known.map(fact));
  fill(find("#news"), game.news, (spans) => spans.map(styled));
  if (game.wheel.spinning && game.status === "playing") write(prompt, prompt.dataset.spinning);
  else fill(prompt, game.prompt, (spans) => spans.map(styled));
  // The clocks of spins and intermissions are nobody's time to beat.
  const isTimed = game.open
    ? game.board?.text.includes("_")
    : game.seats.some((seat) => seat.turn) && !game.wheel.spinning;
  showCountdown(isTimed ? game.countdown : null);
  showScores(game);
  find("#letters").hidden = !game.letters;
  if (game.letters) fill(find("#letters ul"), game.letters, letterCase);
}

/**
 * The labels and values that go under the puzzle.
 * @param {Game} game
 */
function factsOf({ jackpot, open, picks, lives, board }) {
  const labels = facts.dataset;
  return [
    [labels.jackpot, jackpot?.text],
    [labels.perLetter, open?.letter_value.text],
    [labels.worth, board?.text.includes("_") ? open?.worth.text : ""],
    [labels.picks, [...picks].join(" ")],
    [labels.lives, lives ? `${lives.left} / ${lives.total}` : ""],
  ].filter(([, value]) => value);
}

/** @param {(string | undefined)[]} fact */
function fact([label = "", value = ""]) {
  return element("div", "", element("dt", "label", label), element("dd", "", value));
}

/** @param {Letters} letters */
function letterCase({ alphabet, vowels, left }) {
  return [...alphabet].map((letter) => {
    const item = element("li", vowels.includes(letter) ? "vowel" : "", letter);
    if (!left.includes(letter)) item.setAttribute("aria-hidden", "true");
    return item;
  });
}

follow(main.dataset.api ?? "", onGame, onTrouble);
