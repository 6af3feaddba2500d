/** The geometry of showing a move. What is solvable, and how, only the engine knows. */

/** How far the blank goes in a row-by-row list of cells. @param {number} width @returns {Record<string, number>} */
export const strides = (width) => ({ U: -width, D: width, L: -1, R: 1 });

/** @param {number[]} tiles @param {number} a @param {number} b */
export const swapped = (tiles, a, b) => tiles.with(a, tiles[b]).with(b, tiles[a]);

/** A board that moves to and fro along legal moves. */
export class Replay {
  position = 0;

  /** @param {number[]} start @param {number} width @param {string} moves */
  constructor(start, width, moves) {
    this.tiles = [...start];
    this.moves = moves;
    this.blank = start.indexOf(0);
    this.strideByCode = new Int32Array(128);
    for (const [letter, stride] of Object.entries(strides(width))) this.strideByCode[letter.charCodeAt(0)] = stride;
  }

  /** @param {number} position */
  seek(position) {
    const { tiles, moves, strideByCode } = this;
    while (this.position !== position) {
      const isForward = this.position < position;
      const stride = strideByCode[moves.charCodeAt(isForward ? this.position++ : --this.position)];
      const next = this.blank + (isForward ? stride : -stride);
      tiles[this.blank] = tiles[next];
      this.blank = next;
    }
    tiles[this.blank] = 0;
    return tiles;
  }
}
