/** Play, pause, step, scrub and speed, over steps from 0 to a length. */

import { clamp, make } from "./dom.js";
import { label, say } from "./language.js";

const SPEEDS = [1, 2, 4, 10, 30, 100, 1e3, 1e4, 1e5, 1e6];

export class Transport {
  position = 0;
  length = 0;
  #frame = 0;
  #scrubber = label(make("input", { type: "range", min: "0" }), "position");
  #counter = make("span", { className: "note" });
  #speeds = label(make("select", {}, ...SPEEDS.map((n) => say(make("option", { value: `${n}` }), "{n}/s", { n }))), "speed");
  #toggle = label(make("button", { className: "toggle primary" }), "toggle");

  /** @param {HTMLElement} host @param {(position: number) => void} onSeek */
  constructor(host, onSeek) {
    this.onSeek = onSeek;
    const jump = (/** @type {string} */ name, /** @type {number} */ steps) =>
      label(make("button", { className: name, onclick: () => this.jump(this.position + steps) }), name);
    this.#toggle.onclick = () => (this.#frame ? this.pause() : this.play());
    this.#scrubber.oninput = () => this.jump(this.#scrubber.valueAsNumber);
    host.className = "transport";
    host.append(jump("first", -Infinity), jump("back", -1), this.#toggle, jump("forward", 1), jump("last", Infinity));
    host.append(this.#scrubber, this.#counter, this.#speeds);
  }

  get speed() {
    return Number(this.#speeds.value);
  }

  /** Takes a new run of steps, at the slowest speed that shows it all in `seconds`. */
  load(length = 0, position = 0, seconds = 20) {
    this.length = length;
    this.#scrubber.max = `${length}`;
    this.#speeds.value = `${SPEEDS.find((speed) => speed > 1 && speed * seconds >= length) ?? SPEEDS.at(-1)}`;
    this.jump(position);
  }

  /** @param {number} position */
  jump(position) {
    this.pause();
    this.#seek(position);
  }

  play() {
    if (this.position === this.length) this.#seek(0);
    let [then, due] = [performance.now(), 0];
    const tick = (/** @type {number} */ now) => {
      // A hidden tab gets no frames, and should not leap when it returns.
      due += (clamp(now - then, 0, 250) / 1000) * this.speed;
      then = now;
      if (due >= 1) this.#seek(this.position + Math.floor(due));
      due %= 1;
      if (this.position === this.length) this.pause();
      else this.#frame = requestAnimationFrame(tick);
    };
    this.#frame = requestAnimationFrame(tick);
    this.#toggle.classList.add("playing");
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#toggle.classList.remove("playing");
  }

  /** @param {number} position */
  #seek(position) {
    this.position = clamp(position, 0, this.length);
    this.#scrubber.value = `${this.position}`;
    say(this.#counter, "{at} / {all}", { at: this.position, all: this.length });
    this.onSeek(this.position);
  }
}
