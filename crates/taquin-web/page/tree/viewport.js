/** The camera over a tree: pan, zoom, and the glide from one moment to the next. */

/** @import {Moment} from "./moment.js" */
import { clamp, wantsStillness } from "../dom.js";
import { READABLE, draw, measureCard, readColours } from "./draw.js";

const MARGIN = 20;
const GLIDE_MS = 220;

export class Viewport {
  selected = -1;
  /** Whether the camera keeps the action in sight, until the user takes it over. */
  follows = true;
  /** @type {Moment | undefined} */ moment;
  /** Each node's place, from the root's, at the start and the end of the glide. */
  #from = new Float64Array();
  #to = new Float64Array();
  #glideStart = -Infinity;
  /** The root's spot on the canvas, and the scale, now and at the start of the glide. */
  #camera = { left: 0, top: 0, scale: 1 };
  #cameraFrom = this.#camera;
  #extent = { low: 0, high: 0, depth: 0 };
  #frame = 0;
  #colours = readColours();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    new ResizeObserver(() => this.refresh()).observe(canvas);
  }

  /** @param {Moment} moment @param {number[]} places */
  show(moment, places) {
    const before = this.moment?.trace === moment.trace && this.moment.round === moment.round ? this.moment : undefined;
    const [from, to] = [new Float64Array(moment.end), new Float64Array(moment.end)];
    const [done, extent] = [this.#glided(), { low: 0, high: 0, depth: 0 }];
    for (let id = moment.first; id < moment.end; id++) {
      const { parent, g } = moment.nodes[id];
      to[id] = places[id - moment.first] - places[0];
      from[id] = before?.has(id) ? this.#place(id, done) : from[parent ?? id];
      [extent.low, extent.high] = [Math.min(extent.low, to[id]), Math.max(extent.high, to[id])];
      extent.depth = Math.max(extent.depth, g);
    }
    this.#cameraFrom = this.#cameraAt(done);
    [this.moment, this.#from, this.#to, this.#extent] = [moment, from, to, extent];
    this.#glideStart = before && !wantsStillness() ? performance.now() : -Infinity;
    this.refresh();
  }

  clear() {
    [this.moment, this.follows] = [undefined, true];
    this.redraw();
  }

  /** Takes up a new size, theme or tree. */
  refresh() {
    this.#colours = readColours();
    if (this.follows && this.moment) {
      this.fit();
      if (!this.moment.isLast && this.#camera.scale < READABLE) this.centre(this.moment.current, 0.8);
    }
    this.redraw();
  }

  fit() {
    if (!this.moment) return;
    const [card, { low, high, depth }, { clientWidth, clientHeight }] = [measureCard(this.moment.puzzle), this.#extent, this.canvas];
    const across = (clientWidth - 2 * MARGIN) / ((high - low + 1) * card.across);
    const scale = clamp(Math.min(across, (clientHeight - 2 * MARGIN) / (depth * card.down + card.height)), 1e-5, 1.5);
    this.#camera = { left: clientWidth / 2 - ((low + high) / 2) * card.across * scale, top: MARGIN, scale };
    this.redraw();
  }

  /** @param {number} id */
  centre(id, scale = Math.max(this.#camera.scale, 0.8)) {
    this.#camera = { left: 0, top: 0, scale };
    const scene = this.#scene(1);
    if (scene) this.pan(scene.width / 2 - scene.x(id), Math.min(MARGIN, scene.height * 0.4 - scene.y(id)));
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.#camera = { ...this.#camera, left: this.#camera.left + right, top: this.#camera.top + down };
    this.redraw();
  }

  /** Zooms about a point of the canvas. @param {number} factor */
  zoom(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const { left, top, scale: old } = this.#camera;
    const scale = clamp(old * factor, 1e-5, 4);
    this.#camera = { left: x + ((left - x) * scale) / old, top: y + ((top - y) * this.#pitch(scale)) / this.#pitch(old), scale };
    this.redraw();
  }

  /** The node nearest to a point, if one is near. @param {number} x @param {number} y */
  nodeAt(x, y) {
    const scene = this.#scene(1);
    if (!scene) return undefined;
    const half = (scene.card.height * scene.scale) / 2;
    let [nearest, distance] = [/** @type {number | undefined} */ (undefined), half + 12];
    for (let id = scene.moment.first; id < scene.moment.end; id++) {
      const away = Math.hypot(scene.x(id) - x, scene.y(id) + half - y);
      if (away < distance) [nearest, distance] = [id, away];
    }
    return nearest;
  }

  redraw() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      const [{ canvas }, done] = [this, this.#glided()];
      const [context, scene] = [canvas.getContext("2d"), this.#scene(done)];
      const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      context?.reset();
      context?.scale(devicePixelRatio, devicePixelRatio);
      if (context && scene) draw(context, scene);
      if (done < 1) this.redraw();
    });
  }

  #glided() {
    return 1 - (1 - Math.min(1, (performance.now() - this.#glideStart) / GLIDE_MS)) ** 2;
  }

  /** @param {number} id @param {number} done */
  #place(id, done) {
    return mix(this.#from[id], this.#to[id], done);
  }

  /** @param {number} done */
  #cameraAt(done) {
    const [from, to] = [this.#cameraFrom, this.#camera];
    return { left: mix(from.left, to.left, done), top: mix(from.top, to.top, done), scale: mix(from.scale, to.scale, done) };
  }

  /** The distance between levels. It stops shrinking once they all fit, or a wide tree would be a line. @param {number} scale */
  #pitch(scale) {
    const { down, height } = this.moment ? measureCard(this.moment.puzzle) : { down: 1, height: 1 };
    const room = this.canvas.clientHeight - 2 * MARGIN - height * scale;
    return Math.max(down * scale, Math.min(down, room / Math.max(1, this.#extent.depth)));
  }

  /** @param {number} done */
  #scene(done) {
    const { moment, selected, canvas } = this;
    if (!moment) return undefined;
    const [{ left, top, scale }, card] = [this.#cameraAt(done), measureCard(moment.puzzle)];
    const pitch = this.#pitch(scale);
    const x = (/** @type {number} */ id) => left + this.#place(id, done) * card.across * scale;
    const y = (/** @type {number} */ id) => top + moment.nodes[id].g * pitch;
    return { moment, card, scale, selected, x, y, colours: this.#colours, width: canvas.clientWidth, height: canvas.clientHeight };
  }
}

/** @param {number} from @param {number} to @param {number} share */
const mix = (from, to, share) => from + (to - from) * share;
