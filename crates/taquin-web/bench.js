/** Times the page against its targets in headless Chromium. TAQUIN names the binary, and arguments such as
 * `time=5` are options for the 100x100 board. */

import { address, startBrowser, startServer, taquin } from "./tests/harness.js";

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: "en" });
const generate = (...options) => taquin("generate", "--seed", "1", ...options).trim().split("\n");

async function open(fields, ready) {
  await page.goto("about:blank");
  await page.goto(address(server, fields));
  await page.waitForSelector(ready);
}

/** Milliseconds from a click until the frame that shows `result` has been drawn. */
const timeClick = (target, result) =>
  page.evaluate(async ([target, result]) => {
    const start = performance.now();
    document.querySelector(target).click();
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(result));
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  }, [target, result]);

/** Counts the frames that miss their turn at 60 Hz, while the tree is dragged in a circle or the page is left alone. */
const countFrames = (isPanning) =>
  page.evaluate(async (isPanning) => {
    const [canvas, times] = [document.querySelector("#canvas"), []];
    while (times.length < 190) {
      const angle = times.push(await new Promise(requestAnimationFrame)) / 15;
      const place = { pointerId: 1, clientX: 700 + 80 * Math.cos(angle), clientY: 400 + 80 * Math.sin(angle) };
      if (isPanning) canvas.dispatchEvent(new PointerEvent("pointermove", place));
    }
    const gaps = times.slice(10).map((time, index) => time - times[index + 9]);
    return `${gaps.filter((gap) => gap > 25).length} of ${gaps.length} frames late, longest ${Math.max(...gaps).toFixed(0)} ms`;
  }, isPanning);

function summary(times) {
  times.sort((a, b) => a - b);
  return `median ${times[times.length >> 1].toFixed(0)} ms, worst ${times.at(-1).toFixed(0)} ms, of ${times.length}`;
}

async function pan() {
  await page.mouse.move(780, 400);
  await page.mouse.down();
  return countFrames(true).finally(() => page.mouse.up());
}

const [solves, trees] = [[], []];
for (const board of generate("--size", "3", "--count", "11")) {
  await open({ board }, "#remaining[data-t=moveCount]");
  solves.push(await timeClick("#play-solve", "#length[data-t=moveCount]"));
}
console.log(`8-puzzle, click to solution (target 50 ms): ${summary(solves)}`);

for (let run = 0; run < 3; run++) {
  await open({ board: "8 6 7/2 5 4/3 0 1", "node-limit": "6200" }, "#remaining[data-t=moveCount]");
  trees.push(await timeClick("[data-view=tree]", "#open button"));
}
console.log(`tree (${await page.textContent("#tree-note")}), opening (target 1000 ms): ${summary(trees)}`);
console.log(`  panning the whole tree (target none late): ${await pan()}`);
await page.click("#open button");
console.log(`  panning among cards (target none late): ${await pan()}`);

const options = Object.fromEntries(process.argv.slice(2).map((option) => option.split("=")));
await page.emulateMedia({ reducedMotion: "reduce" }); // So that playback waits for the click.
await open({ view: "solve", board: generate("--size", "100")[0], ...options }, "#moves-card");
await page.emulateMedia({ reducedMotion: "no-preference" });
await page.click("#solve .toggle");
console.log(`100x100, ${await page.getAttribute("#solve [type=range]", "max")} moves at ${await page.inputValue("#solve select")} a second, playing (target none late): ${await countFrames(false)}`);

await browser.close();
server.stop();
