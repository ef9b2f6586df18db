// Playing, on both of the browser's back ends.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { BACK_ENDS, Player, QUICK_SAVE, colorCount, difference, eventually, inRepository, readPng } from "./support.js";

const SOUTH = 0;
const START = 9;
const DOWN = 13;

test("the program is under 12 MB compressed", () => {
  assert.ok(gzipSync(fs.readFileSync(`${process.env.PALCADE_WEB}/program_bg.wasm`)).length < 12e6);
});

for (const [backEnd, flags] of Object.entries(BACK_ENDS)) {
  test(`${backEnd}: a level is played to the same state as on the desktop`, async (test) => {
    const player = await Player.arrive(test, { flags });
    await player.open();
    assert.equal(await player.page.evaluate(() => window.contextKind), backEnd);

    const replay = inRepository("tests/replays/saltwind/01.replay");
    await player.drop(replay);
    const state = JSON.parse(await player.told(/"hash"/));
    assert.deepEqual(state, player.desktop("saltwind", [], fs.readFileSync(replay)));
    assert.notEqual(state.hash, player.desktop("saltwind", ["--level", "1"]).hash);
  });

  test(`${backEnd}: the picture is the software renderer's, in the screen's own pixels`, async (test) => {
    const player = await Player.arrive(test, {
      flags: [...flags, "--force-device-scale-factor=2"],
      deviceScaleFactor: 2,
    });
    await player.open();
    await player.startSaltwind();
    await player.frames(20);
    await player.press("Escape");
    await player.frames(20);

    const shown = await player.screenshot();
    assert.deepEqual([shown.width, shown.height], [640, 360]);
    assert.ok(colorCount(shown) > 50);
    assert.ok(difference(shown, readPng(await player.download("F12"))) < 0.002);
  });

  test(`${backEnd}: a pad steers, and its save outlives a reload and a restart`, async (test) => {
    const player = await Player.arrive(test, { flags });
    await player.open();
    await player.setPad({});
    await player.pressPad(SOUTH, DOWN, SOUTH, SOUTH);
    await player.setPad({ axes: [1, 0, 0, 0] });
    await player.play(0.5);
    await player.setPad({});
    await player.play(1);
    await player.pressPad(START, DOWN, SOUTH);
    const save = await eventually("the save", () => player.stored(QUICK_SAVE));
    const walked = player.stateIn(save).hero.x;
    assert.ok(walked > player.desktop("saltwind", ["--level", "1"]).hero.x + 20);
    assert.ok(await eventually("the request", () => player.page.evaluate(() => window.hasAskedToPersist)));

    await player.open();
    await player.startBrowser();
    await player.open();
    assert.deepEqual(await player.stored(QUICK_SAVE), save);
    // Continue is the first row of the game's page.
    await player.press("Enter Enter");
    assert.ok(Math.abs(player.stateIn(await player.quickSave()).hero.x - walked) < 20);
  });

  test(`${backEnd}: sound starts on the first press, and plays on through a stalled page`, async (test) => {
    const player = await Player.arrive(test, {
      flags: [...flags, "--autoplay-policy=document-user-activation-required"],
    });
    // Whatever Playwright itself runs in the page counts as a press.
    const session = await player.browser.newCDPSession(player.page);
    const ask = async (expression) => (await session.send("Runtime.evaluate", { expression })).result.value;
    await player.page.goto(player.url);
    await eventually("the picture", () => ask("document.getElementById('cover').hidden"));
    assert.equal(await ask("audio.state"), "suspended");
    await player.page.keyboard.press("q");
    await eventually("sound", () => ask("audio.state === 'running'"));
    await eventually("music", () =>
      player.page.evaluate(() => window.peaks.filter((peak) => peak > 0.02).length > 200),
    );

    const peaks = await player.page.evaluate(async () => {
      const first = window.peaks.length;
      const end = window.audio.currentTime + 2;
      while (window.audio.currentTime < end && window.audio.state === "running");
      while (window.peaks.length < first + 650) await new Promise(requestAnimationFrame);
      return window.peaks.slice(first);
    });
    assert.ok(Math.min(...peaks) > 0 && Math.max(...peaks) > 0.02 && Math.max(...peaks) <= 1);
  });

  test(`${backEnd}: a game of the library's plays unchanged, and keeps its store`, async (test) => {
    const player = await Player.arrive(test, { flags, folder: process.env.PALCADE_WEB_SHOOTER });
    await player.open();
    assert.equal(await player.page.title(), "Night Tide");
    assert.ok(colorCount(await player.screenshot()) > 20);
    const store = "/palcade/saves/app-night-tide/store.save";
    const unplayed = await eventually("the store", () => player.stored(store));
    await player.page.keyboard.down("Space");
    await eventually("a score", async () => !unplayed.equals(await player.stored(store)));
    await player.open();
    assert.ok(!unplayed.equals(await player.stored(store)));
  });
}
