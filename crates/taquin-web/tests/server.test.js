import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { after, test } from "node:test";
import { startServer, taquin } from "./harness.js";

const server = await startServer();
const { port, hostname } = new URL(server.url);
after(server.stop);

async function status(headers) {
  const [response] = await once(request(server.url, { headers, agent: false }).end(), "response");
  return response.resume().statusCode;
}

const post = (path, body, signal) =>
  fetch(`${server.url}api/${path}`, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body), signal });

test("it is on loopback, and refuses a foreign Host or Origin", async () => {
  assert.equal(hostname, "127.0.0.1");
  assert.equal(await status({}), 200);
  assert.equal(await status({ host: `localhost:${port}`, origin: `http://localhost:${port}` }), 200);
  for (const host of [`example.test:${port}`, "localhost.example.test"]) assert.equal(await status({ host }), 403);
  for (const origin of ["http://example.test", "http://127.0.0.1:1", "null"]) assert.equal(await status({ origin }), 403);
});

test("a port in use is an error if it was asked for, and is passed over if not", async (t) => {
  assert.throws(() => taquin("ui", "--no-open", "--port", port), { status: 2, stderr: new RegExp(`port ${port} is in use`) });
  const servers = [await startServer([]), await startServer([])];
  t.after(() => servers.forEach(({ stop }) => stop()));
  assert.notEqual(servers[0].url, servers[1].url);
});

test("a request that is too large, or a layout that is no forest, is refused", async () => {
  assert.equal((await post("ask", { ask: "read", board: " ".repeat(2 << 20), goal: "snail" })).status, 413);
  assert.match((await (await post("ask", { ask: "layout", parents: [1, 0] })).json()).refusal.message, /parent/);
});

test("a fifth search at once is refused", async (t) => {
  const leave = new AbortController();
  t.after(() => leave.abort());
  const board = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
  const start = () => post("searches", { ask: "solve", board, goal: "blank-last", settings: { algorithm: "iddfs" } }, leave.signal);
  const running = await Promise.all([start(), start(), start(), start()]);
  assert.match((await (await start()).json()).refusal.message, /4 searches are running/);
  assert.equal(await server.searches(), running.length);
});
