// The daily puzzle's page: today's for a linked browser, and a practice one for anybody.

import { copyOnClick, find, inView, sleep, write } from "./dom.js";
import { onMove, showPad, showRefusal } from "./pad.js";
import { checkLink, POLL_MS, post } from "./session.js";
import { main, present } from "./stage.js";
import { refresh } from "./update.js";

/** @import { Move } from "./pad.js" */
/** @import { Daily } from "./types.js" */

const { api: today = "", practice = "" } = main.dataset;
const title = find("#title");
const practise = find("#practise");

/** The address of the puzzle on the screen, which is empty until there is one. */
let playing = "";

/**
 * @param {string} address
 * @param {Move} move
 */
async function play(address, move) {
  const { status, body } = await post(address, move);
  if (status === 200) return show(address, body, move.prompt_id !== undefined);
  // It has been played on from elsewhere, or an answer was lost on the way.
  if (status === 409) await play(address, { move: "look" });
  if (status === 401) begin();
  showRefusal(body.error);
}

/**
 * @param {string} address
 * @param {Daily} daily
 * @param {boolean} isNews
 */
async function show(address, daily, isNews) {
  playing = address;
  if (!(await present(daily, isNews))) return;
  const [seat, isOver] = [daily.seats[0], daily.status === "over"];
  write(title, daily.day ? "" : title.dataset.practice);
  showPad(daily, seat.moves, seat.letters);
  write(find("#share output"), daily.share);
  find("#share").hidden = !daily.share;
  practise.hidden = !isOver || !practice;
  if (isOver && daily.day) refresh("#standings");
}

async function begin() {
  while (!(await checkLink())) {
    if (!playing) practise.hidden = !practice;
    await sleep(POLL_MS);
    await inView();
  }
  await play(today, { move: "look" });
}

onMove((move) => play(playing, move));
practise.onclick = () => play(practice, { move: "newgame" });
copyOnClick(find("#share button"), find("#share output"));
// The same try may have been played on in private meanwhile.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && playing === today) play(today, { move: "look" });
});
begin();
