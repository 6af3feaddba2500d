/** A board of any size on the page. */

/** @import {Puzzle} from "../types.js" */
import { clamp, make, style } from "../dom.js";
import { writeBoard } from "../state.js";
import { paintPixels, paintTiles } from "./painters.js";
import { picture } from "./picture.js";

export class Board {
  /** @type {HTMLElement} */ host;
  /** @type {{goal: number[], width: number, height: number, bitmap?: ImageBitmap, paint(tiles: number[]): void}} */
  #drawn = { goal: [], width: 0, height: 0, paint() {} };
  #marks = { cursor: make("div", { className: "mark cursor" }), chosen: make("div", { className: "mark chosen" }) };

  /** @param {HTMLElement} host */
  constructor(host) {
    this.host = host;
    /** The longest side at which numbers can be read. */
    this.longestSide = host.classList.contains("small") ? 8 : 20;
    host.classList.add("board");
  }

  /** @param {Puzzle} puzzle @param {number[]} tiles */
  show(puzzle, tiles) {
    const [{ goal, width, height }, { bitmap }, drawn] = [puzzle, picture, this.#drawn];
    const hasNumbers = Math.max(width, height) <= this.longestSide;
    const isSameGoal = drawn.goal === goal || (drawn.width === width && `${drawn.goal}` === `${goal}`);
    if (!isSameGoal || drawn.bitmap !== bitmap) {
      this.host.replaceChildren();
      this.host.classList.toggle("pictured", bitmap !== undefined);
      style(this.host, { columns: width, rows: height });
      drawn.paint = (hasNumbers ? paintTiles : paintPixels)(this.host, puzzle, bitmap);
    }
    Object.assign(drawn, { goal, width, height, bitmap }).paint(tiles);
    this.host.ariaLabel = hasNumbers ? writeBoard(tiles, width) : `${width}x${height}`;
  }

  /** @param {"cursor" | "chosen"} kind @param {number | undefined} cell */
  mark(kind, cell) {
    const [mark, { width }] = [this.#marks[kind], this.#drawn];
    if (cell === undefined) mark.remove();
    else style(this.host.appendChild(mark), { x: cell % width, y: Math.floor(cell / width) });
  }

  /** Writes a number in the corner of some tiles. @param {Map<number, number>} numberByTile */
  annotate(numberByTile) {
    this.host.querySelectorAll(".tile").forEach((element, tile) => {
      if (numberByTile.get(tile)) element.setAttribute("data-term", `${numberByTile.get(tile)}`);
      else element.removeAttribute("data-term");
    });
  }

  /** @param {MouseEvent} event */
  cellAt({ clientX, clientY }) {
    const [box, { width, height }] = [this.host.getBoundingClientRect(), this.#drawn];
    const place = (/** @type {number} */ share, /** @type {number} */ count) => clamp(Math.floor(share * count), 0, count - 1);
    return place((clientY - box.top) / box.height, height) * width + place((clientX - box.left) / box.width, width);
  }
}
