// Tokens are a view: a selection snaps to them, but a mention may end inside one.

import { bisect, contains, makeSpan, shortestFirst } from "./spans.js";
import { personOf, UNSPACED } from "./words.js";

/** @import {Range, Span} from "./spans.js" */
/** @import {Post, Thread} from "./thread.js" */

/** @typedef {{tokens: Range[], sentences: Range[], phrases: Range[]}} Analysis */

const LETTER = /[\p{L}\p{N}\p{M}]/u;
const UNSPACED_RUN = new RegExp(`${UNSPACED.source}{6}`, "u");
const VISIBLE = /[^\s\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/u;

export class Tokens {
  /** @type {Map<string, Analysis>} */
  #analyses = new Map();
  loaded = false;

  /** @param {Thread} thread */
  constructor(thread) {
    this.thread = thread;
  }

  /**
   * Take the server's analysis. Until it comes, the browser's own word breaks serve.
   * @param {[string, Analysis][]} posts
   */
  load(posts) {
    for (const [post, analysis] of posts) {
      // The browser has dictionaries for these scripts, where the server would make one token of a whole clause.
      if (this.thread.has(post) && !UNSPACED_RUN.test(this.thread.post(post).text)) this.#analyses.set(post, analysis);
    }
    this.loaded = true;
  }

  /** @param {string} id */
  of(id) {
    let analysis = this.#analyses.get(id);
    if (!analysis) {
      const post = this.thread.post(id);
      analysis = { tokens: segments(post, "word"), sentences: segments(post, "sentence"), phrases: [] };
      this.#analyses.set(id, analysis);
    }
    return analysis;
  }

  /** A selection without the white space at its ends, if anything is left. @param {string} id @param {Range} range */
  trim(id, [start, end]) {
    const post = this.thread.post(id);
    while (start < end && !VISIBLE.test(post.slice(start, start + 1))) start++;
    while (start < end && !VISIBLE.test(post.slice(end - 1, end))) end--;
    return start < end ? makeSpan(id, [start, end]) : undefined;
  }

  /** Grow to whole tokens, except where a token is two words that punctuation joins ("Brown.he"). @param {Span} span */
  snap(span) {
    const post = this.thread.post(span.post);
    const { tokens } = this.of(span.post);
    const isLetter = (/** @type {number} */ at) => LETTER.test(post.slice(at, at + 1));
    let { start, end } = span;
    const first = Math.min(start, tokens[bisect(tokens, (token) => token[1] <= start)]?.[0] ?? start);
    const last = Math.max(end, tokens[bisect(tokens, (token) => token[0] < end) - 1]?.[1] ?? end);
    while (start > first && isLetter(start - 1) && isLetter(start)) start--;
    while (end < last && isLetter(end - 1) && isLetter(end)) end++;
    if (!LETTER.test(post.slice(first, start))) start = first;
    if (!LETTER.test(post.slice(end, last))) end = last;
    return makeSpan(span.post, [start, end]);
  }

  /**
   * The token at an offset. A noun takes its possessive ending, and a pronoun leaves its verb.
   * @param {string} id
   * @param {number} at
   */
  wordAt(id, at) {
    const { tokens } = this.of(id);
    const n = bisect(tokens, ([, end]) => end <= at);
    if (!tokens[n] || tokens[n][0] > at) return undefined;
    const post = this.thread.post(id);
    const [start, end] = tokens[n];
    const [, word, ending] = /** @type {string[]} */ (/^(.*?)(['’]\p{L}{1,2})?$/su.exec(post.slice(start, end)));
    if (personOf(word)) return makeSpan(id, [start, end - (ending?.length ?? 0)]);
    const possessive =
      /^['’]s(?!\p{L})/iu.test(post.slice(end, end + 3)) && !/^(that|there|here|who|what|let)$/i.test(word);
    return makeSpan(id, [start, possessive ? end + 2 : end]);
  }

  /**
   * The token after or before a span, in the next post if need be.
   * @param {Span | undefined} span
   * @param {number} step
   */
  beside(span, step) {
    const { posts } = this.thread;
    for (let n = span ? this.thread.post(span.post).index : 0; posts[n]; n += step) {
      const { tokens } = this.of(posts[n].id);
      let at = step > 0 ? 0 : tokens.length - 1;
      if (span?.post === posts[n].id)
        at = bisect(tokens, ([start]) => start < span.start + Number(step > 0)) - Number(step < 0);
      if (tokens[at]) return makeSpan(posts[n].id, tokens[at]);
    }
  }

  /**
   * The span with one end moved, or the same span where it cannot move.
   * @param {Span} span
   * @param {0 | 1} side Its start or its end.
   * @param {number} step
   * @param {"token" | "letter"} by
   */
  stretch(span, side, step, by) {
    const ranges = span.ranges.map((range) => /** @type {Range} */ ([...range]));
    const range = side ? ranges[ranges.length - 1] : ranges[0];
    const pieces = by === "token" ? this.of(span.post).tokens : this.#lettersAround(span.post, range[side]);
    const passed = bisect(pieces, (piece) => piece[side] < range[side] + Number(step > 0));
    range[side] = pieces[passed - Number(step < 0)]?.[side] ?? range[side];
    return range[0] < range[1] ? makeSpan(span.post, ...ranges) : span;
  }

  /** The smallest noun phrase that is larger than the span. @param {Span} span */
  phraseAround(span) {
    const around = this.of(span.post).phrases.filter(([start, end]) => start <= span.start && span.end <= end);
    const phrases = around.map((range) => makeSpan(span.post, range));
    return phrases.filter((phrase) => phrase !== span && contains(phrase, span)).sort(shortestFirst)[0];
  }

  /** @param {Span} span */
  sentenceEnd(span) {
    const { sentences } = this.of(span.post);
    return sentences[bisect(sentences, ([, end]) => end < span.end)]?.[1] ?? span.end;
  }

  /** @param {string} id @param {number} at */
  #lettersAround(id, at) {
    const post = this.thread.post(id);
    const start = Math.max(at - 40, 0);
    return segments(post, "grapheme", start, start + 80);
  }
}

/** @param {Post} post @param {"grapheme" | "word" | "sentence"} granularity @returns {Range[]} */
function segments(post, granularity, start = 0, end = post.length) {
  const segmenter = new Intl.Segmenter(undefined, { granularity });
  const from = post.toUnits(start);
  // Line by line, because a browser takes time in proportion to the whole text for each segment.
  return [...post.slice(start, end).matchAll(/.+/g)].flatMap((line) =>
    [...segmenter.segment(line[0])]
      .filter(({ segment }) => VISIBLE.test(segment))
      .map(({ index, segment }) => post.rangeOf(from + line.index + index, segment)),
  );
}
