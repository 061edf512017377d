// Turns the wheel, and slows it to a stop with the chosen peg at the pointer.

import { fill, find, painted, write } from "./dom.js";
import { drawFace, PEGS_PER_SECTOR } from "./sectors.js";

/** @import { Span, Wheel } from "./types.js" */

/** A spin makes one whole turn for each of these, besides the part turn to its peg. */
const MS_PER_TURN = 1400;
const POINTER_SWING = 14;

const frame = find("#wheel");
const disc = find("#disc");
const pointer = find("#pointer");
const landing = find("#landing");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** In degrees, clockwise. */
let angle = 0;
/** @type {{ id: string, stopped: Promise<void> } | null} */
let running = null;

/**
 * Shows the wheel where it has stopped.
 * @param {Wheel} wheel
 */
export function restWheel(wheel) {
  enter(wheel, "");
  pose(target(wheel), 0);
  const sector = wheel.sectors[wheel.pointer.sector];
  if (wheel.landed) showLanding(wheel.pointer.peg === 1 ? sector : (sector.edges ?? sector));
}

/**
 * Shows a spin that has not ended, without motion and without its result.
 * @param {Wheel} wheel
 */
export function holdWheel(wheel) {
  enter(wheel, "undecided");
}

/**
 * Resolves when the wheel has stopped, or has been shown in some other way.
 * @param {Wheel} wheel
 * @param {number} ms
 */
export async function spinWheel(wheel, ms) {
  if (running?.id === spinId(wheel)) return running.stopped;
  if (reducedMotion.matches) return wheel.spinning ? holdWheel(wheel) : restWheel(wheel);
  enter(wheel, "spinning");
  const spin = { id: spinId(wheel), stopped: Promise.resolve() };
  running = spin;
  spin.stopped = turn(wheel, ms, () => running === spin);
  return spin.stopped;
}

/**
 * Whether this very spin is still being shown.
 * @param {Wheel} wheel
 */
export function isTurning(wheel) {
  return running?.id === spinId(wheel);
}

/**
 * A new game or round changes the wheel without a spin.
 * @param {Wheel} wheel
 */
function spinId({ spins, pointer, sectors }) {
  return JSON.stringify([spins, pointer, sectors]);
}

/**
 * @param {Wheel} wheel
 * @param {"" | "spinning" | "undecided"} state
 */
function enter(wheel, state) {
  running = null;
  frame.className = state;
  fill(disc, wheel.sectors, drawFace);
  showLanding({ text: "" });
}

/**
 * @param {Wheel} wheel
 * @param {number} ms
 * @param {() => boolean} isWanted
 */
async function turn(wheel, ms, isWanted) {
  const [from, began] = [angle, performance.now()];
  const turns = Math.max(1, Math.floor(ms / MS_PER_TURN));
  const distance = modulo(target(wheel) - from, 360) + 360 * turns;
  while (isWanted()) {
    const left = 1 - (performance.now() - began) / Math.max(ms, 1);
    if (left <= 0) return restWheel(wheel);
    const now = from + distance * (1 - left ** 2.6);
    // Each peg pushes the pointer aside as it arrives, and lets it go as it passes.
    const push = Math.max(0, modulo(now / pegArc(wheel), 1) - 0.6) / 0.4;
    pose(now, -POINTER_SWING * push);
    await new Promise(requestAnimationFrame);
  }
}

/** @param {Span} span */
function showLanding(span) {
  write(landing, span.text);
  painted(landing, span);
  // A label of several words takes two lines.
  const lines = span.text.includes(" ") ? 1.6 : 1;
  landing.style.setProperty("--length", String(Math.max(span.text.length / lines, 1)));
}

/** @param {Wheel} wheel */
function pegArc(wheel) {
  return 360 / (wheel.sectors.length * PEGS_PER_SECTOR);
}

/** @param {Wheel} wheel */
function target(wheel) {
  return -(wheel.pointer.sector * PEGS_PER_SECTOR + wheel.pointer.peg + 0.5) * pegArc(wheel);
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
