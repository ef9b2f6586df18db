// Serves a built folder on loopback, and drives it in Chromium as a player would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

/** Both run on SwiftShader, a software adapter. */
export const BACK_ENDS = {
  webgl2: [],
  webgpu: ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader"],
};
export const QUICK_SAVE = "/palcade/saves/saltwind/quick.save";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".png": "image/png" };
const PATIENCE_MILLISECONDS = 300_000;
const TESTS = path.dirname(new URL(import.meta.url).pathname);

export function inRepository(relative) {
  return path.join(TESTS, "../..", relative);
}

/** Calls `attempt` until it gives something. */
export async function eventually(what, attempt) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    const outcome = await attempt();
    if (outcome) return outcome;
    assert.ok(Date.now() < deadline, `gave up waiting for ${what}`);
    await sleep(100);
  }
}

function serve(folder) {
  return http.createServer((request, response) => {
    const name = path.basename(request.url) || "index.html";
    fs.readFile(path.join(name === "tap.js" ? TESTS : folder, name), (error, bytes) => {
      response.writeHead(error ? 404 : 200, {
        "Content-Type": TYPES[path.extname(name)] ?? "application/octet-stream",
      });
      response.end(bytes);
    });
  });
}

/** Runs in the page before its own scripts. */
function instrument() {
  const getContext = HTMLCanvasElement.prototype.getContext;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    window.contextKind = kind;
    return getContext.call(this, kind, ...rest);
  };

  window.peaks = [];
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (destination) {
    window.audio = this.context;
    this.context.audioWorklet.addModule("tap.js").then(() => {
      const tap = new AudioWorkletNode(this.context, "tap", { numberOfOutputs: 0 });
      tap.port.onmessage = ({ data }) => window.peaks.push(data);
      connect.call(this, tap);
    });
    return connect.call(this, destination);
  };

  window.pad = null;
  navigator.getGamepads = () => [window.pad, null, null, null];
  if (navigator.storage) navigator.storage.persist = async () => (window.hasAskedToPersist = true);
}

/** One browser with a profile of its own. It is closed when the test ends. */
export class Player {
  lines = [];
  faults = [];

  static async arrive(test, { flags = [], folder = process.env.PALCADE_WEB, ...options } = {}) {
    const player = new Player();
    player.scratch = fs.mkdtempSync(path.join(os.tmpdir(), "palcade-web"));
    const server = serve(folder).listen(0, "127.0.0.1");
    await once(server, "listening");
    player.url = `http://127.0.0.1:${server.address().port}/`;
    player.options = {
      executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
      args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", ...flags],
      viewport: { width: 320, height: 180 },
      locale: "en-GB",
      ...options,
    };
    test.after(async () => {
      await player.browser?.close();
      server.close();
      fs.rmSync(player.scratch, { recursive: true });
      assert.deepEqual(player.faults, []);
    });
    await player.startBrowser();
    return player;
  }

  async startBrowser() {
    await this.browser?.close();
    this.browser = await chromium.launchPersistentContext(this.path("profile"), this.options);
    this.browser.setDefaultTimeout(PATIENCE_MILLISECONDS);
    await this.browser.addInitScript(instrument);
    this.browser.on("console", (message) => this.lines.push(message.text()));
    this.browser.on("weberror", (error) => this.faults.push(String(error.error())));
    this.browser.on("request", (request) => {
      if (request.method() !== "GET" || !request.url().startsWith(this.url)) this.faults.push(request.url());
    });
    [this.page] = this.browser.pages();
    // Playwright takes a while to begin catching dialogs, and could miss the first.
    this.page.on("filechooser", () => {});
  }

  path(name) {
    return path.join(this.scratch, name);
  }

  /** Opens or reloads the page, and waits for the program's picture. */
  async open() {
    await this.page.goto(this.url);
    await this.page.locator("#cover[hidden], #again:not([hidden])").waitFor({ state: "attached" });
    assert.ok(await this.page.locator("#cover").isHidden(), await this.page.locator("#cover").innerText());
    await this.frames(3);
  }

  /** Waits for some frames, and for the ticks that a game needs to see a press. */
  frames(count) {
    return this.page.evaluate(async (count) => {
      await new Promise((resolve) => setTimeout(resolve, 20 * count));
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Waits until a game has been played for this long. It catches up on no more than 250 ms in a frame. */
  play(seconds) {
    return this.page.evaluate(async (left) => {
      for (let last = await new Promise(requestAnimationFrame); left > 0;) {
        const now = await new Promise(requestAnimationFrame);
        left -= Math.min(now - last, 250);
        last = now;
      }
    }, 1000 * seconds);
  }

  /** Presses each of some keys in turn. */
  async press(keys) {
    for (const key of keys.split(" ")) {
      await this.page.keyboard.press(key);
      await this.frames(2);
    }
  }

  /** Plugs a pad in if need be, and holds just these of its buttons. */
  async setPad({ buttons = [], axes = [0, 0, 0, 0] }) {
    const states = Array.from({ length: 17 }, (_, at) => ({
      pressed: buttons.includes(at),
      value: +buttons.includes(at),
    }));
    const pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes, buttons: states };
    await this.page.evaluate((pad) => (window.pad = pad), pad);
    await this.frames(2);
  }

  async pressPad(...buttons) {
    for (const button of buttons) {
      await this.setPad({ buttons: [button] });
      await this.setPad({});
    }
  }

  /** Drops files or folders on the page, as the desktop does. */
  async drop(...files) {
    const session = await this.browser.newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", {
        type,
        x: 9,
        y: 9,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
    await this.frames(1);
    await this.page.locator("#banner").waitFor({ state: "hidden" });
    await this.frames(3);
  }

  /** Presses keys that open the browser's dialog, and chooses a file or a folder in it. */
  async pick(keys, file) {
    const [dialog] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(keys)]);
    await dialog.setFiles(file);
    await eventually("the copy", async () =>
      (await this.storedPaths()).some((kept) => kept.includes(path.basename(file))),
    );
    await this.frames(5);
  }

  /** Presses keys that give a download, and returns its path. */
  async download(keys) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(keys)]);
    await download.saveAs(this.path(download.suggestedFilename()));
    return this.path(download.suggestedFilename());
  }

  /** Waits for a line on the console. */
  told(pattern) {
    return eventually(`${pattern} among ${this.lines}`, () => this.lines.find((line) => pattern.test(line)));
  }

  async screenshot() {
    return PNG.sync.read(await this.page.screenshot());
  }

  /** Calls a method of the page's store, and returns the result as plain data. */
  askStore(method, key) {
    const ask = async ([method, key]) => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open(`palcade/${document.body.dataset.program}`));
      const answer = await result(database.transaction("files").objectStore("files")[method](key));
      database.close();
      return answer?.bytes ? [...answer.bytes] : answer;
    };
    return this.page.evaluate(ask, [method, key]);
  }

  storedPaths() {
    return this.askStore("getAllKeys");
  }

  async stored(file) {
    const bytes = await this.askStore("get", file);
    return bytes && Buffer.from(bytes);
  }

  /** Runs the desktop's program off screen, in a folder of this player's, and returns the last state. */
  desktop(game, options, replay = "0\n") {
    fs.writeFileSync(this.path("desktop.replay"), replay);
    const words = ["play", game, "--headless", "--state", "-", "--replay", this.path("desktop.replay"), ...options];
    const env = { ...process.env, PALCADE_HOME: this.path("home") };
    return JSON.parse(execFileSync(process.env.PALCADE, words, { env }).toString());
  }

  /** The state of Saltwind in a save, as the desktop's program reads it. */
  stateIn(save) {
    fs.mkdirSync(this.path("home/saves/saltwind"), { recursive: true });
    fs.writeFileSync(this.path("home/saves/saltwind/quick.save"), save);
    return this.desktop("saltwind", ["--load", "quick"]);
  }

  /** From the launcher's first row, through the game's page and its list of levels. */
  startSaltwind() {
    return this.press("Enter ArrowDown Enter Enter");
  }

  /** Returns the quick save once the store has a new one. */
  async quickSave() {
    const before = await this.stored(QUICK_SAVE);
    await this.press("F5");
    return eventually("a quick save", async () => {
      const now = await this.stored(QUICK_SAVE);
      return !before?.equals(now) && now;
    });
  }
}

/** The share of pixels in which two pictures differ by more than rounding. */
export function difference(first, second) {
  assert.deepEqual([first.width, first.height], [second.width, second.height]);
  let count = 0;
  for (let at = 0; at < first.data.length; at += 4) {
    count += [0, 1, 2].some((channel) => Math.abs(first.data[at + channel] - second.data[at + channel]) > 6);
  }
  return count / (first.width * first.height);
}

export function colorCount(picture) {
  return new Set(new Uint32Array(Uint8Array.from(picture.data).buffer)).size;
}

export function readPng(file) {
  return PNG.sync.read(fs.readFileSync(file));
}
