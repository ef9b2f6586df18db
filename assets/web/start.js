// Loads the program and its files, and runs its `main`.

import { listenForDrops } from "./files.js";
import { showEnd, showFailure, showMessage, showProgress } from "./page.js";
import { openSound } from "./sound.js";
import { openStore } from "./store.js";
import { say } from "./words.js";

/** The file that wasm-bindgen writes. */
const BINDINGS = "./program.js";
/** winit leaves `main` by an exception that begins so, and the browser then drives its loop. */
const LOOP_HAS_BEGUN = "Using exceptions for control flow";

/**
 * @param {number} totalBytes A server that compresses the file gives another length.
 * @returns {Promise<WebAssembly.Module>}
 */
async function fetchProgram(totalBytes) {
  const response = await fetch("program_bg.wasm");
  if (!response.ok || !response.body) {
    throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
  }
  let loadedBytes = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      loadedBytes += chunk.length;
      showProgress(loadedBytes / totalBytes);
      output.enqueue(chunk);
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

async function start() {
  const { program: name, bytes } = document.body.dataset;
  showMessage(say("loading"));
  const storeOpened = openStore(`palcade/${name}`);
  listenForDrops(storeOpened);
  const [program, bindings] = await Promise.all([fetchProgram(Number(bytes)), import(BINDINGS), storeOpened]);
  await openSound(program);
  await bindings.default({ module_or_path: program });
}

// A program that has run out of memory or of stack cannot say so itself.
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
    showFailure(String(error));
  }
});

start().then(showEnd, (error) => {
  if (!String(error).includes(LOOP_HAS_BEGUN)) {
    showFailure(String(error));
  }
});
