// A channel's page: shows what the feed brings, and offers the visitor their moves.

import { find, inView, sleep, write } from "./dom.js";
import { follow } from "./feed.js";
import { onMove, showPad, showRefusal, showTurn } from "./pad.js";
import { checkLink, POLL_MS, post } from "./session.js";
import { interrupt, main, present } from "./stage.js";
import "./times.js";

/** @import { Trouble } from "./feed.js" */
/** @import { Game } from "./types.js" */

/** A seated guest who is not heard for 35 seconds has left. */
const LOOK_MS = 10_000;

const { api = "", session } = main.dataset;
const notice = find("#trouble");

/** @type {Game | null} */
let shown = null;
/**
 * Those under which the visitor may have a seat. They have none unless they may play here.
 * @type {string[]}
 */
let names = [];

function ownSeat() {
  return shown?.seats.find((seat) => seat.players.some((player) => names.includes(player)));
}

function isSeated() {
  return ownSeat() !== undefined && shown?.status !== "over";
}

function offerMoves() {
  if (!shown) return;
  const seat = ownSeat();
  const open = names.length > 0 ? shown.moves.filter((move) => move !== "join" || !seat) : [];
  const moves = main.dataset.trouble ? [] : [...open, ...(seat?.moves ?? [])];
  showPad(shown, moves, moves.includes("call") ? (seat?.letters ?? "") : "");
  showTurn(moves.includes("buzz") || (seat?.turn === true && moves.length > 1));
}

/**
 * @param {Game} game
 * @param {boolean} isFirst Whether it is the first of its connection, and so not news.
 */
async function onGame(game, isFirst) {
  write(notice, "");
  delete main.dataset.trouble;
  // A bot that has restarted has no finished game to show, but this page still has.
  const next = isFirst && game.status === "idle" && shown?.status === "over" ? shown : game;
  if (!(await present(next, !isFirst))) return;
  write(find("#title"), next.title);
  if (next.status !== "idle") document.querySelector("#last")?.remove();
  shown = next;
  offerMoves();
}

/** @param {Trouble} trouble */
function onTrouble(trouble) {
  write(notice, notice.dataset[trouble]);
  main.dataset.trouble = trouble;
  interrupt();
  offerMoves();
}

/** Finds out who the visitor is here, again and again, since that can change at any time. */
async function attend() {
  let needsLink = false;
  for (;;) {
    const isLinked = await checkLink();
    if (isLinked || !needsLink) {
      const { status, body } = await post(`${api}/moves`, { move: "look" });
      needsLink = status === 401;
      if (status === 200) names = body.names;
      if (status === 401 || status === 403) names = [];
      write(find("#barred"), status === 403 ? body.error : "");
      find("#write").hidden = !isLinked || names.length === 0;
      offerMoves();
    }
    await sleep(isLinked && names.length > 0 ? LOOK_MS : POLL_MS);
    if (!isSeated()) await inView();
  }
}

onMove(async (move) => {
  const { status, body } = await post(`${api}/moves`, move);
  if (status !== 200) showRefusal(body.error);
});
const form = /** @type {HTMLFormElement} */ (find("#write form"));
form.onsubmit = async (event) => {
  event.preventDefault();
  const { status, body } = await post(
    form.dataset.api ?? "",
    Object.fromEntries(new FormData(form)),
  );
  write(find("#write output"), body.message ?? body.error);
  if (status === 200) form.reset();
};
follow(api, onGame, onTrouble, isSeated);
if (session) attend();
