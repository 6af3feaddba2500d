/** One node, and its heuristics tile by tile. */

/** @import {Moment} from "./moment.js" */
/** @import {Working} from "../types.js" */
import { Board } from "../board/board.js";
import { find, make } from "../dom.js";
import { search } from "../engine.js";
import { say } from "../language.js";
import { pair } from "../state.js";
import { Task } from "../task.js";

/** A large board has thousands of terms. */
const MOST_TERMS = 100;
const board = new Board(find("#node-board"));
const task = new Task();
let timer = 0;
let unfolded = "";

/** @param {Moment} moment @param {number} id */
export function inspect(moment, id) {
  const [{ g, h, f }, tiles] = [moment.nodes[id], moment.tiles(id)];
  say(find("#node-title"), "node", { id: `${id}`, look: { key: moment.look(id) } });
  find("#node-note").textContent = h === null ? `g = ${g}` : `g = ${g} · h = ${h} · f = ${f}`;
  board.show(moment.puzzle, tiles);
  board.annotate(new Map());
  find("#workings").replaceChildren();
  stopInspecting();
  const explain = () =>
    task.start(async (control) => {
      const workings = await search("explain", pair({ ...moment.puzzle, tiles }), control);
      find("#workings").replaceChildren(...workings.map(fold));
      annotate(workings.find(({ name }) => name === (unfolded || (moment.trace.report.heuristic ?? "manhattan"))));
    });
  // While the tree grows fast, no node stays long enough to be read.
  timer = setTimeout(explain, 100);
}

export function stopInspecting() {
  clearTimeout(timer);
  task.cancel();
}

/** @param {Working} working */
function fold(working) {
  const terms = working.terms.slice(0, MOST_TERMS).map(({ tiles, reason, value }) => {
    const list = tiles.slice(0, MOST_TERMS).join(" ") + (tiles.length > MOST_TERMS ? " …" : "");
    return say(make("p", { className: "note" }), "term", { tiles: list && `[${list}]`, reason, n: value });
  });
  const more = working.terms.length - terms.length;
  if (more) terms.push(say(make("p", { className: "note" }), "andMore", { n: more }));
  const summary = make("summary", {}, say(make("span"), working.name), make("b", {}, `${working.value}`));
  const details = make("details", { name: "working", open: working.name === unfolded }, summary, ...terms);
  summary.onclick = () => {
    unfolded = details.open ? "" : working.name;
    annotate(working);
  };
  return details;
}

/** Shows on the board what each tile adds, where the heuristic rates tiles singly. @param {Working} [working] */
function annotate(working) {
  const singly = working?.terms.filter(({ tiles }) => tiles.length === 1 || working.name === "misplaced") ?? [];
  board.annotate(new Map(singly.flatMap(({ tiles, value }) => tiles.map((tile) => [tile, value / tiles.length]))));
}
