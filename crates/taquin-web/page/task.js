/** Work for the engine of which only the latest counts, and the refusals that it meets. */

/** @import {Control} from "./types.js" */
import { findAll } from "./dom.js";
import { Refusal } from "./engine.js";

export class Task {
  /** @type {AbortController | undefined} */ #current;
  #wantsStop = false;
  #blamed = "";

  /** @param {{run?: HTMLButtonElement, stop?: HTMLButtonElement}} buttons These follow whether it is at work. */
  constructor(buttons = {}) {
    this.buttons = buttons;
    buttons.stop?.addEventListener("click", () => (this.#wantsStop = true));
    this.#showBusy(false);
  }

  /** Abandons the earlier work for this. @param {(control: Control) => Promise<unknown>} work */
  async start(work, onRefusal = () => {}) {
    this.cancel();
    const { signal } = (this.#current = new AbortController());
    this.#wantsStop = false;
    this.#showBusy(true);
    try {
      await work({ signal, wantsStop: () => this.#wantsStop });
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      onRefusal();
      complain((this.#blamed = error.field), error.message);
    } finally {
      if (!signal.aborted) this.#showBusy(false);
    }
  }

  cancel() {
    this.#current?.abort();
    this.#showBusy(false);
    complain(this.#blamed, "");
    this.#blamed = "";
  }

  /** @param {boolean} isBusy */
  #showBusy(isBusy) {
    const { run, stop } = this.buttons;
    if (run) run.ariaBusy = String(isBusy);
    if (stop) stop.disabled = !isBusy;
  }
}

/** Puts a message beside a field, or clears it. @param {string} name @param {string} message */
export function complain(name, message) {
  for (const input of findAll(`[name="${name}"]`)) input.ariaInvalid = String(message !== "");
  for (const place of findAll(`[data-error="${name}"]`)) {
    place.textContent = message;
    if (!message) continue;
    place.closest("details")?.setAttribute("open", "");
    place.scrollIntoView({ block: "nearest" });
  }
}
