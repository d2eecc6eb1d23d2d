// A real Chromium, the real program, and a copy of the demo's files.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const PATIENCE_MILLISECONDS = 60_000;

export const program = process.env.RIPOSTE_PROGRAM ?? join(root, "build/riposte");
export const chromiumPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
  .find(existsSync);

export function launchChromium(flags = []) {
  const { chromium } = createRequire(join(root, "apps/studio/page/"))("playwright-core");
  const args = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    ...flags,
  ];
  return chromium.launch({ executablePath: chromiumPath, args });
}

/** A folder that lasts as long as the test. */
export function copyOfDemo(test) {
  const folder = mkdtempSync(join(tmpdir(), "riposte-page-"));
  test.after(() => rmSync(folder, { recursive: true }));
  for (const name of ["duel.toml", "fighter.toml", "fighter.gltf"]) {
    copyFileSync(join(root, "demo", name), join(folder, name));
  }
  return folder;
}

export async function startStudio(file) {
  const server = spawn(program, ["studio", file], { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(server, "exit");
  const stop = () => (server.kill(), exited);
  for await (const line of createInterface(server.stdout)) {
    const address = line.match(/http:\S+/)?.[0];
    if (address) return { address, stop };
  }
  throw new Error("riposte studio printed no address");
}

/** `requests` gathers each address that the page asks for, and `errors` all that it throws or logs. */
export async function openPage(browser, address, options = {}) {
  // Few pixels, since the CPU draws them.
  const context = await browser.newContext({
    viewport: { width: 1200, height: 700 },
    deviceScaleFactor: 0.5,
    ...options,
  });
  const page = await context.newPage();
  const seen = { requests: [], errors: [] };
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  page.on(
    "request",
    (request) => /^(blob|data):/.test(request.url()) || seen.requests.push(request.url()),
  );
  page.on("pageerror", (error) => seen.errors.push(error.message));
  page.on("console", (message) => {
    // The browser logs each refusal, which some tests ask for.
    if (message.type() === "error" && !message.text().includes("status of 4"))
      seen.errors.push(message.text());
  });
  await page.goto(address);
  return { page, ...seen };
}

/** Tries `check` until it no longer throws. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

/** Presses the mouse on `element`, and gives a function that takes it some frames from there. */
export async function grab(page, element) {
  const track = page.locator(".track");
  const pixelsAFrame =
    (await track.boundingBox()).width / Number(await track.getAttribute("data-frames"));
  const box = await element.boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  return (frames, steps = 1) => page.mouse.move(x + frames * pixelsAFrame, y, { steps });
}

export async function dragByFrames(page, element, frames) {
  const moveTo = await grab(page, element);
  await moveTo(frames, 4);
  await page.mouse.up();
}
