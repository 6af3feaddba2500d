/** The page's only way to the engine. Another engine need only offer these exports. */

/** @import {Catalog, Control, Puzzle, Results} from "./types.js" */
import { translate } from "./language.js";

/** A request that the engine turned down, with the field to blame, or "" for none. */
export class Refusal extends Error {
  /** @param {string} message @param {string | null} [field] */
  constructor(message, field) {
    super(message);
    this.field = field ?? "";
  }
}

let mostBytes = Infinity;

/** @type {Catalog} */
export const catalog = await call("ask", { ask: "catalog" }, {});
mostBytes = catalog.requestBytes;

/** @param {{board: string, goal: string, size?: string}} typed @param {Control} control @returns {Promise<Puzzle>} */
export const read = (typed, control) => call("ask", { ask: "read", ...typed }, control);

/** @param {(number | null)[]} parents @param {Control} control @returns {Promise<number[]>} */
export const layout = (parents, control) => call("ask", { ask: "layout", parents }, control);

/**
 * @template {keyof Results} K
 * @param {K} ask @param {object} problem @param {Control} control
 * @returns {Promise<Results[K]>}
 */
export const search = (ask, problem, control) => call("searches", { ask, ...problem }, control);

/** @param {string} path @param {object} request @param {Control} control */
async function call(path, request, { signal, wantsStop, onNews }) {
  const body = new TextEncoder().encode(JSON.stringify(request));
  if (body.length > mostBytes) throw new Refusal(translate("tooLong", { n: mostBytes }), "board");
  const headers = { "content-type": "application/json" };
  let last;
  try {
    const response = await fetch(`api/${path}`, { method: "POST", headers, body, signal });
    for await (const line of lines(response)) {
      signal?.throwIfAborted();
      last = JSON.parse(line);
      if (last.news) onNews?.(last.news);
      if (last.news && wantsStop?.()) await fetch(`api/searches/${last.job}/stop`, { method: "POST" });
    }
  } catch {
    last = undefined;
  }
  signal?.throwIfAborted();
  if (last?.result) return last.result;
  throw new Refusal(last?.refusal?.message ?? translate("noServer"), last?.refusal?.field);
}

/** @param {Response} response */
async function* lines(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; (chunk = (await reader?.read())?.value) !== undefined; ) {
    const parts = chunk.split("\n");
    parts[0] = rest + parts[0];
    rest = parts.pop() ?? "";
    yield* parts;
  }
}
