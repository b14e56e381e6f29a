// A paragraph on screen. Its element holds exactly its post's characters, so DOM positions map to offsets by length.

import { directionOf } from "../state/words.js";
import { element } from "./dom.js";

/** @import {Range as Offsets, Span} from "../state/spans.js" */
/** @import {Post} from "../state/thread.js" */
/** @import {Mark} from "./marks.js" */
/** @import {Run} from "./runs.js" */

// A text without paragraphs is cut at sentence ends, so that an edit never lays out more than about this much.
const LONGEST = 2500;
const CUTS = [/\n/g, /(?<=[.!?。]["”’']?)\s/g, /\s/g, /(?=\p{L})/gu];
const NO_MARKS = new Map();

export class Block {
  /** @type {Map<Span, Mark>} */
  marks = NO_MARKS;
  /** @type {Run[]} */
  runs = [];
  /** @type {Span[] | undefined} */
  painted;

  /** @param {Post} post @param {number} from @param {number} to In UTF-16 units. */
  constructor(post, from, to) {
    this.post = post;
    this.start = post.toPoints(from);
    this.end = post.toPoints(to);
    this.element = element(post.id === "title" ? "h1" : "p");
    const text = post.text.slice(from, to);
    if (directionOf(text) === "rtl") this.element.dir = "rtl";
    this.element.textContent = text;
    if (post.quotes.some(([start, end]) => start <= this.start && this.end <= end))
      this.element.className = "quotation";
  }

  /** @param {Node} node Inside this block. @param {number} offset */
  offsetOf(node, offset) {
    const before = new Range();
    before.setStart(this.element, 0);
    before.setEnd(node, offset);
    return this.post.toPoints(this.post.toUnits(this.start) + before.toString().length);
  }

  /**
   * The DOM position of an offset.
   * @param {number} at
   * @param {boolean} isEnd
   * @returns {[Node, number]}
   */
  positionOf(at, isEnd = false) {
    let left = this.post.toUnits(Math.min(Math.max(at, this.start), this.end)) - this.post.toUnits(this.start);
    const walker = document.createTreeWalker(this.element, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const { length } = /** @type {Text} */ (node);
      if (left < length + Number(isEnd)) return [node, left];
      left -= length;
    }
    return [this.element, this.element.childNodes.length];
  }

  /** The part of some offsets that lies in this block. @param {Offsets} offsets */
  rangeOf([start, end]) {
    const range = new Range();
    range.setStart(...this.positionOf(start));
    range.setEnd(...this.positionOf(end, true));
    return range;
  }
}

/** @param {Post} post */
export function blocksOf(post) {
  const blocks = [];
  for (const { index, paragraph } of paragraphs(post)) {
    for (let from = 0; from < paragraph.length;) {
      const to =
        paragraph.length - from > LONGEST ? from + cut(paragraph.slice(from, from + LONGEST)) : paragraph.length;
      blocks.push(new Block(post, index + from, index + to));
      from = to;
    }
  }
  return blocks;
}

/** A change of speaker starts one too. @param {Post} post */
function paragraphs(post) {
  if (!post.turns.length && !post.text.includes("\n"))
    return [{ index: post.text.length - post.text.trimStart().length, paragraph: post.text.trim() }];
  const starts = [0, ...post.turns.map(([start]) => post.toUnits(start))];
  return starts.flatMap((start, n) =>
    Array.from(post.text.slice(start, starts[n + 1]).matchAll(/\S.*?(?=\n\s*\n|$)/gs), (found) => ({
      index: start + found.index,
      paragraph: found[0].trimEnd(),
    })),
  );
}

/** Where best to end a block, in the second half of this text. @param {string} text */
function cut(text) {
  for (const pattern of CUTS) {
    pattern.lastIndex = LONGEST / 2;
    const found = pattern.exec(text);
    if (found) return found.index + found[0].length;
  }
  return text.length - Number(/[\ud800-\udbff]$/.test(text));
}
