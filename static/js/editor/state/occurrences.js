import { makeSpan } from "./spans.js";
import { UNSPACED } from "./words.js";

/** @import {Span} from "./spans.js" */
/** @import {Thread} from "./thread.js" */

/**
 * Where some words occur as whole words, in any letter case.
 * @param {Thread} thread
 * @param {string} words
 * @returns {Span[]}
 */
export function occurrences(thread, words) {
  const literal = words
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/\s+/g, "\\s+")
    .replace(/['’]/g, "['’]");
  return matches(thread, UNSPACED.test(words) ? new RegExp(literal, "giu") : wholeWords(literal));
}

/** @param {string} source A regular expression's. */
export function wholeWords(source) {
  return new RegExp(`(?<![\\p{L}\\p{N}\\p{M}])(?:${source})(?![\\p{L}\\p{N}\\p{M}])`, "giu");
}

/** @param {Thread} thread @param {RegExp} pattern */
export function matches(thread, pattern) {
  return thread.posts.flatMap((post) => post.find(pattern).map((range) => makeSpan(post.id, range)));
}
