// The list of scores: a game's seats, or the standings of a series of open puzzles.

import { element, fill, find, painted } from "./dom.js";

/** @import { Game, OpenStanding, Seat } from "./types.js" */

const list = find("#scores");
const words = list.dataset;

/**
 * @param {Game} game
 * @param {boolean} staking Whether this round's money matters more than the totals.
 */
export function showScores({ seats, open, status, board }, staking) {
  fill(list, { seats, open, status, staking }, () =>
    open
      ? open.standings.map((standing) => standingRow(standing, open.standings, status === "over"))
      : seats.map((seat) => seatRow(seat, board !== null, staking, status === "over")),
  );
}

/**
 * @param {Seat} seat
 * @param {boolean} hasBegun
 * @param {boolean} staking
 * @param {boolean} isOver
 */
function seatRow(seat, hasBegun, staking, isOver) {
  const notes = [
    seat.won && words.winner,
    seat.out && words.out,
    seat.locked_out && words.lockedOut,
    ...(isOver ? [] : seat.tokens),
  ];
  const made = row(
    seat.name ?? words.free ?? "",
    notes.filter(Boolean).join(" · "),
    staking ? `${words.total} ${seat.total.text}` : "",
    hasBegun ? (staking ? seat.round : seat.total).text : "",
  );
  if (staking) made.querySelector(".score")?.setAttribute("data-label", words.round ?? "");
  made.classList.toggle("won", seat.won);
  made.classList.toggle("free", seat.name === null);
  made.classList.toggle("out", seat.out);
  made.classList.toggle("locked", seat.locked_out);
  if (seat.turn) made.setAttribute("aria-current", "true");
  return painted(made, seat);
}

/**
 * @param {OpenStanding} standing
 * @param {OpenStanding[]} all
 * @param {boolean} isOver
 */
function standingRow({ name, solves, winnings }, all, isOver) {
  const rank = 1 + all.filter((other) => other.winnings.value > winnings.value).length;
  const made = row(name, "", `${words.solves} ${solves}`, winnings.text);
  made.dataset.rank = String(rank);
  made.classList.toggle("won", isOver && rank === 1);
  return made;
}

/**
 * @param {string} name
 * @param {string} note
 * @param {string} aside
 * @param {string} score
 */
function row(name, note, aside, score) {
  // A team's name is best broken after the `+`.
  const parts = name.split(/(?<=\+)/).flatMap((part) => [part, element("wbr", "")]);
  const who = [element("bdi", "name", ...parts), element("span", "note", note)];
  const money = [element("span", "aside", aside), element("b", "score", score)];
  return element("li", "", element("span", "who", ...who), element("span", "money", ...money));
}
