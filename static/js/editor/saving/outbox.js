// Changes that the server has not confirmed, in the browser's storage. Each has a key of its own, so that two tabs
// never overwrite each other, and the keys name the user and the layer, so that nobody else's page reads them.

/** @import {Change} from "../state/layer.js" */

/** @typedef {{change: Change, order: number, refusal?: string}} Letter */

export class Outbox {
  /** What the storage would not take, because it is full or switched off. @type {Map<string, Letter>} */
  #unstored = new Map();

  /**
   * @param {Storage | undefined} storage
   * @param {string} scope
   * @param {string} [page] The address of the editor that sends these changes, for other pages to link to.
   */
  constructor(storage, scope, page) {
    this.page = page;
    this.storage = storage;
    this.prefix = `goldthread:${scope}:`;
  }

  /** Whether closing the tab would lose nothing. */
  get isSafe() {
    return this.#unstored.size === 0;
  }

  /** Oldest first. @returns {Letter[]} */
  letters() {
    const letters = new Map();
    for (let n = 0; n < (this.storage?.length ?? 0); n++) {
      const key = this.storage?.key(n);
      const stored = key?.startsWith(this.prefix) && this.storage?.getItem(key);
      if (stored) letters.set(key, JSON.parse(stored));
    }
    for (const [id, letter] of this.#unstored) letters.set(this.prefix + id, letter);
    return [...letters.values()].sort((a, b) => a.order - b.order);
  }

  /** @param {Letter} letter */
  put({ change, order, refusal }) {
    const letter = { change, order, refusal };
    this.#unstored.set(change.id, letter);
    try {
      this.storage?.setItem(this.prefix + change.id, JSON.stringify({ ...letter, page: this.page }));
      if (this.storage) this.#unstored.delete(change.id);
    } catch {
      // The storage is full. The letter stays in memory, and `isSafe` makes the page say so.
    }
  }

  /** @param {string} id */
  remove(id) {
    this.#unstored.delete(id);
    this.storage?.removeItem(this.prefix + id);
  }
}
