// @ts-check
// A channel's page: puts each scene from the feed on the stage.

import { showCountdown } from "./countdown.js";
import { element, fill, find, styled, write } from "./dom.js";
import { follow, serverTime } from "./feed.js";
import { showPodiums } from "./podiums.js";
import { showWall } from "./wall.js";
import { isNewSpin, showWheel } from "./wheel.js";

/** @import { Trouble } from "./feed.js" */
/** @import { Game, Letters } from "./types.js" */

/** For a table that announces a spin's result at once. */
const SHORT_SPIN_MS = 1600;

const stage = find("#stage");
const notice = find("#trouble");
const prompt = find("#prompt");

/**
 * The scene that tells a short spin's result waits for the wheel, but never holds up the next.
 * @type {Game | null}
 */
let latest = null;

/** @param {Game} game */
async function onGame(game) {
  latest = game;
  write(notice, "");
  delete stage.dataset.trouble;
  const { wheel, countdown } = game;
  if (wheel.spinning) {
    showWheel(wheel, countdown ? countdown.ends_at_ms - serverTime() : SHORT_SPIN_MS);
  } else if (isNewSpin(wheel)) {
    showCountdown(null);
    write(prompt, prompt.dataset.spinning);
    await showWheel(wheel, SHORT_SPIN_MS);
  } else {
    showWheel(wheel, 0);
  }
  if (latest === game) show(game);
}

/** @param {Trouble} trouble */
function onTrouble(trouble) {
  latest = null;
  write(notice, notice.dataset[trouble]);
  stage.dataset.trouble = trouble;
  showCountdown(null);
}

/** @param {Game} game */
function show(game) {
  stage.dataset.status = game.status;
  write(find("#title"), game.title);
  showWall(game.board);
  fill(find("#news"), game.news, (spans) => spans.map(styled));
  if (game.wheel.spinning && game.status === "playing") write(prompt, prompt.dataset.spinning);
  else fill(prompt, game.prompt, (spans) => spans.map(styled));
  // Only a person has a time to beat: the clocks of spins and intermissions would be noise.
  const timed = game.seats.some((seat) => seat.turn) && !game.wheel.spinning;
  showCountdown(timed ? game.countdown : null);
  showPodiums(game.seats, game.status);
  find("#jackpot").hidden = !game.jackpot;
  write(find("#jackpot b"), game.jackpot?.text);
  find("#letters").hidden = !game.letters;
  if (game.letters) fill(find("#letters ul"), game.letters, letterTiles);
}

/** @param {Letters} letters */
function letterTiles({ alphabet, vowels, left }) {
  return [...alphabet].map((letter) => {
    const tile = element("li", vowels.includes(letter) ? "vowel" : "", letter);
    if (!left.includes(letter)) tile.setAttribute("aria-hidden", "true");
    return tile;
  });
}

follow(stage.dataset.feed ?? "", onGame, onTrouble);
