// Paints a block's mentions and suggestions. They are plain inline elements that take no room, so marking never moves
// a word or changes the order of right-to-left text. One that crosses another is painted in pieces.

import { inPostOrder, overlap, shortestFirst } from "../state/spans.js";
import { fitted, look, roomOver } from "./look.js";
import { cutIntoRuns } from "./runs.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {Span} from "../state/spans.js" */
/** @import {Post} from "../state/thread.js" */
/** @import {Block} from "./block.js" */

/**
 * What a mode shows in the text besides the layer.
 * @typedef {(post: string, start: number, end: number) => Iterable<[Span, {className: string, tag?: string}]>} Decorate
 */

/**
 * @typedef {object} Mark
 * @property {HTMLElement[]} pieces
 * @property {number} lane How many underlines lie above its own.
 * @property {boolean} tagAtEnd Because an inner mark has its start.
 * @property {number} room For the tag.
 * @property {string} outfit How it was last dressed.
 */

const TOP_LANE = 3;

/**
 * Returns how many marks it changed. If that is `most`, it may have stopped short.
 * @param {Editor} editor
 * @param {Block} block
 * @param {Decorate | undefined} decorate
 * @param {number} most
 */
export function paintMarks(editor, block, decorate, most) {
  const { post, start, end, painted } = block;
  const decorations = new Map(decorate?.(post.id, start, end));
  const spans = editor.marksBetween(post.id, start, end);
  for (const span of decorations.keys()) if (!editor.isMarked(span)) spans.push(span);
  spans.sort(inPostOrder);
  if (spans.length !== painted?.length || spans.some((span, n) => span !== painted[n])) rebuild(block, spans);

  const lit = editor.entity;
  let changed = 0;
  for (const [span, mark] of block.marks) {
    const own = editor.isMarked(span) ? look(editor, span, lit) : undefined;
    const decoration = decorations.get(span);
    const isCursor = span === editor.cursor && !editor.resizing;
    const classes = `${own?.classes ?? ""} ${decoration?.className ?? ""}${isCursor ? " cursor" : ""}`;
    const tag = decoration?.tag ?? own?.tag ?? "";
    const outfit = `${classes}\n${tag}\n${own?.title}`;
    if (mark.outfit === outfit) continue;
    mark.outfit = outfit;
    dress(mark, classes, decoration?.tag ?? fitted(tag, mark.room), own?.title ?? "");
    if (++changed === most) break;
  }
  return changed;
}

/**
 * @param {Mark} mark
 * @param {string} classes
 * @param {string} tag
 * @param {string} title
 */
function dress({ pieces, lane, tagAtEnd }, classes, tag, title) {
  const tagged = tag && pieces.at(tagAtEnd ? -1 : 0);
  for (const piece of pieces) {
    const side = piece !== tagged ? "" : tagAtEnd ? " tag-at-end" : " tag-at-start";
    update(piece, "class", `mark lane${lane} ${classes}${side}`);
    update(piece, "title", title);
    if (side) update(piece, "data-tag", tag);
  }
}

/**
 * Setting even the same value can make the browser restyle.
 * @param {Element} piece
 * @param {string} name
 * @param {string} value
 */
function update(piece, name, value) {
  if (piece.getAttribute(name) !== value) piece.setAttribute(name, value);
}

/** Where each span's underline and tag go. @param {Post} post @param {Span[]} spans In reading order. */
function arrange(post, spans) {
  /** @type {Map<Span, Mark>} */
  const marks = new Map();
  spans.forEach((span, n) => {
    const next = spans[n + 1];
    const tagAtEnd = next?.start === span.start;
    const limit = Math.min(next?.start ?? Infinity, spans[n - 1]?.start === span.start ? span.end : Infinity);
    const room = tagAtEnd ? roomOver(post, next.end, span.end) : roomOver(post, span.start, limit);
    marks.set(span, { pieces: [], lane: 0, tagAtEnd, room, outfit: "" });
  });
  const placed = [...marks].sort((a, b) => shortestFirst(a[0], b[0]));
  placed.forEach(([span, mark], n) => {
    for (let m = 0; m < n; m++) {
      const other = placed[m][0];
      if (other.start < span.end && span.start < other.end && overlap(span, other))
        mark.lane = Math.min(Math.max(mark.lane, placed[m][1].lane + 1), TOP_LANE);
    }
  });
  return marks;
}

/** @param {Block} block @param {Span[]} spans */
function rebuild(block, spans) {
  const dressed = block.marks;
  cutIntoRuns(block, spans);
  block.painted = spans;
  block.marks = arrange(block.post, spans);
  for (const { pieces } of block.runs) for (const [span, piece] of pieces) block.marks.get(span)?.pieces.push(piece);
  for (const [span, mark] of block.marks) {
    const before = dressed.get(span);
    const isAsBefore = before?.lane === mark.lane && before.room === mark.room && before.tagAtEnd === mark.tagAtEnd;
    if (isAsBefore && mark.pieces.every((piece) => piece.className)) mark.outfit = before.outfit;
  }
}
