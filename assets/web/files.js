// Takes in the files that the player drops or picks, and gives out downloads.

import { showBanner, tellTrouble } from "./page.js";
import { COPIES, hasFilesAt, replace, sizesOutside } from "./store.js";
import { say } from "./words.js";

/** @import { StoredFile } from "./store.js" */
/** @typedef {{ path: string, file: File }} ChosenFile Its path is from the top of what was chosen. */
/** @typedef {{ path: string, roots: string[], files: StoredFile[] }} Arrival */

const MAX_BYTES = 2 ** 30;
const MAX_FILES = 100_000;
const REQUESTS_AT_ONCE = 500;
const DOWNLOAD_MILLISECONDS = 60_000;

/** @type {Arrival[]} */
const arrivals = [];
/** @type {Promise<void> | undefined} */
let storeOpened;

/** @returns {Arrival | undefined} */
export function takeArrival() {
  return arrivals.shift();
}

/** @param {Promise<void>} opened A drop that comes before the store is open waits for this. */
export function listenForDrops(opened) {
  storeOpened = opened;
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    // The items can be read only during the event.
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    const loose = [...(event.dataTransfer?.files ?? [])].map(chosenFileOf);
    void copyIn(async () => (entries.length > 0 ? filesUnder(entries) : loose));
  });
}

/** @param {boolean} wantsFolder */
export function pick(wantsFolder) {
  const input = document.createElement("input");
  // One that is in no page may be collected while its dialog is open.
  document.querySelector("input")?.remove();
  document.body.append(input);
  input.hidden = true;
  input.type = "file";
  input.webkitdirectory = wantsFolder;
  input.onchange = () => copyIn(async () => [...(input.files ?? [])].map(chosenFileOf));
  if (navigator.userActivation.isActive) {
    input.click();
    return;
  }
  // Not every browser lets a pad's press open a dialog.
  showBanner(say("clickToPick"));
  onpointerup = onkeydown = (/** @type {Event} */ event) => {
    onpointerup = onkeydown = null;
    showBanner("");
    if (event.type === "pointerup") {
      input.click();
    }
  };
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
}

/**
 * @param {File} file
 * @returns {ChosenFile}
 */
function chosenFileOf(file) {
  return { path: file.webkitRelativePath || file.name, file };
}

/**
 * Each answer of the browser's waits for a frame to end, so it is asked for many things at once.
 * @template Item, Answer
 * @param {Item[]} items
 * @param {(item: Item) => Promise<Answer>} ask
 * @returns {Promise<Answer[]>}
 */
async function askForEach(items, ask) {
  const answers = [];
  for (let at = 0; at < items.length; at += REQUESTS_AT_ONCE) {
    answers.push(...(await Promise.all(items.slice(at, at + REQUESTS_AT_ONCE).map(ask))));
  }
  return answers;
}

/**
 * It stops soon after there are too many.
 * @param {FileSystemEntry[]} tops
 * @returns {Promise<ChosenFile[]>}
 */
async function filesUnder(tops) {
  /** @type {FileSystemEntry[]} */
  let found = [];
  for (let level = tops; level.length > 0 && found.length <= MAX_FILES;) {
    found = found.concat(level.filter((entry) => entry.isFile));
    const folders = /** @type {FileSystemDirectoryEntry[]} */ (level.filter((entry) => entry.isDirectory));
    level = (await askForEach(folders, entriesIn)).flat();
  }
  const files = /** @type {FileSystemFileEntry[]} */ (found.slice(0, MAX_FILES + 1));
  return askForEach(files, async (entry) => ({
    path: entry.fullPath.slice(1),
    file: await new Promise(entry.file.bind(entry)),
  }));
}

/**
 * @param {FileSystemDirectoryEntry} folder
 * @returns {Promise<FileSystemEntry[]>}
 */
async function entriesIn(folder) {
  const reader = folder.createReader();
  const entries = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise(reader.readEntries.bind(reader));
    if (batch.length === 0) {
      return entries;
    }
    entries.push(...batch);
  }
}

/** @param {() => Promise<ChosenFile[]>} list */
async function copyIn(list) {
  showBanner(say("copying"));
  try {
    const chosen = (await list()).map(withArchiveInFolder);
    await storeOpened;
    await store(chosen);
  } catch (error) {
    tellTrouble(say("unreadable", error));
  }
  showBanner("");
  document.querySelector("canvas")?.focus();
}

/**
 * Captain Claw takes all that is beside its archive for part of the game, so a lone one gets a folder.
 * @param {ChosenFile} chosen
 * @returns {ChosenFile}
 */
function withArchiveInFolder({ path, file }) {
  return { path: path.replace(/^([^/]*[^/.])\.rez$/i, "$1/$&"), file };
}

/** @param {ChosenFile[]} chosen */
async function store(chosen) {
  const names = [...new Set(chosen.map(({ path }) => path.split("/")[0]))];
  if (names.length === 0) {
    return tellTrouble(say("empty"));
  }
  const roots = names.map((name) => `${COPIES}/${name}`);
  const sizes = [...chosen.map(({ file }) => file.size), ...sizesOutside(roots)];
  if (sizes.length > MAX_FILES || sizes.reduce((sum, size) => sum + size) > MAX_BYTES) {
    return tellTrouble(say("tooLarge", names[0]));
  }

  const replaced = names.filter((_, at) => hasFilesAt(roots[at]));
  if (replaced.length > 0 && !confirm(say("replace", replaced.join(", ")))) {
    return;
  }

  const files = await askForEach(chosen, async ({ path, file }) => ({
    path: `${COPIES}/${path}`,
    bytes: new Uint8Array(await file.arrayBuffer()),
    modified: Date.now(),
  }));
  if (!(await replace(roots, files))) {
    tellTrouble(say("copyNotStored", names[0]));
  }
  // They come in together, since one may refer to another, and are then opened in turn.
  arrivals.push(...roots.map((path, at) => (at === 0 ? { path, roots, files } : { path, roots: [], files: [] })));
}
