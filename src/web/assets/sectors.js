// Draws the wheel's face. Angles are in degrees, clockwise from the pointer on the right.

import { painted, shape } from "./dom.js";

/** @import { Sector, Span } from "./types.js" */

export const PEGS_PER_SECTOR = 3;

const FACE_RADIUS = 92;
const RIM_RADIUS = 97;
/** A sector whose outer pegs differ shows them from this radius outwards. */
const EDGES_RADIUS = 82;
/** Labels lie along a spoke, between these radii. */
const LABEL_START = 31;
const LABEL_END = 86;
const MAX_FONT_SIZE = 10.5;

/** @param {Sector[]} sectors */
export function drawFace(sectors) {
  const arc = 360 / sectors.length;
  const pegArc = arc / PEGS_PER_SECTOR;
  const wedges = sectors.flatMap((sector, nth) => {
    const middle = (nth + 0.5) * arc;
    const { edges } = sector;
    const text = label(sector.text, arc, edges ? EDGES_RADIUS - 2 : LABEL_END);
    const whole = group(sector, middle, outline(arc, 0), text);
    if (!edges) return [whole];
    const edge = (/** @type {number} */ at) =>
      group(edges, at, outline(pegArc, EDGES_RADIUS), shape("title", {}, edges.text));
    return [whole, edge(middle - pegArc), edge(middle + pegArc)];
  });
  return [...wedges, scale(sectors.length * PEGS_PER_SECTOR)];
}

/**
 * @param {Span} span
 * @param {number} angle
 * @param {SVGElement[]} parts
 */
function group(span, angle, ...parts) {
  return painted(shape("g", { class: "sector", transform: `rotate(${angle})` }, ...parts), span);
}

/**
 * A wedge that is centred on the pointer.
 * @param {number} arc
 * @param {number} innerRadius
 */
function outline(arc, innerRadius) {
  // Two arcs, since one cannot make the whole circle of a wheel with one sector.
  const rim = [0, arc / 2].map(
    (angle) => `A${FACE_RADIUS} ${FACE_RADIUS} 0 0 1 ${point(FACE_RADIUS, angle)}`,
  );
  const start = `M${point(innerRadius, -arc / 2)}L${point(FACE_RADIUS, -arc / 2)}`;
  return shape("path", { d: `${start}${rim.join("")}L${point(innerRadius, arc / 2)}Z` });
}

/**
 * One line of text, as large as the wedge's length and its width at the text's inner end allow.
 * @param {string} text
 * @param {number} arc
 * @param {number} end
 */
function label(text, arc, end) {
  const [width, radians] = [widthOf(text), (arc * Math.PI) / 180];
  const size = Math.min(
    MAX_FONT_SIZE,
    (end - LABEL_START) / width,
    (end * radians) / (0.85 + width * radians),
  );
  return shape("text", { x: end, "font-size": size.toFixed(2) }, text);
}

/**
 * In ems of the viewer's font, since serif fonts differ by a fifth.
 * @param {string} text
 */
function widthOf(text) {
  const ruler = document.createElement("canvas").getContext("2d");
  if (!ruler) return text.length;
  ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width / 100;
}

/**
 * The rim, with a tick between each peg and the next.
 * @param {number} pegs
 */
function scale(pegs) {
  const ticks = Array.from({ length: pegs }, (_, nth) => {
    const angle = (nth * 360) / pegs;
    return `M${point(FACE_RADIUS, angle)}L${point(RIM_RADIUS, angle)}`;
  });
  const circles = [FACE_RADIUS, RIM_RADIUS].map((r) => shape("circle", { r }));
  return shape("g", { class: "scale" }, shape("path", { d: ticks.join("") }), ...circles);
}

/**
 * @param {number} radius
 * @param {number} angle
 */
function point(radius, angle) {
  const radians = (angle * Math.PI) / 180;
  return `${(radius * Math.cos(radians)).toFixed(2)} ${(radius * Math.sin(radians)).toFixed(2)}`;
}
