// The page around the program: files in and out, its store, and what it says when something is wrong.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";

import { PNG } from "pngjs";

import { Player, QUICK_SAVE, colorCount, difference, eventually } from "./support.js";

/** From the launcher's first row. */
const TO_YOUR_FILES = "ArrowUp ArrowUp Enter ArrowUp Enter";

async function playing(test) {
  const player = await Player.arrive(test);
  await player.open();
  await player.startSaltwind();
  return player;
}

test("with neither WebGPU nor WebGL2, the page says so in the player's language", async (test) => {
  const player = await Player.arrive(test, { flags: ["--disable-3d-apis"], locale: "zh-TW" });
  await assert.rejects(player.open(), /既沒有 WebGPU 也沒有 WebGL2/);
});

test("a dropped folder is a game that outlives a restart, whatever its name, until it is removed", async (test) => {
  const player = await Player.arrive(test);
  const name = "<img src=x onerror=alert(1)> 海风";
  execFileSync(process.env.PALCADE, ["extract", "saltwind", player.path(name)]);
  await player.open();
  await player.drop(player.path(name));
  await eventually("the setting", async () => String(await player.stored("/palcade/settings.toml")).includes(name));

  assert.equal(await player.page.locator("img").count(), 1);

  await player.startBrowser();
  await player.open();
  assert.deepEqual(await player.stored(`/files/${name}/game.toml`), fs.readFileSync(player.path(`${name}/game.toml`)));
  await player.frames(20);
  await player.press("ArrowDown ArrowDown");
  await player.startSaltwind();
  await player.press("F5");
  await eventually("the copy's own save", () => player.stored("/palcade/saves/saltwind (2)/quick.save"));

  await player.open();
  await player.press(`${TO_YOUR_FILES} ArrowUp Enter ArrowDown Enter`);
  await eventually("the removal", async () => !(await player.storedPaths()).some((path) => path.startsWith("/files")));
  assert.ok(await player.stored("/palcade/saves/saltwind (2)/quick.save"));
});

test("saves go to the desktop and come from it as the same files", async (test) => {
  const player = await playing(test);
  const own = await player.quickSave();
  await player.open();
  const zip = await player.download(`${TO_YOUR_FILES} Enter`);
  execFileSync("python3", ["-m", "zipfile", "-e", zip, player.path("home")]);
  assert.deepEqual(fs.readFileSync(player.path("home/saves/saltwind/quick.save")), own);
  assert.equal(player.desktop("saltwind", ["--load", "quick"]).level, 1);

  const words = ["play", "saltwind", "--level", "2", "--headless", "--replay", "-"];
  const env = { ...process.env, PALCADE_HOME: player.path("home") };
  execFileSync(process.env.PALCADE, words, { env, input: "30 right\n1 quick-save\n1\n" });
  const theirs = fs.readFileSync(player.path("home/saves/saltwind/quick.save"));
  await player.pick("ArrowDown Enter ArrowDown Enter", player.path("home/saves"));
  await eventually("the import", async () => theirs.equals(await player.stored(QUICK_SAVE)));
  assert.deepEqual(await player.stored("/palcade/saves/saltwind/kept1.save"), own);
});

test("a full store is told, spares what was there, and takes the save once it has room", async (test) => {
  const player = await playing(test);
  const first = await player.quickSave();
  const session = await player.browser.newCDPSession(player.page);
  const origin = player.url.slice(0, -1);
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  // Chromium takes a while to hear of the new quota.
  let kept = first;
  await eventually("the refusal", async () => {
    kept = await player.stored(QUICK_SAVE);
    await player.press("F5");
    await player.frames(20);
    return player.lines.some((line) => line.includes("Not stored"));
  });
  assert.deepEqual(await player.stored(QUICK_SAVE), kept);
  assert.equal(player.stateIn(kept).level, 1);

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  // Each change of a setting has the refused save tried again.
  await eventually("the refused save", async () => {
    await player.press("F11");
    return !kept.equals(await player.stored(QUICK_SAVE));
  });
});

test("with no store at all, the player is told and can play", async (test) => {
  const player = await Player.arrive(test);
  await player.browser.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("refused", "SecurityError");
    };
  });
  await player.open();
  await player.told(/keeps no files/);
  await player.startSaltwind();
  await player.press("F5 Escape ArrowUp ArrowUp Enter");
  assert.ok(fs.statSync(await player.download(`${TO_YOUR_FILES} Enter`)).size > 1000);
});

test("a second tab waits for the first, and then has its saves", async (test) => {
  const player = await playing(test);
  const first = player.page;
  const second = await player.browser.newPage();
  await second.goto(player.url);
  await second.getByText("open in another tab").waitFor();
  await first.bringToFront();
  const save = await player.quickSave();
  await first.close();

  player.page = second;
  await second.locator("#cover").waitFor({ state: "hidden" });
  await player.frames(3);
  const zip = await player.download(`${TO_YOUR_FILES} Enter`);
  execFileSync("python3", ["-m", "zipfile", "-e", zip, player.path("home")]);
  assert.deepEqual(fs.readFileSync(player.path("home/saves/saltwind/quick.save")), save);
});

test("a hidden tab pauses, goes silent and autosaves", async (test) => {
  const autosave = "/palcade/saves/saltwind/auto.save";
  const setVisibility = (state) => {
    Object.defineProperty(document, "visibilityState", { value: state, configurable: true });
    Object.defineProperty(document, "hidden", { value: state === "hidden", configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  const player = await playing(test);
  // Ten seconds are worth saving, and the usual autosave comes after sixty.
  await player.play(12);
  assert.equal(await player.stored(autosave), undefined);

  await player.page.evaluate(setVisibility, "hidden");
  await eventually("silence", () => player.page.evaluate(() => window.audio.state === "suspended"));
  assert.ok(await player.stored(autosave));

  await player.page.evaluate(setVisibility, "visible");
  await eventually("a still picture", async () => {
    const before = await player.screenshot();
    await player.play(1);
    return difference(before, await player.screenshot()) === 0;
  });
});

test("a palette is used, the studio answers the mouse, and a picture is viewed", async (test) => {
  const player = await playing(test);
  fs.writeFileSync(player.path("four.hex"), "000000\n550000\naa0000\nff0000\n");
  await player.drop(player.path("four.hex"));
  await eventually("a picture all in red", async () => {
    const picture = await player.screenshot();
    return colorCount(picture) > 3 && picture.data.every((value, at) => at % 4 !== 1 || value === 0);
  });

  await player.page.setViewportSize({ width: 960, height: 540 });
  await player.press("F2");
  await player.frames(5);
  const before = await player.screenshot();
  await player.page.mouse.move(60, 440);
  await eventually("the cursor to move", async () => difference(before, await player.screenshot()) > 0.002);

  await player.page.setViewportSize({ width: 320, height: 180 });
  await player.open();
  const picture = new PNG({ width: 16, height: 16 });
  picture.data.fill(Buffer.from([12, 200, 34, 255]));
  fs.writeFileSync(player.path("green.png"), PNG.sync.write(picture));
  await player.drop(player.path("green.png"));
  await eventually("the viewer", async () => {
    const { data, width, height } = await player.screenshot();
    return String([...data.subarray(4 * (width * (height / 2) + width / 2)).subarray(0, 3)]) === "12,200,34";
  });
});

test("it goes full screen, follows the page's size, and says when its context is lost", async (test) => {
  const player = await playing(test);
  await player.press("F11");
  await eventually("full screen", () => player.page.evaluate(() => Boolean(document.fullscreenElement)));
  await player.frames(3);
  await player.page.evaluate(() => document.exitFullscreen());
  await eventually("the setting", async () =>
    /^fullscreen = false/m.test(await player.stored("/palcade/settings.toml")),
  );

  await player.page.setViewportSize({ width: 500, height: 400 });
  await eventually("the size", () => player.page.evaluate(() => document.querySelector("canvas").width === 500));

  await player.page.evaluate(() => {
    document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  });
  await player.page.getByText("taken the picture away").waitFor();
  await player.page.getByText("Start again").click();
  await player.page.locator("#cover").waitFor({ state: "hidden" });
});

test("closing the page autosaves", async (test) => {
  const player = await playing(test);
  await player.play(12);
  await player.open();
  assert.ok(await player.stored("/palcade/saves/saltwind/auto.save"));
});
