// Keeps the layer on screen equal to the server's, plus the changes that are still waiting.
//
// A change is painted and put in the outbox at once, then sent, oldest first. When the server reports changes from
// elsewhere, the waiting ones are lifted off, the news is applied, and those that still fit are put back. Only the
// server refuses a change: one that does not fit here may simply have been saved already, by a tab that then closed.

import { inverse } from "../state/layer.js";
import { Signal } from "../state/signal.js";
import { Failure } from "./server.js";

/** @import {Entry} from "../state/history.js" */
/** @import {Change, Layer, RecordChange} from "../state/layer.js" */
/** @import {Letter, Outbox} from "./outbox.js" */
/** @import {News, Server} from "./server.js" */

export class Store {
  /** @type {(Letter & {shown: boolean})[]} */
  waiting = [];
  /** @type {Letter[]} */
  refused = [];
  /** Why the waiting changes cannot be sent just now. @type {Failure | undefined} */
  trouble;
  /** The saved changes that this tab knows, oldest first and up to `version`. @type {Entry[]} */
  #saved = [];
  /** @type {Promise<void> | undefined} */
  #running;
  #wantsNews = false;
  changed = new Signal();

  /**
   * @param {Layer} layer
   * @param {number} version
   * @param {Outbox} outbox
   * @param {Server} server
   */
  constructor(layer, version, outbox, server) {
    this.layer = layer;
    this.version = version;
    this.outbox = outbox;
    this.server = server;
    this.readOutbox();
  }

  /** @param {string} label @param {RecordChange[]} records @param {string | null} undoes */
  commit(label, records, undoes = null) {
    const order = Math.max(Date.now(), (this.waiting.at(-1)?.order ?? 0) + 1);
    const letter = { change: { id: uuid(), label, undoes, records }, order, shown: true };
    this.outbox.put(letter);
    this.waiting.push(letter);
    this.layer.apply(records);
    this.changed.send();
    if (!this.trouble) void this.#run();
  }

  /** Take up what another tab, or an earlier visit, has left. */
  readOutbox() {
    const letters = this.outbox.letters();
    const known = new Set(this.waiting.map(({ change }) => change.id));
    this.refused = letters.filter(({ refusal }) => refusal);
    const found = letters.filter(({ change, refusal }) => !refusal && !known.has(change.id));
    const refused = this.refused.map(({ change }) => change.id).filter((id) => known.has(id));
    if (found.length || refused.length) this.#rebase([], refused, found);
    this.changed.send();
  }

  /** Send what waits and fetch what is new. It resolves when that is done or has failed: see `trouble`. */
  sync() {
    this.#wantsNews = true;
    return this.#run();
  }

  /** Give up a refused change. @param {string} id */
  discard(id) {
    this.outbox.remove(id);
    this.readOutbox();
  }

  /** The changes behind what is on screen, oldest first, as far back as they are loaded. @returns {Entry[]} */
  history() {
    return [...this.#saved, ...this.waiting.filter(({ shown }) => shown).map(({ change }) => change)];
  }

  get hasEarlier() {
    return this.#saved.length < this.version;
  }

  async loadEarlier() {
    const oldest = () => this.version - this.#saved.length + 1;
    if (!this.hasEarlier) return;
    const entries = await this.server.history(oldest());
    this.#saved = [...entries.filter(({ version = 0 }) => version < oldest()), ...this.#saved];
    this.changed.send();
  }

  #run() {
    // The request is left to a later turn, so that it is not part of the key press.
    this.#running ??= new Promise((resolve) => setTimeout(resolve)).then(() => this.#exchange());
    return this.#running;
  }

  async #exchange() {
    try {
      while (this.waiting.length || this.#wantsNews) {
        this.#wantsNews = false;
        const letter = this.waiting[0];
        if (letter) await this.#send(letter);
        else this.#receive(await this.server.news(this.version));
        this.trouble = undefined;
        this.changed.send();
      }
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.trouble = error;
    } finally {
      this.#running = undefined;
      this.changed.send();
    }
  }

  /** @param {Letter} letter */
  async #send(letter) {
    try {
      this.#receive(await this.server.send(letter.change, this.version), letter.change);
    } catch (error) {
      if (!(error instanceof Failure) || error.kind !== "refused") throw error;
      this.outbox.put({ ...letter, refusal: error.message });
      this.readOutbox();
      this.#wantsNews = true;
    }
  }

  /** @param {News} news @param {Change} [sent] */
  #receive({ version, changes }, sent) {
    if (version !== this.version + changes.length) {
      throw new Failure("denied", "The layer on the server has been replaced. Reload this page.");
    }
    const settled = [...changes, ...(sent ? [sent] : [])].map(({ id }) => id);
    const [first] = this.waiting;
    if (changes.length === 1 && first?.shown && settled.every((id) => id === first.change.id)) this.waiting.shift();
    else if (settled.length) this.#rebase(changes, settled, []);
    this.#saved = this.#saved.concat(changes);
    this.version = version;
    for (const id of settled) this.outbox.remove(id);
  }

  /** @param {Change[]} news @param {string[]} settled Ids that no longer wait. @param {Letter[]} found */
  #rebase(news, settled, found) {
    for (const { change, shown } of this.waiting.toReversed()) if (shown) this.layer.apply(inverse(change.records));
    for (const { records } of news) this.layer.apply(records);
    const gone = new Set(settled);
    const letters = [...this.waiting, ...found].filter(({ change }) => !gone.has(change.id));
    this.waiting = letters
      .sort((a, b) => a.order - b.order)
      .map((letter) => {
        const shown = this.layer.fits(letter.change.records);
        if (shown) this.layer.apply(letter.change.records);
        return { ...letter, shown };
      });
  }
}

/** `crypto.randomUUID` is missing on a server without HTTPS. */
function uuid() {
  const hex = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0"));
  return hex.join("").replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");
}
