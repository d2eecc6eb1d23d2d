// A benchmark, not a test: how long Studio takes to answer a drag. It saves nothing.
import { setTimeout as sleep } from "node:timers/promises";
import { grab, launchChromium, openPage, startStudio } from "./harness.mjs";

const MOVES = 40;
const SETTLE_MILLISECONDS = 3000;
const PATIENCE_MILLISECONDS = 10_000;

const [file, action] = process.argv.slice(2);
if (!action) {
  console.error("Usage: node tests/page/drag-speed.mjs FILE ACTION");
  process.exit(2);
}

/** Runs in the page. `answers` will be the milliseconds from the next move to each panel's new text. */
function awaitAnswers(patience) {
  let movedAt;
  addEventListener("pointermove", (event) => (movedAt = event.timeStamp), {
    capture: true,
    once: true,
  });
  const answerOf = (name) =>
    new Promise((resolve, reject) => {
      const panel = document.querySelector(`section[aria-label="${name}"]`);
      const old = panel.textContent;
      new MutationObserver((_, observer) => {
        if (panel.textContent === old) return;
        observer.disconnect();
        resolve(performance.now() - movedAt);
      }).observe(panel, { subtree: true, childList: true, characterData: true });
      setTimeout(() => reject(new Error(`the move did not change "${name}"`)), patience);
    });
  window.answers = Promise.all(["Result", "Reach"].map(answerOf));
}

const median = (delays) => `${delays.sort((a, b) => a - b)[MOVES / 2].toFixed(0)} ms`;

/** Takes the first damage window's end to a frame after its start and back, as fast as it is answered. */
async function measure(browser, address) {
  const { page } = await openPage(browser, address);
  await page.getByLabel("Action", { exact: true }).selectOption(action);
  await sleep(SETTLE_MILLISECONDS);
  const frames = parseFloat(await page.getByTestId("active").textContent());
  const bar = page.getByRole("button", { name: /^DAMAGE r\d/ }).first();
  const moveTo = await grab(page, bar.locator(".edge.to"));
  const answers = [];
  for (let move = 0; move < MOVES; ++move) {
    await page.evaluate(awaitAnswers, PATIENCE_MILLISECONDS);
    await moveTo(move % 2 === 0 ? 1 - frames : 0);
    answers.push(await page.evaluate(() => window.answers));
  }
  const [hits, reach] = [0, 1].map((panel) => median(answers.map((both) => both[panel])));
  return `hits ${hits}, reach map ${reach}`;
}

for (const [label, flags] of [
  ["without the 3D view", ["--disable-3d-apis", "--disable-gpu"]],
  ["with the 3D view in software", []],
]) {
  const { address, stop } = await startStudio(file);
  const browser = await launchChromium(flags);
  try {
    console.log(`${label}: ${await measure(browser, address)}`);
  } finally {
    await browser.close();
    await stop();
  }
}
