// @ts-check
// The puzzle wall, whose tiles light up and fill in place.

import { element, find, write } from "./dom.js";

/** @import { Board } from "./types.js" */

const BLANK = "_";
const GAP = " ";
/** However many tiles a move fills, the last begins to turn within this time. */
const SWEEP_MS = 700;
const LONGEST_STEP_MS = 220;

const wall = find("#wall");

/** @type {Board | null} */
let shown = null;

/** @param {Board | null} board */
export function showWall(board) {
  find("#poster").hidden = Boolean(board);
  wall.hidden = !board;
  write(find("#category"), board?.category);
  write(find("#board"), board?.spoken);
  if (board) {
    wall.setAttribute("aria-label", board.spoken);
    if (shown && outline(shown) === outline(board)) reveal(board.rows);
    else wall.replaceChildren(...board.rows.map(row));
  }
  shown = board;
}

/**
 * What stays the same while one puzzle fills.
 * @param {Board} board
 */
function outline({ category, rows }) {
  return [category, ...rows.map((row) => row.replace(/[^ ]/gu, BLANK))].join("\n");
}

/** @param {string} cells */
function row(cells) {
  const tiles = [...cells].map((cell) => element("span", cell === GAP ? "" : "tile", face(cell)));
  return element("div", "", ...tiles);
}

/** @param {string} cell */
function face(cell) {
  return cell === BLANK || cell === GAP ? "" : cell;
}

/** @param {string[]} rows */
function reveal(rows) {
  const faces = [...rows.join("")].map(face);
  const tiles = [...wall.querySelectorAll("span")].map((tile, at) => ({ tile, text: faces[at] }));
  const changed = tiles.filter(({ tile, text }) => tile.textContent !== text);
  const step = Math.min(LONGEST_STEP_MS, SWEEP_MS / changed.length);
  changed.forEach(({ tile, text }, nth) => {
    tile.textContent = text;
    tile.style.setProperty("--wait", `${nth * step}ms`);
    tile.classList.toggle("fresh", text !== "");
  });
}
