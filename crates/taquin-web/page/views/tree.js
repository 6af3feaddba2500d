/** The search tree, growing a step at a time, with its open list. */

/** @import {Trace} from "../types.js" */
import { button, find, make, save } from "../dom.js";
import { layout, search } from "../engine.js";
import { say, sayMethod } from "../language.js";
import { changes, problem, state } from "../state.js";
import { Task } from "../task.js";
import { Transport } from "../transport.js";
import { listen } from "../tree/gestures.js";
import { inspect, stopInspecting } from "../tree/inspector.js";
import { Moment } from "../tree/moment.js";
import { Viewport } from "../tree/viewport.js";

const MOST_LISTED = 50;
const [tracing, arranging, saving] = [new Task(), new Task(), new Task({ run: button("save-tree") })];
const viewport = new Viewport(find("#canvas", HTMLCanvasElement));
const transport = new Transport(find("#tree-transport"), catchUp);
/** @type {Trace | undefined} */ let trace;
let isArranging = false;

export function show() {
  say(find("#tree-title"), "tree");
  say(find("#tree-note"), "searching");
  find("#tree .stack").hidden = true;
  transport.load();
  tracing.start(async (control) => {
    trace = await search("trace", problem(), control);
    const { algorithm, heuristic, length, expanded, limit } = trace.report;
    const values = { n: length ?? 0, expanded, nodes: trace.nodes.length, why: { key: `limit-${limit}` } };
    sayMethod(find("#tree-title"), algorithm, heuristic);
    say(find("#tree-note"), length === null ? "treeStopped" : "treeSolved", values);
    transport.load(trace.steps.length, trace.steps.length, 60);
  }, () => say(find("#tree-note"), "—"));
}

export function hide() {
  for (const task of [tracing, arranging, saving]) task.cancel();
  [trace, isArranging] = [undefined, false];
  transport.pause();
  stopInspecting();
  viewport.clear();
}

/** Lays out one moment at a time, and skips those that went by meanwhile. */
function catchUp() {
  if (isArranging) return;
  arranging.start(async (control) => {
    isArranging = true;
    while (trace?.nodes.length && viewport.moment?.step !== transport.position) {
      const moment = new Moment(state.puzzle, trace, transport.position);
      viewport.show(moment, await layout(moment.parents(), control));
      showOpenList(moment);
      select(moment.isLast ? moment.first : moment.current);
      await new Promise(requestAnimationFrame);
      if (control.signal?.aborted) return;
    }
    isArranging = false;
  });
}

/** @param {Moment} moment */
function showOpenList(moment) {
  find("#tree .stack").hidden = false;
  const [open, bound] = [moment.open(), moment.trace.bounds[moment.round]];
  say(find("#open-title"), bound === undefined ? "openList" : "openRound", { n: open.length, bound });
  const rows = open.slice(0, MOST_LISTED).map((id) => {
    const { f, g, h } = moment.nodes[id];
    const cells = h === null ? [`n${id}`, `g=${g}`] : [`n${id}`, `f=${f}`, `g=${g}`, `h=${h}`];
    return make("button", { onclick: () => select(id, true) }, ...cells.map((text) => make("span", {}, `${text} `)));
  });
  const more = open.length > MOST_LISTED ? [say(make("p", { className: "note" }), "andMore", { n: open.length - MOST_LISTED })] : [];
  find("#open").replaceChildren(...rows, ...more);
}

/** @param {number} id */
function select(id, reveal = false) {
  if (!viewport.moment) return;
  viewport.selected = id;
  if (reveal) viewport.centre(id);
  viewport.redraw();
  inspect(viewport.moment, id);
}

listen(viewport, select);
changes.addEventListener("theme", () => viewport.refresh());
for (const [id, factor] of Object.entries({ "zoom-in": 1.6, "zoom-out": 1 / 1.6 })) {
  button(id).onclick = () => {
    viewport.follows = false;
    viewport.zoom(factor);
  };
}
button("fit").onclick = () => {
  viewport.follows = true;
  viewport.fit();
};
button("save-tree").onclick = () =>
  saving.start(async (control) => {
    const { moment } = viewport;
    if (!moment) return;
    // The same search, cut at the step on show.
    const expansions = moment.trace.steps.slice(0, moment.step).filter((id) => moment.nodes[id].expansion).length;
    const cut = moment.isLast ? {} : { "node-limit": `${Math.max(1, expansions)}` };
    save("tree.svg", (await search("draw", problem({ ...cut, seed: `${moment.trace.report.seed ?? ""}` }), control)).svg);
  });
