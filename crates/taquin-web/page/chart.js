/** The plot of nodes against depth, in the page's colours and language. */

/** @import {DepthRow} from "./types.js" */
import { make, style } from "./dom.js";
import { say, sayMethod } from "./language.js";

/** Okabe and Ito's colours, which stay apart under colour blindness. Markers tell lines apart without any. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "var(--ink)", "#8c8c8c"];
const MARKERS = [..."●■▲◆▼✚★"];
const [HEIGHT, LEFT, TOP, BOTTOM] = [316, 76, 12, 268];

/** @param {number} index */
export const seriesColour = (index) => COLOURS[index % COLOURS.length];

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {HTMLElement} host @param {DepthRow[]} rows */
export function drawChart(host, rows) {
  const points = rows.flatMap(({ method, depth, expanded }) => (depth && expanded ? [{ method, depth, expanded }] : []));
  const width = host.clientWidth;
  const deepest = Math.max(4, ...points.map(({ depth }) => depth));
  const decades = Math.ceil(Math.log10(Math.max(10, ...points.map(({ expanded }) => expanded))));
  const x = (/** @type {number} */ depth) => LEFT + ((depth - 1.5) / (deepest - 1)) * (width - LEFT);
  const y = (/** @type {number} */ nodes) => BOTTOM - (Math.log10(nodes) / decades) * (BOTTOM - TOP);

  const svg = shape("svg", { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-labelledby": "plot-note", "text-anchor": "middle" });
  for (let n = 1; n <= 10 ** decades; n *= 10) {
    svg.append(shape("line", { x1: LEFT, x2: width, y1: y(n), y2: y(n) }));
    svg.append(say(shape("text", { x: LEFT - 6, y: y(n) + 4, "text-anchor": "end" }), "{n}", { n }));
  }
  for (let depth = 2; depth <= deepest; depth += 2 * Math.ceil(deepest / 24)) {
    svg.append(shape("text", { x: x(depth), y: BOTTOM + 18 }, `${depth}`));
  }
  svg.append(say(shape("text", { x: (LEFT + width) / 2, y: HEIGHT - 4 }), "plotAxis"));

  const legend = [...new Set(rows.map(({ method }) => method))].map((method, index) => {
    const line = points.filter((point) => point.method === method).map(({ depth, expanded }) => [x(depth), y(expanded)]);
    const marker = MARKERS[index % MARKERS.length];
    const markers = line.map(([x, y]) => shape("text", { x, y, class: "marker" }, marker));
    const series = svg.appendChild(shape("g", {}, shape("polyline", { points: line.join(" ") }), ...markers));
    const [algorithm, heuristic] = method.split(" ");
    const entry = make("li", {}, make("span", { className: "marker" }, marker), sayMethod(make("span"), algorithm, heuristic));
    for (const element of [series, entry]) style(element, { series: seriesColour(index) });
    return entry;
  });
  host.replaceChildren(svg, make("ul", { className: "legend" }, ...legend));
}
