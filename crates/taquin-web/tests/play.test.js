import assert from "node:assert/strict";
import { BOARD, GOAL, says, shows, until, visit } from "./visit.js";

/** The middle of a cell of the 3x3 board. */
async function at(page, cell) {
  const { width, height } = await page.locator("#play-board").boundingBox();
  return { position: { x: ((cell % 3) + 0.5) * (width / 3), y: (Math.floor(cell / 3) + 0.5) * (height / 3) } };
}

async function paste(page, board) {
  await page.fill("[name=board]", board);
  await page.click("#use");
}

visit("it opens solvable, and scrambles to a size and an exact depth", {}, async (page) => {
  await says(page, "#remaining", "12 moves");
  await page.fill("[name=size]", "4x3");
  await page.fill("[name=depth]", "17");
  await page.click("#scramble");
  await says(page, "#remaining", "17 moves");
  await shows(page, "#other-board", "1 2 3 4/5 6 7 8/9 10 11 0");
  await page.fill("[name=size]", "30");
  await page.fill("[name=depth]", "");
  await page.click("#scramble");
  await shows(page, "#play-board", "30x30");
  assert.equal(await page.isVisible("#obstacle"), false);
});

visit("a board is read in the forms of the command", { board: GOAL }, async (page) => {
  const json = '{"board":[8,1,3,4,0,2,7,6,5]}';
  for (const form of ["8134_2765", "[[8,1,3],[4,0,2],[7,6,5]]", "# a file\n3\n8 1 3\n4 0 2\n7 6 5", json]) {
    await paste(page, form);
    await shows(page, "#play-board", BOARD);
    await page.goBack();
    await shows(page, "#play-board", GOAL);
  }
});

visit("tiles slide by mouse, touch and keys, and undo takes them back", { board: BOARD }, async (page) => {
  await page.click("#play-board", await at(page, 3));
  await shows(page, "#play-board", "8 1 3/0 4 2/7 6 5");
  await page.tap("#play-board", await at(page, 5));
  await shows(page, "#play-board", "8 1 3/4 2 0/7 6 5");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowUp");
  await shows(page, "#play-board", "8 1 3/4 2 5/7 6 0");
  await says(page, "#made", "4 moves made");
  for (let undone = 0; undone < 3; undone++) await page.click("#undo");
  await shows(page, "#play-board", BOARD);
}, { hasTouch: true });

visit("hints lead to the goal while the moves that remain count down", { board: BOARD }, async (page) => {
  for (let left = 14; left > 0; left--) {
    await says(page, "#remaining", new RegExp(`^${left} move`));
    await page.click("#hint");
    await page.click("#play-board .chosen", { force: true });
  }
  await says(page, "#remaining", "Solved!");
  await shows(page, "#play-board", GOAL);
});

visit("a swap makes a pair unsolvable, which says why and is mended", { board: GOAL }, async (page) => {
  await page.click("text=Edit start");
  for (const cell of [6, 7]) await page.click("#play-board", await at(page, cell));
  await says(page, "#why", /swaps to the goal \(1\).*place \(0\)/);
  assert.equal(await page.textContent("#mends button:last-child"), "Use the goal “Snail”");
  await page.click("text=Swap 8 and 7");
  await says(page, "#remaining", "Solved!");
  assert.equal(await page.isVisible("#obstacle"), false);
});

visit("the goal is edited by keyboard alone", { board: BOARD }, async (page) => {
  await page.focus("[name=mode]");
  for (const key of ["ArrowRight", "ArrowRight", "Tab", "Enter", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await until(() => page.inputValue("[name=goal]"), "4 2 3/1 5 6/7 8 0");
});

visit("a picture goes on the tiles and is sent nowhere", { board: BOARD }, async (page) => {
  const [buffer, sizes] = [await page.screenshot(), []];
  page.on("request", (request) => sizes.push(request.postDataBuffer()?.length ?? 0));
  await page.setInputFiles("#picture", { name: "a.png", mimeType: "image/png", buffer: Buffer.from("no picture") });
  await says(page, "[data-error=picture]", /no picture/);
  await page.setInputFiles("#picture", { name: "b.png", mimeType: "image/png", buffer });
  await until(() => page.$eval("#play-board .tile", (tile) => getComputedStyle(tile).backgroundImage), /^url\("data:image/);
  assert.ok(sizes.every((size) => size < 200));
});

visit("bad input gets its message beside the field, as text, and stays", { board: "1 2 3/4 5 5/7 8 0" }, async (page) => {
  await says(page, "[data-error=board]", /5 is repeated/);
  assert.equal(await page.inputValue("[name=board]"), "1 2 3/4 5 5/7 8 0");
  await paste(page, "1 2 3/4 <b>5</b> 6/7 8 0");
  await says(page, "[data-error=board]", /<b>/);
  assert.equal(await page.locator("[data-error=board] *").count(), 0);
  assert.equal(await page.inputValue("[name=board]"), "1 2 3/4 <b>5</b> 6/7 8 0");
  await page.fill("[name=size]", "257");
  await page.click("#scramble");
  await says(page, "[data-error=size]", /from 2 to 256/);
});

visit("the address holds board, goal and options, and Back works", { board: "2 8 3/1 6 4/7 0 5" }, async (page) => {
  await page.click("text=Use the goal “Snail”");
  await says(page, "#remaining", "5 moves");
  await page.click("#play-solve");
  await page.selectOption("[name=algorithm]", "bfs");
  assert.equal(new URL(page.url()).hash, "#view=solve&board=2+8+3/1+6+4/7+0+5&goal=snail&algorithm=bfs");
  await page.reload();
  await says(page, "#counts", /Breadth-first/);
  await page.goBack();
  await says(page, "#counts", /Fastest/);
  await page.goBack();
  await page.waitForSelector("#play");
});

visit("it follows the browser's language and theme, and both switch", { board: BOARD }, async (page) => {
  const paper = () => page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
  await says(page, "#remaining", "14 pasos");
  assert.equal(await paper(), "rgb(20, 23, 28)");
  await page.click("#language");
  await page.click("#theme");
  await says(page, "#remaining", "14 moves");
  await page.reload();
  await says(page, "#hint", "Hint");
  assert.equal(await paper(), "rgb(245, 242, 236)");
}, { locale: "es-MX", colorScheme: "dark" });

visit("every view fits a phone's width", { board: BOARD }, async (page) => {
  for (const view of ["solve", "tree", "compare", "play"]) {
    await page.click(`[data-view=${view}]`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
  }
}, { locale: "es", viewport: { width: 360, height: 740 } });
