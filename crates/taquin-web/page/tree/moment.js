/** A traced search as it stood after some step. */

/** @import {Puzzle, Trace} from "../types.js" */
import { Replay } from "../board/cells.js";

/** @typedef {"solution" | "closed" | "frontier" | "dropped"} Look */

export class Moment {
  /** @type {Map<number, number[]>} */ #boards = new Map();

  /** @param {Puzzle} puzzle @param {Trace} trace @param {number} step */
  constructor(puzzle, trace, step) {
    this.puzzle = puzzle;
    this.trace = trace;
    this.step = step;
    this.nodes = trace.nodes;
    this.isLast = step === trace.steps.length;
    /** The node whose turn it was. */
    this.current = trace.steps[step - 1] ?? 0;
    this.round = trace.nodes[this.current].round;
    /** The nodes in the tree are those from `first` up to `end`: the ones that this round has made so far. */
    this.first = trace.nodes.findIndex((node) => node.round === this.round);
    this.end = trace.nodes.findLastIndex((node) => node.made <= step) + 1;
  }

  /** @param {number} id */
  has(id) {
    return id >= this.first && id < this.end;
  }

  /** @param {number} id @returns {Look} */
  look(id) {
    return this.isLast && this.nodes[id].solution ? "solution" : this.#fate(id);
  }

  /** @param {number} id */
  #fate(id) {
    const { taken, dropped } = this.nodes[id];
    return (taken ?? Infinity) <= this.step ? "closed" : (dropped ?? Infinity) <= this.step ? "dropped" : "frontier";
  }

  /** The waiting nodes, the next first. */
  open() {
    return this.trace.priority.filter((id) => this.has(id) && this.#fate(id) === "frontier");
  }

  /** The forest for a layout, numbered from `first`. */
  parents() {
    return this.nodes.slice(this.first, this.end).map(({ parent }) => (parent === null ? null : parent - this.first));
  }

  /** A node's board, replayed from the nearest ancestor whose board is known. @param {number} id */
  tiles(id) {
    let [at, moves] = [id, ""];
    for (let parent; !this.#boards.has(at) && (parent = this.nodes[at].parent) !== null; at = parent) {
      moves = this.nodes[at].way + moves;
    }
    const known = this.#boards.get(at) ?? (this.nodes[at].side === "forward" ? this.puzzle.tiles : this.puzzle.goal);
    const tiles = moves ? new Replay(known, this.puzzle.width, moves).seek(moves.length) : known;
    this.#boards.set(id, tiles);
    return tiles;
  }
}
