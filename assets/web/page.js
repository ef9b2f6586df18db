// What the page shows around the program. Text is only ever set as text.

import { say } from "./words.js";

/** @type {string[]} */
const troubles = [];
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;
let hasFailed = false;

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} fraction */
export function showProgress(fraction) {
  element("progress").setAttribute("value", String(fraction));
}

/** @param {string} message */
export function showMessage(message) {
  element("message").textContent = message;
}

/** @param {string} message An empty one hides the banner. */
export function showBanner(message) {
  element("banner").textContent = message;
  element("banner").hidden = message === "";
}

/** @param {string} message The program shows it, among its own notices. */
export function tellTrouble(message) {
  if (!troubles.includes(message)) {
    troubles.push(message);
  }
}

/** @returns {string | undefined} */
export function takeTrouble() {
  return troubles.shift();
}

/**
 * @param {string} title
 * @returns {HTMLCanvasElement}
 */
export function newCanvas(title) {
  document.title = title;
  document.querySelector("canvas")?.remove();
  const canvas = document.body.appendChild(document.createElement("canvas"));
  // wgpu reports the loss of a WebGPU device to the program, but not that of a WebGL context.
  canvas.addEventListener("webglcontextlost", () => {
    if (canvas.isConnected) {
      canvas.blur();
      cover(say("lostGraphics"));
    }
  });
  return canvas;
}

/** @param {boolean} isOn */
export function keepAwake(isOn) {
  void wakeLock?.then((lock) => lock?.release());
  // Play goes on without one.
  wakeLock = isOn ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
}

export function showPicture() {
  element("cover").hidden = true;
  document.querySelector("canvas")?.focus();
}

export function showEnd() {
  if (!hasFailed) {
    cover(say("ended"));
  }
}

export function showNoGraphics() {
  cover(say("noGraphics"));
  hasFailed = true;
}

/** @param {string} cause Only the first is shown, since any other follows from it. */
export function showFailure(cause) {
  if (!hasFailed) {
    cover(say("failed"));
    element("detail").textContent = cause;
    element("detail").hidden = false;
  }
  hasFailed = true;
}

// winit asks to leave full screen even if the browser has left it already, and drops the refusal unhandled.
const exitFullscreen = document.exitFullscreen?.bind(document);
document.exitFullscreen = async () => exitFullscreen?.().catch(() => undefined);

/** @param {string} message */
function cover(message) {
  // A canvas that has the whole screen gives it back when it goes.
  document.querySelector("canvas")?.remove();
  showMessage(message);
  element("progress").hidden = true;
  element("cover").hidden = false;
  const again = element("again");
  again.textContent = say("again");
  again.onclick = () => location.reload();
  again.hidden = false;
  again.focus();
}

/** @returns {boolean} Whether the program is running, and is on show. */
export function isOnShow() {
  return !document.hidden && Boolean(element("cover").hidden);
}
