// One scrolling column of text. All of the text is in the page, so that the browser's find works, but it lies in sheets
// of a screenful or so, which the browser lays out only near the viewport. Even a sheet that is not laid out costs a
// little in every frame, so sheets are bound in chapters, which are skipped in the same way.

import { bisect } from "../state/spans.js";
import { element } from "./dom.js";

/** @import {Block} from "./block.js" */

/**
 * Sizes are in characters, with each line, and each byline, counted as a full one.
 * @typedef {{element: HTMLElement, size: number, sheets: Sheet[]}} Chapter
 *
 * @typedef {object} Sheet
 * @property {HTMLElement} element
 * @property {number} size
 * @property {Block[]} blocks
 * @property {number} start Its position in the thread.
 * @property {number} above The size of its chapter's earlier sheets.
 * @property {Chapter} chapter
 * @property {Pane} pane
 */

const SHEET_SIZE = 1500;
const SHEETS_IN_CHAPTER = 12;
const LINE = 60;
const LINE_HEIGHT = 35;
const PARAGRAPH_GAP = 0.3;
// Text within this share of the pane's height of the viewport is near.
const NEAR = 0.5;

export class Pane {
  /** @type {Chapter[]} */
  #chapters = [];
  /** @type {Set<Sheet | Chapter>} */
  #near = new Set();
  /** The blocks on screen, and the other near ones with the nearest first, as of the last survey. @type {Block[]} */
  seen = [];
  /** @type {Block[]} */
  unseen = [];

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  get sheets() {
    return this.#chapters.flatMap(({ sheets }) => sheets);
  }

  /** @param {HTMLElement} content @param {Block[]} blocks Those inside it. @param {number} start */
  add(content, blocks, start) {
    const last = this.#chapters.at(-1)?.sheets.at(-1);
    const sheet = last && last.size <= SHEET_SIZE ? last : this.#newSheet(start);
    let size = content === blocks[0]?.element ? 0 : LINE;
    for (const { start, end } of blocks) size += LINE * (Math.ceil((end - start) / LINE) + PARAGRAPH_GAP);
    sheet.element.appendChild(content);
    sheet.blocks.push(...blocks);
    sheet.size += size;
    sheet.chapter.size += size;
  }

  /** Put what was added into the page. */
  show() {
    for (const { element, size } of [...this.sheets, ...this.#chapters])
      element.style.containIntrinsicBlockSize = `auto ${Math.round((size / LINE) * LINE_HEIGHT)}px`;
    this.element.append(...this.#chapters.map(({ element }) => element));
    if (this.#chapters.length) this.bringNear(this.#chapters[0].sheets[0]);
  }

  /** @param {Sheet} sheet */
  isNear(sheet) {
    return this.#near.has(sheet);
  }

  /** Have a sheet laid out wherever it is, until the next survey. @param {Sheet} sheet */
  bringNear(sheet) {
    this.#open(sheet.chapter);
    this.#open(sheet);
  }

  /** Find out what is on screen and near it. */
  survey() {
    const { top, bottom, height } = this.element.getBoundingClientRect();
    const [from, to] = [top - NEAR * height, bottom + NEAR * height];
    /** @type {(Sheet | Chapter)[]} */
    let near;
    /** @type {Sheet[]} */
    let sheets;
    // A sheet takes its real height on coming near, which may bring in another.
    do {
      const chapters = between(this.#chapters, from, to);
      for (const chapter of chapters) this.#open(chapter);
      sheets = chapters.flatMap((chapter) => between(chapter.sheets, from, to));
      near = [...chapters, ...sheets];
    } while (sheets.filter((sheet) => this.#open(sheet)).length);

    const placed = sheets
      .flatMap(({ blocks }) => blocks)
      .map((block) => ({ block, box: block.element.getBoundingClientRect() }))
      .filter(({ box }) => box.height)
      .map(({ block, box }) => ({ block, distance: Math.max(top - box.bottom, box.top - bottom) }))
      .sort((a, b) => a.distance - b.distance);
    this.seen = placed.filter(({ distance }) => distance <= 0).map(({ block }) => block);
    this.unseen = placed.slice(this.seen.length).map(({ block }) => block);

    for (const part of this.#near) {
      if (near.includes(part)) continue;
      this.#near.delete(part);
      part.element.classList.remove("near");
    }
  }

  /**
   * Where a sheet lies in the viewport. In a far chapter it is estimated, because asking would lay that out.
   * @param {Sheet} sheet
   * @returns {{top: number, height: number}}
   */
  placeOf({ element, chapter, above, size }) {
    if (this.#near.has(chapter)) return element.getBoundingClientRect();
    const { top, height } = chapter.element.getBoundingClientRect();
    return { top: top + (height * above) / chapter.size, height: (height * size) / chapter.size };
  }

  /** Says whether it was far. @param {Sheet | Chapter} part */
  #open(part) {
    if (this.#near.has(part)) return false;
    this.#near.add(part);
    part.element.classList.add("near");
    return true;
  }

  /** @param {number} start */
  #newSheet(start) {
    let chapter = this.#chapters.at(-1);
    if (!chapter || chapter.sheets.length === SHEETS_IN_CHAPTER)
      this.#chapters.push((chapter = { element: element("div", "chapter"), size: 0, sheets: [] }));
    /** @type {Sheet} */
    const sheet = {
      element: element("div", "sheet"),
      size: 0,
      blocks: [],
      start,
      above: chapter.size,
      chapter,
      pane: this,
    };
    chapter.sheets.push(sheet);
    chapter.element.append(sheet.element);
    return sheet;
  }
}

/**
 * Those that reach between two heights in the viewport.
 * @template {Sheet | Chapter} T
 * @param {T[]} parts
 * @param {number} from
 * @param {number} to
 */
function between(parts, from, to) {
  return parts.slice(
    bisect(parts, ({ element }) => element.getBoundingClientRect().bottom < from),
    bisect(parts, ({ element }) => element.getBoundingClientRect().top <= to),
  );
}
