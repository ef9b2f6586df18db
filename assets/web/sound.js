// Starts the mixer in an audio worklet, and passes the program's packets to it.

import { isOnShow, tellTrouble } from "./page.js";
import { say } from "./words.js";

/** The worklet makes the music too, so it is given some time in hand. */
const LATENCY_SECONDS = 0.03;
const WATCH_MILLISECONDS = 200;

/** @type {AudioWorkletNode | undefined} */
let mixer;

/**
 * Without sound, the program still runs.
 * @param {WebAssembly.Module} program
 */
export async function openSound(program) {
  try {
    const context = new AudioContext({ latencyHint: LATENCY_SECONDS });
    await context.audioWorklet.addModule("mixer.js");
    const options = { numberOfInputs: 0, outputChannelCount: [2], processorOptions: { program } };
    mixer = new AudioWorkletNode(context, "mixer", options);
    mixer.onprocessorerror = (event) => tellTrouble(say("noSound", event.message));
    mixer.connect(context.destination);
    playWhileOnShow(context);
  } catch (error) {
    tellTrouble(say("noSound", error));
  }
}

/** @param {AudioContext} context */
function playWhileOnShow(context) {
  const follow = () => {
    if (!isOnShow()) {
      void context.suspend();
    } else if (context.state !== "running" && navigator.userActivation.hasBeenActive) {
      void context.resume();
    }
  };
  for (const event of ["keydown", "pointerdown", "pointerup", "visibilitychange"]) {
    document.addEventListener(event, follow, { capture: true });
  }
  // A pad's press sends no event.
  setInterval(follow, WATCH_MILLISECONDS);
}

/** @returns {boolean} */
export function isAudible() {
  return mixer?.context.state === "running";
}

/**
 * @param {Uint8Array} header
 * @param {Uint8Array} payload
 */
export function post(header, payload) {
  const packet = new Uint8Array(header.length + payload.length);
  packet.set(header);
  packet.set(payload, header.length);
  mixer?.port.postMessage(packet, [packet.buffer]);
}
