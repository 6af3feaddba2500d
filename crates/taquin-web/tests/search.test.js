import assert from "node:assert/strict";
import { taquin } from "./harness.js";
import { BOARD, ENDLESS, GOAL, download, says, server, shows, until, visit } from "./visit.js";

const solved = (...options) => JSON.parse(taquin("solve", BOARD, "--format", "json", ...options));

visit("a solution is the command's, and it steps, scrubs and plays", { view: "solve", board: BOARD }, async (page) => {
  const { moves, expanded } = solved("--heuristic", "misplaced");
  await page.selectOption("[name=algorithm]", "astar");
  await page.selectOption("[name=heuristic]", "misplaced");
  await says(page, "#counts", new RegExp(`Misplaced tilesExpanded${expanded}Generated`));
  assert.equal(await page.textContent("#moves"), moves);
  assert.equal(await download(page, "#save-moves"), `${moves}\n`);
  assert.equal(await page.locator("#solve .playing").count(), 0, "reduced motion starts nothing");
  await page.click("#solve .forward");
  await says(page, "#solve-transport .note", "1 / 14");
  await page.fill("#solve [type=range]", "14");
  await shows(page, "#solve-board", GOAL);
  await page.click("#solve .first");
  await shows(page, "#solve-board", BOARD);
  await page.selectOption("#solve select", "30");
  await page.click("#solve .toggle");
  await shows(page, "#solve-board", GOAL);
});

visit("a solution plays by itself, and pauses", { view: "solve", board: BOARD, algorithm: "dfs" }, async (page) => {
  await says(page, "#solve-transport .note", /^[1-9]/);
  await page.click("#solve .playing");
  const paused = await page.textContent("#solve-transport .note");
  await page.waitForTimeout(200);
  assert.equal(await page.textContent("#solve-transport .note"), paused);
}, { reducedMotion: "no-preference" });

visit("counts are live, and Stop or a closed tab ends the search", ENDLESS, async (page) => {
  await says(page, "#counts", /^Expanded[1-9]/);
  assert.equal(await server.searches(), 1);
  await page.click("#solve-stop");
  await says(page, "#verdict", "The search was stopped.");
  assert.equal(await server.searches(), 0);
  await page.click("#solve-run");
  await until(server.searches, 1);
  await page.close();
  await until(server.searches, 0);
});

visit("a limit stops a search, and a bad option is shown at its field", { ...ENDLESS, time: "0.1" }, async (page) => {
  await says(page, "#verdict", /time limit/);
  await page.click("#settings summary");
  await page.fill("[name=time]", "301");
  await page.keyboard.press("Tab");
  await says(page, "[data-error=time]", /0 to 300/);
  assert.equal(await page.inputValue("[name=time]"), "301");
});

visit("the tree grows and rewinds, beside the command's open list", { view: "tree", board: BOARD }, async (page) => {
  const lists = [...taquin("trace", BOARD).matchAll(/Open: +(.*)/g)].map(([, list]) => list.match(/n\d+/g));
  const open = async () => (await page.textContent("#open")).match(/n\d+/g);
  await says(page, "#tree-note", /^14 moves/);
  await page.click("#tree .first");
  await until(open, ["n0"]);
  for (const list of lists.slice(0, 6)) {
    await page.click("#tree .forward");
    await until(open, list);
  }
  await page.click("#tree .back");
  await until(open, lists[4]);
  assert.match(await download(page, "#save-tree"), /<svg.*5 expanded/s);
});

visit("the tree pans, zooms, explains a node and is saved", { view: "tree", board: BOARD }, async (page) => {
  await says(page, "#workings", /Manhattan10/);
  assert.equal(await page.getAttribute("#node-board .tile:text-is('8')", "data-term"), "3");
  const pixels = () => page.$eval("#canvas", (canvas) => canvas.toDataURL());
  const [{ x, y, width }, fitted] = [await page.locator("#canvas").boundingBox(), await pixels()];
  await page.mouse.move(x + 50, y + 50);
  await page.mouse.wheel(0, -200);
  await until(async () => (await pixels()) === fitted, false);
  const zoomed = await pixels();
  await page.dragAndDrop("#canvas", "#canvas", { targetPosition: { x: 20, y: 20 } });
  await until(async () => (await pixels()) === zoomed, false);
  await page.press("#canvas", "ArrowDown");
  await says(page, "#node-title", /^Node n1:/);
  await shows(page, "#node-board", "8 0 3/4 1 2/7 6 5");
  assert.equal(await download(page, "#save-tree"), taquin("trace", BOARD, "--format", "svg", "--max-nodes", "2000"));

  await page.click("#fit");
  await page.fill("#tree [type=range]", "1");
  await says(page, "#node-title", "Node n0: closed");
  await page.click("#canvas", { position: { x: width / 2 + 50, y: 210 } });
  await says(page, "#node-title", "Node n3: frontier");
});

visit("every algorithm has a tree", { view: "tree", board: "1 2 3/5 0 6/4 7 8" }, async (page) => {
  for (const algorithm of ["bfs", "dfs", "iddfs", "idastar", "greedy", "hill-climb", "bidirectional"]) {
    await page.selectOption("[name=algorithm]", algorithm);
    await says(page, "#tree-title", await page.textContent(`option[value=${algorithm}]`).then((name) => new RegExp(`^${name}`)));
    await page.click("#tree .first");
    await says(page, "#open-title", algorithm === "bidirectional" ? /: 2$/ : /: 1\b/);
  }
});

visit("methods race, are plotted by depth, and are saved", { view: "compare", board: BOARD }, async (page) => {
  await says(page, "#lanes tr:last-child", new RegExp(`Manhattan${solved("--algorithm", "astar").expanded}14 · shortest`));
  assert.equal((await download(page, "#race-csv")).trim().split("\n").length, 1 + 7);
  assert.match(await download(page, "#race-svg"), /<svg.*astar manhattan/s);
  await page.uncheck("#methods [value=dfs]");
  await page.uncheck("#methods [value=hill-climb]");
  await page.fill("[name=deepest]", "8");
  await page.click("#plot-run");
  await until(() => page.locator("#chart svg .marker").count(), 5 * 4);
  assert.match(await download(page, "#plot-csv"), /^8,astar manhattan,10,1.0,0,8.0,/m);
  assert.match(await download(page, "#plot-svg"), /by solution depth/);
});

visit("Stop ends a race", { ...ENDLESS, view: "compare", methods: "iddfs,bfs", "node-limit": "1000000000000" }, async (page) => {
  await says(page, "#lanes .lane", /^[1-9]/);
  await page.click("#race-stop");
  await says(page, "#lanes tr", /was stopped/);
  assert.equal(await server.searches(), 0);
});
