// Where the annotator is and how long they have worked, reported now and then and when they leave.

import { Failure } from "./server.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {HttpServer} from "./server.js" */

// A longer pause between two inputs is a break, and is not counted.
const LONGEST_PAUSE_MS = 60_000;
const REPORT_EVERY_MS = 10_000;

export class Progress {
  #activeMs = 0;
  /** @type {number | undefined} */
  #lastInput;
  /** @type {string | undefined} */
  #reported;

  /** @param {Editor} editor @param {HttpServer} server */
  constructor(editor, server) {
    this.editor = editor;
    this.server = server;
  }

  start() {
    for (const type of ["keydown", "pointerdown", "wheel"]) {
      addEventListener(type, ({ timeStamp }) => this.input(timeStamp), { capture: true, passive: true });
    }
    document.addEventListener("visibilitychange", () => {
      this.#lastInput = undefined;
      if (document.hidden) void this.report();
    });
    addEventListener("pagehide", () => void this.report());
    setInterval(() => void this.report(), REPORT_EVERY_MS);
  }

  /** @param {number} time In milliseconds. */
  input(time) {
    const pause = time - (this.#lastInput ?? time);
    if (pause <= LONGEST_PAUSE_MS) this.#activeMs += pause;
    this.#lastInput = time;
  }

  async report() {
    const seconds = Math.floor(this.#activeMs / 1000);
    const cursor = this.editor.cursor?.key;
    if (this.editor.readOnly || (!seconds && cursor === this.#reported)) return;
    this.#activeMs -= seconds * 1000;
    this.#reported = cursor;
    try {
      await this.server.request("POST", "progress/", { cursor, seconds }, { keepalive: true });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.#activeMs += seconds * 1000;
      this.#reported = undefined;
    }
  }
}
