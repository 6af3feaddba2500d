/** What the tests of the page share. */

import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { address, startBrowser, startServer } from "./harness.js";

export const BOARD = "8 1 3/4 0 2/7 6 5";
export const GOAL = "1 2 3/4 5 6/7 8 0";
/** Korf's 79th board takes 42 moves: easy with tables, and out of reach for iterative deepening, which needs no memory. */
export const ENDLESS = { view: "solve", board: "0 1 9 7/11 13 5 3/14 12 4 2/8 6 10 15", goal: "blank-first", algorithm: "iddfs" };

export const [server, browser] = await Promise.all([startServer(), startBrowser()]);
after(() => browser.close().finally(server.stop));

/** A test on a new page at the address of `fields`. It fails on an error in the console, or a request to elsewhere. */
export function visit(name, fields, body, device = {}) {
  test(name, { timeout: 60_000 }, async (t) => {
    const context = await browser.newContext({ locale: "en-GB", reducedMotion: "reduce", ...device });
    t.after(() => context.close());
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(15_000);
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("request", (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(server.url) || faults.push(request.url()));
    await page.goto(address(server, fields));
    await page.waitForSelector("nav [aria-current=true]");
    await body(page);
    assert.deepEqual(faults, []);
  });
}

/** Waits until `read` gives `wanted`, or a match for it. */
export async function until(read, wanted) {
  const [check, end] = [wanted instanceof RegExp ? assert.match : assert.deepEqual, Date.now() + 15_000];
  for (;; await sleep(25)) {
    try {
      return check(await read(), wanted);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export const says = (page, selector, wanted) => until(() => page.textContent(selector), wanted);
export const shows = (page, selector, board) => until(() => page.getAttribute(selector, "aria-label"), board);

export async function download(page, selector) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return text(await file.createReadStream());
}
