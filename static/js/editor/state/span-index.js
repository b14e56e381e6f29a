import { bisect, inPostOrder } from "./spans.js";

/** @import {Span} from "./spans.js" */

/** Spans by post and in reading order, so that a question about one place never walks the whole document. */
export class SpanIndex {
  /** @type {Map<string, Span[]>} */
  #posts = new Map();
  #longest = 0;

  /** @param {Span[]} spans */
  constructor(spans) {
    spans.forEach((span) => this.#listFor(span).push(span));
    for (const list of this.#posts.values()) list.sort(inPostOrder);
  }

  /** @param {Span} span */
  add(span) {
    const list = this.#listFor(span);
    list.splice(this.rank(span), 0, span);
  }

  /** @param {Span} span */
  delete(span) {
    this.#listFor(span).splice(this.rank(span), 1);
  }

  /** @param {string} post @returns {readonly Span[]} */
  inPost(post) {
    return this.#posts.get(post) ?? [];
  }

  /** How many of its post's spans come before this one. @param {Span} span */
  rank(span) {
    return bisect(this.inPost(span.post), (other) => inPostOrder(other, span) < 0);
  }

  /**
   * The spans whose extent reaches into a stretch of a post.
   * @param {string} post
   * @param {number} start
   * @param {number} end
   */
  between(post, start, end) {
    const list = this.inPost(post);
    const first = bisect(list, (span) => span.start < start - this.#longest);
    const last = bisect(list, (span) => span.start < end);
    return list.slice(first, last).filter((span) => span.end > start);
  }

  /** @param {Span} span */
  #listFor(span) {
    this.#longest = Math.max(this.#longest, span.end - span.start);
    let list = this.#posts.get(span.post);
    if (!list) this.#posts.set(span.post, (list = []));
    return list;
  }
}
