// The text. Offsets are code points throughout the editor; only a Post knows that JavaScript counts UTF-16 units.

import { bisect, inPostOrder } from "./spans.js";

/** @import {Range, Span} from "./spans.js" */
/** @import {SpanIndex} from "./span-index.js" */

/**
 * @typedef {object} PostData
 * @property {string} id
 * @property {string} text
 * @property {string} speaker Equal for two posts exactly when one person wrote both.
 * @property {string} [author]
 * @property {string} [published]
 * @property {string} [parent]
 * @property {Range[]} [quotes]
 * @property {[number, string][]} [turns] In a flat file: where each change of speaker is, and to whom.
 * @property {boolean} [deleted]
 */

const LONGEST_PARAGRAPH = 2000;
const ASTRAL = /[\ud800-\udbff][\udc00-\udfff]/g;

export class Post {
  depth = 0;
  /** Where the characters that take two units are, in units. @type {number[]} */
  #wide;

  /**
   * @param {PostData} data
   * @param {number} index
   * @param {Post | undefined} parent
   * @param {number} offset
   */
  constructor(data, index, parent, offset) {
    this.id = data.id;
    this.text = data.text;
    this.speaker = data.speaker;
    this.author = data.author;
    this.published = data.published;
    this.quotes = data.quotes ?? [];
    this.turns = data.turns ?? [];
    this.deleted = data.deleted ?? false;
    this.index = index;
    /** @type {Post | undefined} */
    this.parent = parent;
    if (parent) this.depth = parent.depth + 1;
    /** The length of all posts before this one. */
    this.offset = offset;
    this.isComment = data.id !== "title" && data.id !== "article";
    this.#wide = data.text.search(ASTRAL) < 0 ? [] : Array.from(data.text.matchAll(ASTRAL), (match) => match.index);
    this.length = data.text.length - this.#wide.length;
  }

  /** @param {number} units */
  toPoints(units) {
    return this.#wide.length ? units - bisect(this.#wide, (at) => at < units) : units;
  }

  /** @param {number} points */
  toUnits(points) {
    return this.#wide.length ? points + bisect(this.#wide, (at) => this.toPoints(at) < points) : points;
  }

  /** @param {number} start @param {number} end */
  slice(start, end) {
    return this.text.slice(this.toUnits(Math.max(start, 0)), this.toUnits(end));
  }

  /** @param {RegExp} pattern With the global flag. @returns {Range[]} */
  find(pattern) {
    return Array.from(this.text.matchAll(pattern), (match) => this.rangeOf(match.index, match[0]));
  }

  /** @param {number} units Where the piece starts. @param {string} piece @returns {Range} */
  rangeOf(units, piece) {
    return [this.toPoints(units), this.toPoints(units + piece.length)];
  }

  /**
   * Whether the author says this themselves: it is neither quoted from a post nor in quotation marks.
   * @param {Span} span
   */
  isOwnVoice(span) {
    const before = this.slice(span.start - LONGEST_PARAGRAPH, span.start);
    const paragraph = before.slice(before.lastIndexOf("\n") + 1);
    return !this.isQuoted(span) && (paragraph.match(/["“”„«»]/g)?.length ?? 0) % 2 === 0;
  }

  /** @param {Span} span */
  speakerOf(span) {
    return this.turns[bisect(this.turns, ([start]) => start <= span.start) - 1]?.[1] ?? this.speaker;
  }

  /** @param {Span} span */
  isQuoted(span) {
    return this.quotes.some(([start, end]) => start <= span.start && span.end <= end);
  }
}

export class Thread {
  /** @type {Map<string, Post>} */
  #byId = new Map();

  /** @param {PostData[]} posts In reading order. */
  constructor(posts) {
    this.length = 0;
    this.posts = posts.map((data, index) => {
      const post = new Post(data, index, data.parent ? this.#byId.get(data.parent) : undefined, this.length);
      this.#byId.set(post.id, post);
      this.length += post.length;
      return post;
    });
  }

  /** @param {string} id */
  has(id) {
    return this.#byId.has(id);
  }

  /** @param {string} id */
  post(id) {
    return /** @type {Post} */ (this.#byId.get(id));
  }

  /** @param {Span} span */
  words(span) {
    const post = this.post(span.post);
    if (span.ranges.length === 1) return post.slice(span.start, span.end);
    return span.ranges.map(([start, end]) => post.slice(start, end)).join(" … ");
  }

  /** How far into the whole thread a span starts. @param {Span} span */
  position(span) {
    return this.post(span.post).offset + span.start;
  }

  /** Reading order. @type {(a: Span, b: Span) => number} */
  order = (a, b) => (a.post === b.post ? inPostOrder(a, b) : this.post(a.post).index - this.post(b.post).index);

  /**
   * An index's spans after or before one place, nearest first; with no place, from the thread's start or end.
   * @param {SpanIndex} index
   * @param {Span | undefined} from
   * @param {number} step 1 or -1
   */
  *walk(index, from, step) {
    const first = from ? this.post(from.post).index : step > 0 ? 0 : this.posts.length - 1;
    for (let n = first; this.posts[n]; n += step) {
      const spans = index.inPost(this.posts[n].id);
      let at = step > 0 ? 0 : spans.length - 1;
      if (from && n === first) at = index.rank(from) - Number(step < 0);
      for (; spans[at]; at += step) if (spans[at] !== from) yield spans[at];
    }
  }
}
