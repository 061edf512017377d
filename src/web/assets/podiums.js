// @ts-check
// A podium for each seat, in the seat's colours.

import { element, fill, find, painted } from "./dom.js";

/** @import { Game, Seat } from "./types.js" */

const podiums = find("#podiums");
const words = podiums.dataset;

/**
 * @param {Seat[]} seats
 * @param {Game["status"]} status
 */
export function showPodiums(seats, status) {
  podiums.dataset.seats = String(seats.length);
  fill(podiums, { seats, status }, () => seats.map((seat) => podium(seat, status)));
}

/**
 * @param {Seat} seat
 * @param {Game["status"]} status
 */
function podium(seat, status) {
  const over = status === "over";
  const score = status === "lobby" ? "" : (over ? seat.total : seat.round).text;
  const total =
    status === "lobby" || over ? [] : [`${words.total} `, element("b", "", seat.total.text)];
  const badges = seat.won ? [`★ ${words.winner}`] : over ? [] : seat.tokens;
  const made = element(
    "li",
    "podium",
    element("h3", "", seat.name ?? words.free ?? ""),
    element("p", "score", score),
    element("p", "total", ...total),
    element("ul", "tokens", ...badges.map((badge) => element("li", "", badge))),
  );
  made.style.setProperty("--digits", String(score.length));
  made.classList.toggle("lit", seat.turn || seat.won);
  made.classList.toggle("empty", seat.name === null);
  made.classList.toggle("out", seat.out);
  if (seat.turn) made.setAttribute("aria-current", "true");
  return painted(made, seat);
}
