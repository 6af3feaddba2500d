/** The user's picture. It is decoded here and goes nowhere else. */

import { make } from "../dom.js";

/** @type {{bitmap?: ImageBitmap}} */
export const picture = {};

/** The middle of `bitmap`, filling a canvas. @param {ImageBitmap} bitmap @param {number} width @param {number} height */
export function crop(bitmap, width, height) {
  const context = /** @type {CanvasRenderingContext2D} */ (make("canvas", { width, height }).getContext("2d"));
  const scale = Math.max(width / bitmap.width, height / bitmap.height);
  const [wide, high] = [bitmap.width * scale, bitmap.height * scale];
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, (width - wide) / 2, (height - high) / 2, wide, high);
  return context;
}
