/** A race of methods on this board, and a plot of them over many. */

/** @import {Comparison, Run} from "../types.js" */
import { drawChart, seriesColour } from "../chart.js";
import { button, field, find, make, save, style } from "../dom.js";
import { catalog, search } from "../engine.js";
import { say, sayMethod } from "../language.js";
import { changeSettings, problem, state } from "../state.js";
import { Task } from "../task.js";
import { sayTime } from "./solve.js";

/** A method is an algorithm, or a heuristic that stands for A* with it. */
const USUAL_METHODS = "bfs,dfs,hill-climb,zero,blank,misplaced,manhattan";
const { algorithm: algorithms, heuristic: heuristics } = catalog.choices;
const [racing, plotting] = ["race", "plot"].map((name) => new Task({ run: button(`${name}-run`), stop: button(`${name}-stop`) }));

const chosen = () => (state.settings.methods || USUAL_METHODS).split(",");
const nameOf = (/** @type {HTMLElement} */ element, /** @type {string} */ method) =>
  heuristics.includes(method) ? sayMethod(element, "astar", method) : sayMethod(element, method);

const boxes = [...algorithms.filter((name) => name !== "astar"), ...heuristics].map((value) => {
  const box = make("input", { type: "checkbox", value });
  box.onchange = () => changeSettings({ methods: `${boxes.filter((each) => each.checked).map((each) => each.value)}` });
  find("#methods").append(make("label", {}, box, nameOf(make("span"), value)));
  return box;
});

export function show() {
  for (const box of boxes) box.checked = chosen().includes(box.value);
  for (const name of ["boards", "deepest"]) field(name).value = state.settings[name] ?? "";
  clearPlot();
  race();
}

export function hide() {
  racing.cancel();
  plotting.cancel();
}

function race() {
  const lanes = chosen().map(makeLane);
  find("#lanes").replaceChildren(...lanes.map(({ row }) => row));
  find("#race-note").hidden = true;
  offer("race");
  /** @param {Run[]} ended @param {number} [expanded] By the method that is running. */
  const showLanes = (ended, expanded) => {
    find("#race-note").hidden = true;
    const most = Math.max(10, expanded ?? 0, ...ended.map((run) => run.expanded));
    ended.forEach((run, index) => lanes[index].finish(run, most));
    if (expanded) lanes[ended.length]?.advance(expanded, most);
  };
  racing.start(async (control) => {
    control.onNews = ({ ended, expanded }) => (ended ? showLanes(ended, expanded) : (find("#race-note").hidden = false));
    const comparison = await search("race", problem({ methods: `${chosen()}` }), control);
    showLanes(comparison.rows);
    offer("race", comparison);
  });
}

/** @param {string} method @param {number} index */
function makeLane(method, index) {
  const [bar, count, moves, generated, frontier, time] = [make("i"), make("span"), make("td"), make("td"), make("td"), make("td")];
  const lane = make("td", { className: "lane" }, bar, count);
  const row = make("tr", {}, nameOf(make("th", { scope: "row" }), method), lane, moves, generated, frontier, time);
  style(row, { series: seriesColour(index) });
  /** @param {number} n @param {number} most */
  const advance = (n, most) => {
    style(bar, { share: Math.log1p(n) / Math.log1p(most) });
    say(count, "{n}", { n });
  };
  /** @param {Run} run @param {number} most */
  const finish = (run, most) => {
    advance(run.expanded, most);
    row.classList.toggle("unsolved", run.length === null);
    say(moves, run.length === null ? `limit-${run.limit}` : run.shortest ? "isShortest" : "{n}", { n: run.length ?? 0 });
    say(generated, "{n}", { n: run.generated });
    say(frontier, "{n}", { n: run.max_frontier });
    sayTime(time, run.seconds);
  };
  return { row, advance, finish };
}

function clearPlot() {
  say(find("#plot-note"), "plotHelp");
  find("#chart").replaceChildren();
  offer("plot");
}

find("#plot-form").onsubmit = (event) => {
  event.preventDefault();
  const [boards, deepest] = [field("boards").value, field("deepest").value];
  if (boards !== (state.settings.boards ?? "") || deepest !== (state.settings.deepest ?? "")) changeSettings({ boards, deepest });
  clearPlot();
  plotting.start(async (control) => {
    control.onNews = ({ ended }) => say(find("#plot-note"), "plotting", { n: (ended?.length ?? 0) + 1, all: chosen().length });
    const comparison = await search("plot", problem({ methods: `${chosen()}` }), control);
    say(find("#plot-note"), "plotted", { n: comparison.rows.reduce((sum, row) => sum + row.stopped, 0) });
    drawChart(find("#chart"), comparison.rows);
    offer("plot", comparison);
  }, clearPlot);
};

/** Lets the buttons save a comparison, or disables them. @param {string} name @param {Comparison<unknown>} [comparison] */
function offer(name, comparison) {
  for (const format of /** @type {const} */ (["csv", "svg"])) {
    const text = comparison?.[format];
    Object.assign(button(`${name}-${format}`), { disabled: !text, onclick: () => save(`${name}.${format}`, text ?? "") });
  }
}

button("race-run").onclick = race;
