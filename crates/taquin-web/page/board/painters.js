/** Two ways to draw tiles. Each fills its host, and returns a function that shows an arrangement. */

/** @import {Puzzle} from "../types.js" */
import { make, style } from "../dom.js";
import { crop } from "./picture.js";

/** @typedef {(host: HTMLElement, puzzle: Puzzle, bitmap?: ImageBitmap) => (tiles: number[]) => void} Painter */

/** An element for each tile, which slides. @type {Painter} */
export function paintTiles(host, { width, height, goal }, bitmap) {
  if (bitmap) {
    const cell = Math.ceil(1000 / Math.max(width, height));
    style(host, { picture: `url(${crop(bitmap, width * cell, height * cell).canvas.toDataURL("image/jpeg")})` });
  }
  const elements = goal.map((_, tile) => make("div", { className: "tile", hidden: tile === 0 }, `${tile}`));
  goal.forEach((tile, cell) => style(elements[tile], { "home-x": cell % width, "home-y": Math.floor(cell / width) }));
  host.append(...elements);
  return (tiles) =>
    tiles.forEach((tile, cell) => {
      style(elements[tile], { x: cell % width, y: Math.floor(cell / width) });
      elements[tile].classList.toggle("home", goal[cell] === tile);
    });
}

/** A pixel for each tile, coloured by where it belongs, so that the goal is a smooth picture. @type {Painter} */
export function paintPixels(host, { width, height, goal }, bitmap) {
  const canvas = host.appendChild(make("canvas", { width, height }));
  const image = bitmap ? crop(bitmap, width, height).getImageData(0, 0, width, height) : gradient(width, height);
  const [pixels, colours] = [new Uint32Array(image.data.buffer), new Uint32Array(goal.length)];
  goal.forEach((tile, cell) => (colours[tile] = tile && pixels[cell]));
  return (tiles) => {
    for (let cell = 0; cell < tiles.length; cell++) pixels[cell] = colours[tiles[cell]];
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  };
}

/** @param {number} width @param {number} height */
function gradient(width, height) {
  const image = new ImageData(width, height);
  for (let cell = 0; cell < width * height; cell++) {
    const [x, y] = [(cell % width) / width, cell / width / height];
    image.data.set([25 + 225 * x, 55 + 165 * y, 160 - 120 * x + 70 * y, 255], 4 * cell);
  }
  return image;
}
