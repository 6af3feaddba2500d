/** Starts taquin and Chromium, for the tests and the benchmark. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const target = resolve(import.meta.dirname, "../../..", process.env.CARGO_TARGET_DIR ?? "target");
export const binary = process.env.TAQUIN ?? join(target, "debug/taquin");
const cache = mkdtempSync(join(tmpdir(), "taquin-window-"));
const env = { ...process.env, TAQUIN_CACHE: cache };
process.on("exit", () => rmSync(cache, { recursive: true, force: true }));

/** The output of the command, which the page must agree with. */
export const taquin = (...args) => execFileSync(binary, args, { env, encoding: "utf8", stdio: "pipe", timeout: 30_000 });

export async function startServer(args = ["--port", "0"]) {
  const child = spawn(binary, ["ui", "--no-open", ...args], { env, stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => child.kill());
  const [url] = await once(createInterface(child.stdout), "line");
  return { url, stop: () => child.kill(), searches: async () => (await fetch(`${url}api/searches`)).json() };
}

export function startBrowser() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export const address = (server, fields) => `${server.url}#${new URLSearchParams(fields)}`;
