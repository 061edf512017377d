// @ts-check
// Draws the wheel's face. Angles are in degrees, clockwise from the top.

import { painted, shape } from "./dom.js";

/** @import { Sector, Span } from "./types.js" */

export const PEGS_PER_SECTOR = 3;

const RADIUS = 100;
const PEG_RADIUS = 97.6;
/** Labels run inwards between these radii. */
const LABEL_FROM = 94;
const LABEL_TO = 27;
const LARGEST_LETTER = 17;
/** As shares of a letter's size. */
const LETTER_WIDTH = 1.04;
const LETTER_HEIGHT = 0.88;
const SPACE_HEIGHT = 0.35;
const CURRENCY_SIZE = 0.66;

/** @param {Sector[]} sectors */
export function drawFace(sectors) {
  const arc = 360 / sectors.length;
  const pegArc = arc / PEGS_PER_SECTOR;
  const slices = sectors.flatMap((sector, nth) => {
    const middle = (nth + 0.5) * arc;
    if (!sector.edges) return [slice(sector, middle, arc)];
    const edges = [middle - pegArc, middle + pegArc].map((at) =>
      slice(sector.edges ?? sector, at, pegArc),
    );
    return [...edges, slice(sector, middle, pegArc)];
  });
  const pegs = Array.from({ length: sectors.length * PEGS_PER_SECTOR }, (_, nth) =>
    shape("circle", {
      class: "peg",
      cy: -PEG_RADIUS,
      r: 0.95,
      transform: `rotate(${nth * pegArc})`,
    }),
  );
  return [...slices, ...pegs];
}

/**
 * @param {Span} span
 * @param {number} middle
 * @param {number} arc
 */
function slice(span, middle, arc) {
  const half = (arc / 360) * Math.PI;
  const [x, y] = [RADIUS * Math.sin(half), -RADIUS * Math.cos(half)];
  // Two arcs, since one cannot make the whole circle of a wheel with one sector.
  const rim = `A${RADIUS} ${RADIUS} 0 0 1`;
  const outline = shape("path", { d: `M0 0L${-x} ${y}${rim} 0 ${-RADIUS}${rim} ${x} ${y}Z` });
  const attributes = { class: "sector", transform: `rotate(${middle})` };
  return painted(shape("g", attributes, outline, ...label(span.text, half * 2)), span);
}

/**
 * Upright letters, one under another, as large as will fit.
 * @param {string} text
 * @param {number} radians
 */
function label(text, radians) {
  // A separator on a line of its own would read as a speck.
  const letters = [...text.replace(/(?<=\d)\D(?=\d{3})/g, "")];
  let scale = 1;
  while (stack(letters, radians, scale).end < LABEL_TO) scale *= 0.96;
  return stack(letters, radians, scale).rows.map(({ letter, y, size }) =>
    shape("text", { y: y.toFixed(2), "font-size": size.toFixed(2) }, letter),
  );
}

/**
 * @param {string[]} letters
 * @param {number} radians
 * @param {number} scale
 */
function stack(letters, radians, scale) {
  let end = LABEL_FROM;
  const rows = letters.map((letter, nth) => {
    const room = (end * radians) / (LETTER_WIDTH + LETTER_HEIGHT * radians);
    const isCurrency = nth === 0 && /\p{Sc}/u.test(letter);
    const largest = (LARGEST_LETTER * (end + RADIUS)) / (2 * RADIUS);
    const size = Math.min(room, largest) * scale * (isCurrency ? CURRENCY_SIZE : 1);
    end -= size * (letter === " " ? SPACE_HEIGHT : LETTER_HEIGHT);
    // A currency sign hangs below its line.
    return { letter, y: -end - (isCurrency ? size / 8 : 0), size };
  });
  return { rows, end };
}
