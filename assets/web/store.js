// Keeps the program's files in IndexedDB, each by its path. One tab has them at a time.

import { showMessage, tellTrouble } from "./page.js";
import { say } from "./words.js";

/** @typedef {{ path: string, bytes: Uint8Array, modified: number }} StoredFile */

/** The folder of what the player has dropped or picked. */
export const COPIES = "/files";
const SAVES = "/palcade/saves";
const FILES = "files";

/** @type {IDBDatabase | undefined} */
let database;
/** @type {StoredFile[]} */
let storedFiles = [];
/**
 * The changes that are not yet known to be stored. A path with `null` has been removed.
 * @type {Map<string, StoredFile | null>}
 */
const unstored = new Map();
/**
 * Of every file that the program has, by its path.
 * @type {Map<string, number>}
 */
const sizes = new Map();
let isCommitDue = false;
let hasAskedToPersist = false;

/**
 * Waits until no other tab has the store, and reads all of it. If the browser refuses one, nothing is kept.
 * A store that opens and cannot be read is an error, since a program that began without its saves would replace them.
 * @param {string} name
 */
export async function openStore(name) {
  try {
    await takeLock(name);
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES, { keyPath: "path" });
    database = await resultOf(opening);
  } catch {
    tellTrouble(say("noStore"));
    return;
  }
  storedFiles = await resultOf(database.transaction(FILES).objectStore(FILES).getAll());
  for (const { path, bytes } of storedFiles) {
    sizes.set(path, bytes.length);
  }
}

/**
 * The lock is held until the page closes.
 * @param {string} name
 */
async function takeLock(name) {
  const { held } = await navigator.locks.query();
  if (held?.some((lock) => lock.name === name)) {
    showMessage(say("otherTab"));
  }
  await new Promise((onTaken, onRefused) => {
    navigator.locks.request(name, () => new Promise(() => onTaken(undefined))).catch(onRefused);
  });
  showMessage(say("loading"));
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {StoredFile[]} */
export function takeStoredFiles() {
  return storedFiles.splice(0);
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes They are the program's memory, and so are copied.
 * @param {number} modified
 */
export function put(path, bytes, modified) {
  sizes.set(path, bytes.length);
  note(path, { path, bytes: bytes.slice(), modified });
}

/** @param {string} path */
export function remove(path) {
  sizes.delete(path);
  note(path, null);
}

/**
 * @param {string} path
 * @param {StoredFile | null} file
 */
function note(path, file) {
  unstored.set(path, file);
  if (!isCommitDue) {
    isCommitDue = true;
    // The program's turn ends first, so a save and its backup change together.
    queueMicrotask(commit);
  }
}

/** Changes that fail are tried again with the next. */
async function commit() {
  isCommitDue = false;
  // Removing a copy frees room, and a save needs little. Neither may fail along with something that has none.
  const changes = [...unstored];
  const groupOf = (/** @type {string} */ path) => [COPIES, SAVES].find((folder) => isUnder(path, [folder]));
  const groups = [COPIES, SAVES, undefined].map((group) => changes.filter(([path]) => groupOf(path) === group));
  const isStored = (await Promise.all(groups.map(storeTogether))).every(Boolean);
  // The browser then asks before it closes the page.
  onbeforeunload = isStored ? null : (event) => event.preventDefault();
  if (!isStored) {
    tellTrouble(say(database ? "notStored" : "noStore"));
  }
}

/**
 * @param {[string, StoredFile | null][]} changes
 * @returns {Promise<boolean>} Whether they were stored.
 */
async function storeTogether(changes) {
  if (changes.length === 0) {
    return true;
  }
  const isStored = await transact((files) => {
    for (const [path, file] of changes) {
      if (file) {
        files.put(file);
      } else {
        files.delete(path);
      }
    }
  });
  for (const [path, file] of isStored ? changes : []) {
    if (unstored.get(path) === file) {
      unstored.delete(path);
    }
    if (path.endsWith(".save")) {
      askToPersist();
    }
  }
  return isStored;
}

/**
 * Stores files in place of all that was at or under some paths. It is a transaction of its own, so that a game
 * which does not fit holds up no save.
 * @param {string[]} roots
 * @param {StoredFile[]} added
 * @returns {Promise<boolean>} Whether they were stored.
 */
export function replace(roots, added) {
  askToPersist();
  for (const path of [...sizes.keys(), ...unstored.keys()].filter((path) => isUnder(path, roots))) {
    sizes.delete(path);
    unstored.delete(path);
  }
  for (const { path, bytes } of added) {
    sizes.set(path, bytes.length);
  }
  return transact((files) => {
    for (const root of roots) {
      files.delete(root);
      // `0` is the character after `/`.
      files.delete(IDBKeyRange.bound(`${root}/`, `${root}0`, false, true));
    }
    for (const file of added) {
      files.put(file);
    }
  });
}

/**
 * @param {string[]} roots
 * @returns {number[]} The size of each file that is at or under none of them.
 */
export function sizesOutside(roots) {
  return [...sizes].filter(([path]) => !isUnder(path, roots)).map(([, size]) => size);
}

/**
 * @param {string} root
 * @returns {boolean}
 */
export function hasFilesAt(root) {
  return [...sizes.keys()].some((path) => isUnder(path, [root]));
}

/**
 * @param {string} path
 * @param {string[]} roots
 * @returns {boolean}
 */
function isUnder(path, roots) {
  return roots.some((root) => path === root || path.startsWith(`${root}/`));
}

/**
 * Makes all of some changes, or none.
 * @param {(files: IDBObjectStore) => void} change
 * @returns {Promise<boolean>} Whether they were made.
 */
function transact(change) {
  return new Promise((resolve) => {
    let transaction;
    try {
      transaction = database?.transaction(FILES, "readwrite", { durability: "strict" });
      if (!transaction) {
        return resolve(false);
      }
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
      change(transaction.objectStore(FILES));
      // A page that is closing is not there to commit later.
      transaction.commit();
    } catch {
      transaction?.abort();
      resolve(false);
    }
  });
}

/** Some browsers ask the player, so this waits until there is something to lose. */
function askToPersist() {
  if (!hasAskedToPersist) {
    hasAskedToPersist = true;
    void navigator.storage?.persist();
  }
}
