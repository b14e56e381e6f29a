// A span says where a mention is, and its key ("POST:START-END" or "POST:S-E,S-E") is the mention's identity.

/** @typedef {[number, number]} Range Start and exclusive end, in code points. */
/** @typedef {{key: string, post: string, ranges: Range[], start: number, end: number}} Span */

/** @type {Map<string, Span>} */
const parsed = new Map();

/** The same key always gives the same object, so spans compare with `===`. @param {string} key @returns {Span} */
export function spanOf(key) {
  let span = parsed.get(key);
  if (!span) {
    const colon = key.lastIndexOf(":");
    const offsets = key.slice(colon + 1);
    const ranges = offsets.includes(",") ? offsets.split(",").map(parseRange) : [parseRange(offsets)];
    span = { key, post: key.slice(0, colon), ranges, start: ranges[0][0], end: ranges[ranges.length - 1][1] };
    parsed.set(key, span);
  }
  return span;
}

/** @param {string} text @returns {Range} */
function parseRange(text) {
  const dash = text.indexOf("-");
  return [Number(text.slice(0, dash)), Number(text.slice(dash + 1))];
}

/** Ranges may come in any order; those that touch are joined. @param {string} post @param {...Range} ranges */
export function makeSpan(post, ...ranges) {
  /** @type {Range[]} */
  const joined = [];
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else joined.push([start, end]);
  }
  return spanOf(`${post}:${joined.map((range) => range.join("-")).join(",")}`);
}

/** Reading order within one post: by start, and the outer before the inner. @param {Span} a @param {Span} b */
export function inPostOrder(a, b) {
  return a.start - b.start || b.end - a.end || Number(a.key > b.key) - Number(a.key < b.key);
}

/** @param {Span} a @param {Span} b */
export function shortestFirst(a, b) {
  return a.end - a.start - (b.end - b.start) || inPostOrder(a, b);
}

/** @param {Span} a @param {Span} b */
export function overlap(a, b) {
  return a.post === b.post && a.ranges.some(([start, end]) => b.ranges.some(([s, e]) => start < e && s < end));
}

/** @param {Span} outer @param {Span} inner */
export function contains(outer, inner) {
  return outer.post === inner.post && inner.ranges.every((range) => holds(outer, range));
}

/** @param {Span} span @param {Range} range */
export function holds(span, [start, end]) {
  return span.ranges.some(([s, e]) => s <= start && end <= e);
}

/**
 * The index of the first item that is not `before`, in a list where those that are all come first.
 * @template T
 * @param {ArrayLike<T>} items
 * @param {(item: T) => boolean} before
 */
export function bisect(items, before) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (before(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
