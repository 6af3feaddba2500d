/** Paints a tree: as cards when they can be read, and as marks when they cannot. */

/** @import {Look, Moment} from "./moment.js" */
/** @import {Puzzle} from "../types.js" */
import { find } from "../dom.js";

/**
 * Where things fall on the canvas. `x` and `y` give the middle of a card's top.
 * @typedef {{moment: Moment, card: Card, scale: number, width: number, height: number, selected: number,
 *   x(id: number): number, y(id: number): number, colours: ReturnType<typeof readColours>}} Scene
 * @typedef {ReturnType<typeof measureCard>} Card
 */

const CELL = 17;
/** Below this scale, numbers cannot be read. */
export const READABLE = 0.42;
/** From the bottom layer up. The outlines differ, and not only their colours. */
const OUTLINES = { dropped: [1.5, 2.5], frontier: [5, 3], closed: [], solution: [] };
const LOOKS = /** @type {Look[]} */ (Object.keys(OUTLINES));

/** @param {Puzzle} puzzle */
export function measureCard({ width, height }) {
  const hasBoard = width * height <= 64;
  const [wide, board] = [Math.max(hasBoard ? CELL * width + 12 : 96, 63), hasBoard ? CELL * height + 4 : 18];
  return { hasBoard, board, width: wide, height: board + 34, across: wide + 18, down: board + 60 };
}

export function readColours() {
  const { color: ink, backgroundColor: paper } = getComputedStyle(find("#canvas"));
  const looks = LOOKS.map((look) => {
    const { borderTopColor, backgroundColor } = getComputedStyle(find(`[data-look=${look}]`));
    return [look, { line: borderTopColor, fill: backgroundColor }];
  });
  return { ink, paper, .../** @type {Record<Look, {line: string, fill: string}>} */ (Object.fromEntries(looks)) };
}

/** @param {CanvasRenderingContext2D} context @param {Scene} scene */
export function draw(context, scene) {
  const { moment, card, scale, colours, x, y } = scene;
  const isReadable = scale >= READABLE;
  const [wide, high] = [card.width * scale, card.height * scale].map((side) => Math.max(side, 3));
  /** @type {Record<Look, number[]>} */
  const visible = { dropped: [], frontier: [], closed: [], solution: [] };
  const [edges, path] = [new Path2D(), new Path2D()];
  // Far out, many nodes fall on one spot. One of each look is enough.
  const spots = new Set();
  for (let id = moment.first; id < moment.end; id++) {
    const { parent, g } = moment.nodes[id];
    const [x1, y1, x0, y0] = [x(id), y(id), x(parent ?? id), y(parent ?? id) + high];
    if (y1 < -high || y0 - high > scene.height || Math.max(x0, x1) < -wide || Math.min(x0, x1) > scene.width + wide) continue;
    const look = moment.look(id);
    const spot = (g * 4 + LOOKS.indexOf(look)) * 4096 + Math.round((x1 - x(moment.first)) / 3);
    if (wide <= 3 && spots.size === spots.add(spot).size) continue;
    if (x1 > -wide && x1 < scene.width + wide) visible[look].push(id);
    if (parent === null) continue;
    const line = look === "solution" ? path : edges;
    line.moveTo(x0, y0);
    if (isReadable) line.bezierCurveTo(x0, (y0 + y1) / 2, x1, (y0 + y1) / 2, x1, y1);
    else line.lineTo(x1, y1);
  }
  Object.assign(context, { strokeStyle: colours.dropped.line, lineWidth: 1, globalAlpha: isReadable ? 1 : 0.55 }).stroke(edges);
  Object.assign(context, { strokeStyle: colours.solution.line, lineWidth: 2.5, globalAlpha: 1 }).stroke(path);
  if (moment.has(scene.selected)) {
    Object.assign(context, { strokeStyle: colours.ink, lineWidth: 1.5 }).beginPath();
    context.roundRect(x(scene.selected) - wide / 2 - 5, y(scene.selected) - 5, wide + 10, high + 10, 10 * scale);
    context.stroke();
  }
  for (const look of LOOKS) {
    for (const id of visible[look]) {
      if (isReadable) drawCard(context, scene, id, look);
      else drawMark(context, colours[look], look, x(id), y(id), wide, high);
    }
  }
}

/**
 * A solution's node is large, a closed one full, a waiting one hollow, and a dropped one a dash.
 * @param {CanvasRenderingContext2D} context @param {{line: string, fill: string}} colour @param {Look} look
 * @param {number} x @param {number} y @param {number} wide @param {number} high
 */
function drawMark(context, colour, look, x, y, wide, high) {
  const grow = look === "solution" ? 2 : 0;
  const [left, top, width, height] = [x - wide / 2 - grow, y - grow, wide + 2 * grow, high + 2 * grow].map(Math.round);
  context.fillStyle = colour.line;
  context.fillRect(left, top, width, look === "dropped" ? 1 : height);
  if (look !== "frontier") return;
  context.fillStyle = colour.fill;
  context.fillRect(left + 1, top + 1, width - 2, height - 2);
}

/** @param {CanvasRenderingContext2D} context @param {Scene} scene @param {number} id @param {Look} look */
function drawCard(context, { moment, card, scale, colours, x, y }, id, look) {
  const [{ g, h, f, way, taken, expansion }, { line, fill }, half] = [moment.nodes[id], colours[look], card.width / 2];
  context.save();
  context.transform(scale, 0, 0, scale, x(id), y(id));
  Object.assign(context, { fillStyle: fill, strokeStyle: line, lineWidth: look === "solution" ? 3 : 1.2 }).beginPath();
  context.setLineDash(OUTLINES[look]);
  context.roundRect(-half, 0, card.width, card.height, 6);
  context.fill();
  if (look === "dropped") {
    context.moveTo(-half, card.height);
    context.lineTo(half, 0);
  }
  context.stroke();

  Object.assign(context, { fillStyle: look === "dropped" ? line : colours.ink, textAlign: "center", font: "14px sans-serif" });
  const { width } = moment.puzzle;
  if (!card.hasBoard) context.fillText(way ?? "", 0, 16);
  (card.hasBoard ? moment.tiles(id) : []).forEach((tile, cell) => {
    const [left, top] = [CELL * ((cell % width) - (width - 1) / 2), CELL * Math.floor(cell / width) + 18];
    context.fillText(tile ? `${tile}` : "·", left, top, CELL - 2);
  });
  context.font = "10.5px sans-serif";
  context.fillText(h === null ? `g=${g}` : `g=${g} h=${h}`, 0, card.board + 28, card.width - 6);
  context.font = "bold 10.5px sans-serif";
  context.fillText(f === null ? `n${id}` : `n${id} f=${f}`, 0, card.board + 15, card.width - 6);
  if (expansion !== null && (taken ?? Infinity) <= moment.step) {
    const pill = 10 + 6 * `${expansion}`.length;
    Object.assign(context, { fillStyle: line }).beginPath();
    context.roundRect(-half - 5, -9, pill, 14, 7);
    context.fill();
    Object.assign(context, { fillStyle: colours.paper }).fillText(`${expansion}`, -half - 5 + pill / 2, 2);
  }
  context.restore();
}
