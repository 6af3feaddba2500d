/** A search with live counts, and the replay of its solution. */

/** @import {Report} from "../types.js" */
import { Board } from "../board/board.js";
import { Replay } from "../board/cells.js";
import { button, find, make, save, style, wantsStillness } from "../dom.js";
import { search } from "../engine.js";
import { say, sayMethod } from "../language.js";
import { problem, state } from "../state.js";
import { Task } from "../task.js";
import { Transport } from "../transport.js";

/** The list shows one page of moves, since a solution may have millions. */
const PAGE = 64;
const board = new Board(find("#solve-board"));
const task = new Task({ run: button("solve-run"), stop: button("solve-stop") });
const transport = new Transport(find("#solve-transport"), showPosition);
const chips = Array.from({ length: PAGE }, () => find("#moves").appendChild(make("button")));
/** @type {Replay} */ let replay;

export function show() {
  loadMoves("");
  showVerdict("…", "searching");
  showCounts({ expanded: 0 });
  const started = performance.now();
  task.start(async (control) => {
    control.onNews = ({ expanded, table }) => {
      showVerdict("…", table === null ? "searching" : "building", { n: Math.round(100 * (table ?? 0)) });
      showCounts({ expanded, seconds: (performance.now() - started) / 1000 });
    };
    showReport(await search("solve", problem(), control));
  }, () => showVerdict("—", ""));
}

export function hide() {
  task.cancel();
  transport.pause();
}

/** @param {Report} report */
function showReport(report) {
  if (report.length === null) {
    showVerdict("noSolution", "stopped", { why: { key: `limit-${report.limit}` } });
  } else {
    say(find("#length"), "moveCount", { n: report.length });
    say(find("#verdict"), report.optimal ? "shortest" : "unproven", { n: report.lower_bound ?? 0 });
  }
  showCounts(report);
  loadMoves(report.moves ?? report.walk ?? "");
  if (report.length && !wantsStillness()) transport.play();
}

/** @param {string} figure @param {string} note */
function showVerdict(figure, note, values = {}) {
  say(find("#length"), figure);
  say(find("#verdict"), note, values);
}

/** @param {Partial<Report>} report */
function showCounts({ algorithm, heuristic, expanded, generated, max_frontier, seconds, seed }) {
  const rows = Object.entries({
    method: algorithm && sayMethod(make("dd"), algorithm, heuristic),
    expanded: count(expanded),
    generated: count(generated),
    max_frontier: count(max_frontier),
    seconds: seconds !== undefined && sayTime(make("dd"), seconds),
    seed: seed !== undefined && make("dd", {}, `${seed}`),
  });
  find("#counts").replaceChildren(...rows.flatMap(([name, value]) => (value ? [say(make("dt"), name), value] : [])));
}

const count = (/** @type {number | undefined} */ n) => n !== undefined && say(make("dd"), "{n}", { n });

/** @param {HTMLElement} element @param {number} seconds */
export function sayTime(element, seconds) {
  const n = Number((seconds < 1 ? 1000 * seconds : seconds).toPrecision(3));
  return say(element, seconds < 1 ? "{n} ms" : "{n} s", { n });
}

/** @param {string} moves */
function loadMoves(moves) {
  replay = new Replay(state.puzzle.tiles, state.puzzle.width, moves);
  find("#moves-card").hidden = moves === "";
  transport.load(moves.length);
}

/** @param {number} position */
function showPosition(position) {
  style(board.host, { slide: `${transport.speed > 30 ? 0 : Math.min(220, 800 / transport.speed)}ms` });
  board.show(state.puzzle, replay.seek(position));
  const first = Math.floor(Math.max(0, position - 1) / PAGE) * PAGE;
  chips.forEach((chip, index) => {
    const number = first + index + 1;
    chip.hidden = number > replay.moves.length;
    chip.textContent = replay.moves.charAt(number - 1);
    chip.classList.toggle("done", number <= position);
    chip.ariaCurrent = String(number === position);
    chip.onclick = () => transport.jump(number);
  });
}

button("solve-run").onclick = show;
button("save-moves").onclick = () => save("moves.txt", `${replay.moves}\n`);
