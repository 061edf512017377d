// @ts-check
// Turns the wheel, and slows it to a stop with the chosen peg under the pointer.

import { fill, find } from "./dom.js";
import { PEGS_PER_SECTOR, drawFace } from "./sectors.js";

/** @import { Wheel } from "./types.js" */

/** A spin makes one whole turn for each of these, besides the part turn to its peg. */
const MS_PER_TURN = 1400;
const POINTER_SWING = 16;

const frame = find("#wheel");
const disc = find("#disc");
const pointer = find("#pointer");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Wheel | null} */
let shown = null;
/** In degrees, clockwise. */
let angle = 0;
/** @type {{ to: number } | null} */
let spin = null;

/**
 * Whether the wheel has been spun since it was last shown.
 * @param {Wheel} wheel
 */
export function isNewSpin(wheel) {
  return shown !== null && wheel.spins > shown.spins;
}

/**
 * Resolves when the wheel has stopped, or has been spun again.
 * @param {Wheel} wheel
 * @param {number} ms How long a spin that begins now should take.
 */
export async function showWheel(wheel, ms) {
  const isSpun = isNewSpin(wheel) || (wheel.spinning && !spin);
  shown = wheel;
  fill(disc, wheel.sectors, drawFace);

  const pegArc = 360 / (wheel.sectors.length * PEGS_PER_SECTOR);
  const to = -(wheel.pointer.sector * PEGS_PER_SECTOR + wheel.pointer.peg + 0.5) * pegArc;
  if (stillness.matches) {
    rest(to);
    // Without the motion, the result still waits for its announcement.
    frame.classList.toggle("veiled", wheel.spinning);
  } else if (isSpun && ms > 0) {
    await turn(to, ms, pegArc);
  } else if (spin?.to !== to) {
    rest(to);
  }
}

/** @param {number} to */
function rest(to) {
  spin = null;
  frame.classList.remove("spinning", "veiled");
  pose(to, 0);
}

/**
 * @param {number} to
 * @param {number} ms
 * @param {number} pegArc
 */
async function turn(to, ms, pegArc) {
  const thisSpin = (spin = { to });
  const [from, began] = [angle, performance.now()];
  const distance = modulo(to - from, 360) + 360 * Math.max(1, Math.floor(ms / MS_PER_TURN));
  frame.classList.add("spinning");
  while (spin === thisSpin) {
    const left = 1 - (performance.now() - began) / ms;
    if (left <= 0) return rest(to);
    const now = from + distance * (1 - left ** 2.6);
    // Each peg pushes the pointer aside as it arrives, and lets it fall as it passes.
    const push = Math.max(0, modulo(now / pegArc, 1) - 0.6) / 0.4;
    pose(now, -POINTER_SWING * push);
    await new Promise(requestAnimationFrame);
  }
}

/**
 * @param {number} discAngle
 * @param {number} pointerAngle
 */
function pose(discAngle, pointerAngle) {
  angle = modulo(discAngle, 360);
  disc.style.rotate = `${angle}deg`;
  pointer.style.rotate = `${pointerAngle}deg`;
}

/**
 * Never negative.
 * @param {number} value
 * @param {number} by
 */
function modulo(value, by) {
  return ((value % by) + by) % by;
}
