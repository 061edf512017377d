// The controls: a button for each legal move, the letters, the answer, and their keys.

import { element, fill, find, write } from "./dom.js";

/** @import { Game, Letters } from "./types.js" */
/** @typedef {{ move: string, letter?: string, answer?: string, prompt_id?: number }} Move */

const pad = find("#pad");
const letters = find("#letters ul");
const form = find("#answer");
const input = /** @type {HTMLInputElement} */ (find("#answer input"));
const refusal = find("#refusal");
const buttons = [...pad.querySelectorAll("button")].filter((button) => button.dataset.move);
const pageTitle = document.title;

/** @type {(move: Move) => Promise<unknown>} */
let send = async () => {};

/** @param {typeof send} sender */
export function onMove(sender) {
  send = sender;
}

/**
 * @param {Game} game
 * @param {string[]} moves
 * @param {string} playable The letters that may be tapped.
 */
export function showPad(game, moves, playable) {
  if (pad.dataset.prompt !== String(game.prompt_id)) showRefusal("");
  if (!game.board?.text.includes("_")) input.value = "";
  // A move answers the prompt that is on the screen.
  pad.dataset.prompt = String(game.prompt_id);
  for (const button of buttons) button.hidden = !moves.includes(button.dataset.move ?? "");
  form.hidden = !moves.includes("solve");
  find("#letters").hidden = !game.letters || game.status === "over";
  if (game.letters) fill(letters, game.letters, letterCase);
  for (const key of letters.querySelectorAll("button"))
    key.disabled = !playable.includes(key.value);
}

/** @param {boolean} isYours */
export function showTurn(isYours) {
  pad.classList.toggle("yours", isYours);
  document.title = isYours ? `${pad.dataset.turn} · ${pageTitle}` : pageTitle;
}

/** @param {string | undefined} reason */
export function showRefusal(reason) {
  write(refusal, reason);
}

/** @param {Letters} letters */
function letterCase({ alphabet, vowels, left }) {
  letters.style.setProperty("--count", String([...alphabet].length));
  return [...alphabet].map((letter) => {
    const key = element("button", vowels.includes(letter) ? "vowel" : "", letter);
    key.setAttribute("value", letter);
    key.onclick = () => play({ move: "call", letter });
    const item = element("li", "", key);
    if (!left.includes(letter)) item.setAttribute("aria-hidden", "true");
    return item;
  });
}

/** @param {Move} move */
async function play(move) {
  if (pad.ariaBusy) return;
  pad.ariaBusy = "true";
  showRefusal("");
  await send({ ...move, prompt_id: Number(pad.dataset.prompt) });
  pad.ariaBusy = null;
}

for (const button of buttons) {
  const move = button.dataset.move ?? "";
  button.onclick = () => {
    if (move === "resign" && !confirm(pad.dataset.sure)) return;
    // To solve without an answer is to buzz in.
    play({ move: move === "buzz" ? "solve" : move });
    if (move === "buzz") input.focus();
  };
}

form.onsubmit = (event) => {
  event.preventDefault();
  if (pad.ariaBusy) return;
  play({ move: "solve", answer: input.value });
  input.value = "";
  // In a seated game the next key is more likely a letter to call.
  if (!find("#letters").hidden) input.blur();
};

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isTyping = target instanceof HTMLInputElement;
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const letter = [...letters.querySelectorAll("button")].find(
    ({ value, disabled }) => !disabled && value === key.toUpperCase(),
  );
  const main = buttons.find(
    ({ dataset, hidden }) => !hidden && /spin|buzz/.test(`${dataset.move}`),
  );
  const isOnControl = target instanceof Element && target.matches("a, summary, button:enabled");
  if (letter) {
    letter.click();
  } else if (key === " " && main && !isOnControl) {
    event.preventDefault();
    main.click();
  } else if (key === "Enter" && !isOnControl) {
    event.preventDefault();
    input.focus();
  } else if (/^\p{L}$/u.test(key) && !letters.querySelector("button:enabled")) {
    input.focus();
  }
});
