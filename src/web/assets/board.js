// The puzzle: its words at the largest size that fits, and its letters filling in place.

import { element, find, write } from "./dom.js";

/** @import { Board } from "./types.js" */

const BLANK = "_";
/** A longer word may be broken across lines. `pages/board.rs` has the same limit. */
const MAX_UNBROKEN = 15;
/** However many letters a move shows, the last begins to appear within this time. */
const REVEAL_MS = 700;
const MAX_STEP_MS = 220;
const MIN_FONT_PX = 6;
/** So that a short puzzle's letters are at most this share of the board's width. */
const MAX_FONT_SHARE = 1 / 10;

const frame = find("#board");
/** What stands there between games. */
const placeholder = { words: [...frame.children], label: frame.getAttribute("aria-label") ?? "" };

/** @type {Board | null} */
let shown = null;

/** @param {Board | null} board */
export function showBoard(board) {
  write(find("#category"), board?.category);
  write(find("#spoken"), board?.spoken);
  frame.setAttribute("aria-label", board?.spoken ?? placeholder.label);
  if (board && shown && outline(shown) === outline(board)) {
    reveal(board.text);
  } else {
    frame.replaceChildren(...(board?.text.split(" ").map(word) ?? placeholder.words));
    fit();
  }
  shown = board;
}

/**
 * What stays the same while one puzzle fills.
 * @param {Board} board
 */
function outline({ category, text }) {
  return `${category}\n${text.replace(/[^ ]/gu, BLANK)}`;
}

/** @param {string} text */
function word(text) {
  const cells = [...text].map((cell) => element("span", "", cell === BLANK ? "" : cell));
  return element("span", cells.length > MAX_UNBROKEN ? "word long" : "word", ...cells);
}

/** @param {string} text */
function reveal(text) {
  const letters = [...text.replaceAll(" ", "")].map((cell) => (cell === BLANK ? "" : cell));
  const cells = /** @type {HTMLElement[]} */ ([...frame.querySelectorAll(".word span")]);
  const changed = cells
    .map((cell, at) => ({ cell, letter: letters[at] }))
    .filter(({ cell, letter }) => cell.textContent !== letter);
  const step = Math.min(MAX_STEP_MS, REVEAL_MS / changed.length);
  changed.forEach(({ cell, letter }, nth) => {
    cell.textContent = letter;
    cell.style.setProperty("--delay", `${nth * step}ms`);
    cell.classList.toggle("fresh", letter !== "");
  });
}

/** A binary search for the font size. */
function fit() {
  let [fits, tooLarge] = [MIN_FONT_PX, frame.clientWidth * MAX_FONT_SHARE];
  while (tooLarge - fits > 0.5) {
    const size = (fits + tooLarge) / 2;
    frame.style.fontSize = `${size}px`;
    const overflows =
      frame.scrollWidth > frame.clientWidth || frame.scrollHeight > frame.clientHeight;
    [fits, tooLarge] = overflows ? [fits, size] : [size, tooLarge];
  }
  frame.style.fontSize = `${fits}px`;
}

new ResizeObserver(fit).observe(frame);
