import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import {
  chromiumPath,
  copyOfDemo,
  dragByFrames,
  eventually,
  launchChromium,
  openPage,
  program,
  startStudio,
} from "./harness.mjs";

if (!chromiumPath) {
  console.log("Skipped: there is no chromium on PATH");
  process.exit(0);
}

// The first of these in duel.toml is the opener's. Until frame 8 its blade is still drawn back.
const WINDOW = 'from = "7f", to = "14f"';
const SHORT_WINDOW = 'from = "7f", to = "8f"';

function replaced(text, old, fresh) {
  assert.ok(text.includes(old), `the demo no longer has ${old}`);
  return text.replace(old, fresh);
}

const shows = (element, text) =>
  eventually(async () => assert.equal(await element.textContent(), text));

describe("the page", () => {
  let browser;
  before(async () => (browser = await launchChromium()));
  after(() => browser.close());

  /** Runs `body` with Studio open at the duel's opener, which hits. */
  const inStudio = (name, body, prepare = (text) => text) =>
    it(name, async (test) => {
      const folder = copyOfDemo(test);
      const file = join(folder, "duel.toml");
      const read = (which = "duel.toml") => readFileSync(join(folder, which), "utf8");
      const write = (text) => writeFileSync(file, text);
      const original = prepare(read());
      write(original);
      const { address, stop } = await startStudio(file);
      test.after(stop);
      const { page, requests, errors } = await openPage(browser, address);
      test.after(() => page.context().close());

      const [verdict, status] = [page.getByTestId("verdict"), page.getByTestId("status")];
      const bar = page.getByRole("button", { name: "DAMAGE r0 g0" }).first();
      const shorten = async () => {
        await dragByFrames(page, bar.locator(".edge.to"), -6);
        await shows(verdict, "No hit");
      };
      const saves = async (text, which) => {
        await page.keyboard.press("Control+s");
        await eventually(() => assert.equal(read(which), text));
        await shows(status, "Saved");
      };
      await page.getByLabel("Action", { exact: true }).selectOption("opener");
      await page.getByRole("button", { name: "BUFFER" }).waitFor();
      for (const [axis, metres] of [
        ["z", "1.21"],
        ["x", "0"],
      ]) {
        const field = page.getByRole("region", { name: "Dummy" }).getByLabel(axis, { exact: true });
        await field.fill(metres);
        await field.blur();
      }
      await shows(verdict, "Hit");

      await body({ page, verdict, status, bar, shorten, saves, read, write, original });
      assert.deepEqual(errors, []);
      const own = new URL(address).origin;
      assert.deepEqual(
        requests.slice(1).filter((url) => !url.startsWith(`${own}/api/`)),
        [],
      );
    });

  inStudio(
    "saves only the edge that was dragged, and undoes the drag as one step",
    async (studio) => {
      const { page, verdict, status, shorten, saves, read, original } = studio;
      const included = read("fighter.toml");
      const shortened = replaced(original, WINDOW, SHORT_WINDOW);
      await shorten();
      await shows(status, "Unsaved");
      await shows(page.getByTestId("active"), "1f");
      assert.notEqual(await page.getByTestId("explanations").textContent(), "");
      assert.equal(read(), original);
      await saves(shortened);

      await page.keyboard.press("Control+z");
      await shows(verdict, "Hit");
      assert.equal(read(), shortened);
      await saves(original);

      await page.keyboard.press("Control+Shift+z");
      await shows(verdict, "No hit");
      await saves(shortened);
      assert.equal(read("fighter.toml"), included);
    },
  );

  inStudio(
    "overwrites a change on disk only when asked",
    async ({ page, verdict, status, shorten, read, write, original }) => {
      const theirs = `${original}# a colleague's note\n`;
      const banner = page.locator(".banner.conflict");
      await shorten();
      write(theirs);
      await banner.waitFor();
      await page.keyboard.press("Control+s");
      await page.locator(".banner.refusal").waitFor();
      assert.equal(read(), theirs);

      await page.getByRole("button", { name: "Take the disk's" }).click();
      await shows(verdict, "Hit");
      await shows(status, "Saved");
      assert.equal(read(), theirs);

      await shorten();
      write(`${theirs}# and another\n`);
      await page.getByRole("button", { name: "Keep mine" }).click();
      await banner.waitFor({ state: "detached" });
      assert.equal(read(), replaced(theirs, WINDOW, SHORT_WINDOW));
    },
  );

  inStudio(
    "keeps the last good view of a broken file, and reloads a mended one",
    async ({ page, verdict, bar, write, original }) => {
      const banner = page.locator(".banner.error");
      write(replaced(original, "duration = 6", "duration = = 6"));
      assert.match(await banner.textContent(), /duel\.toml:5: /);
      assert.equal(await verdict.textContent(), "Hit");
      assert.ok(await bar.isVisible());

      write(replaced(original, WINDOW, SHORT_WINDOW));
      await shows(verdict, "No hit");
      assert.equal(await banner.count(), 0);
    },
  );

  inStudio(
    "moves a window that counts in seconds, and adds and deletes one",
    async ({ page, bar, saves, read, original }) => {
      // Three frames at 30 a second are 0.1 s.
      const moved = replaced(original, "from = 0.2, to = 0.5", "from = 0.3, to = 0.6");
      await dragByFrames(page, bar, 3);
      await saves(moved);

      await page.keyboard.press("Home");
      await page.getByLabel("Kind").selectOption("armor");
      await page.getByRole("button", { name: "Add window" }).click();
      await page.getByRole("button", { name: "ARMOR", pressed: true }).waitFor();
      await page.keyboard.press("Control+s");
      await eventually(() => assert.match(read(), /\{ kind = "armor", from = "0f", to = "4f" \}/));
      await page.getByRole("button", { name: "ARMOR" }).click();
      await page.keyboard.press("Delete");
      await saves(moved);
    },
    (text) => replaced(text, WINDOW, "from = 0.2, to = 0.5"),
  );

  inStudio(
    "edits rows in the file that has them, and refuses what would not load",
    async ({ page, saves, read, original }) => {
      const row = page.locator("details[open]");
      const thicker = replaced(
        read("fighter.toml"),
        "length = 0.9, radius = 0.03",
        "length = 0.9, radius = 0.05",
      );
      await row.getByLabel("radius").fill("-1");
      await page.keyboard.press("Enter");
      assert.match(await page.locator(".banner.refusal").textContent(), /radius/);
      await eventually(async () =>
        assert.equal(await row.getByLabel("radius").inputValue(), "0.03"),
      );
      await row.getByLabel("radius").fill("0.05");
      await saves(thicker, "fighter.toml");

      await page.getByRole("tab", { name: "Damage" }).click();
      await page.getByLabel("Weapon", { exact: true }).selectOption("sabre");
      await row.filter({ hasText: "sabre" }).getByLabel("amount").fill("35");
      await saves(replaced(original, "amount = 20", "amount = 35"));
      await shows(page.getByTestId("damage"), "35 damage");
    },
  );

  inStudio(
    "follows the dummy, shows names as text, and warns before unsaved edits are lost",
    async ({ page, verdict, shorten }) => {
      assert.equal(await page.getByRole("option", { name: "<img src=x>" }).count(), 1);
      await shorten();
      const asked = page.waitForEvent("dialog");
      await page.close({ runBeforeUnload: true });
      const dialog = await asked;
      assert.equal(dialog.type(), "beforeunload");
      await dialog.dismiss();

      await page.keyboard.press("Control+z");
      await shows(verdict, "Hit");
      // The view looks from the side, at the point between the two. Its edge is out of reach.
      const canvas = page.getByLabel("3D view");
      const box = await canvas.boundingBox();
      const y = box.y + box.height / 2;
      await page.mouse.move(box.x + box.width * 0.58, y);
      assert.equal(await canvas.evaluate((it) => it.style.cursor), "move");
      await page.mouse.down();
      await page.mouse.move(box.x + box.width + 200, y, { steps: 3 });
      await page.mouse.up();
      await shows(verdict, "No hit");
      await page.getByLabel("Action", { exact: true }).selectOption("<img src=x>");
      await page.getByRole("button", { name: "BUFFER" }).waitFor({ state: "detached" });
      assert.equal(await page.locator("img").count(), 0);
    },
    (text) => `${text}\n[action."<img src=x>"]\nclip = "slash"\n`,
  );

  it("plays a fight from a file, and asks for nothing else", async (test) => {
    const folder = copyOfDemo(test);
    const html = join(folder, "duel.html");
    execFileSync(program, ["run", join(folder, "duel.toml"), "--html", html]);
    const address = pathToFileURL(html).href;
    // It then starts paused.
    const { page, requests, errors } = await openPage(browser, address, {
      reducedMotion: "reduce",
    });
    test.after(() => page.context().close());
    const frame = page.getByTestId("frame");
    const tag = page.locator(".tag", { hasText: "rival" });

    await shows(tag, "rival 100");
    await page.keyboard.press("ArrowRight");
    await shows(frame, "1");
    await page.keyboard.press("Space");
    await eventually(async () => assert.ok(Number(await frame.textContent()) > 5));
    await page.keyboard.press("Space");

    // As the duel's own `expect` lists them.
    const hits = page.locator('.happenings [data-event="hit"]');
    assert.equal(await hits.count(), 3);
    await hits.first().click();
    await shows(tag, "rival 80");
    await page.keyboard.press("End");
    await shows(tag, "rival 0");
    assert.deepEqual(requests, [address]);
    assert.deepEqual(errors, []);
  });
});
