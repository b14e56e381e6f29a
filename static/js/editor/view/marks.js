// Paints a block's mentions and suggestions. They are plain inline elements that take no room, so marking never moves
// a word or changes the order of right-to-left text. One that crosses another is painted in pieces.

import { inPostOrder, overlap, shortestFirst } from "../state/spans.js";
import { element } from "./dom.js";
import { fitted, look, roomOver } from "./look.js";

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
 *
 * @typedef {{span?: Span, start: number, end: number}} Stretch One range of a span, or else quoted text.
 *
 * @typedef {object} Run Plain text, or text under stretches that overlap. Runs are made and replaced whole.
 * @property {number} start
 * @property {number} end
 * @property {Stretch[]} stretches
 * @property {ChildNode[]} nodes
 * @property {[Span, HTMLElement][]} pieces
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

/**
 * Only the runs that differ are replaced, so that an edit restyles few marks.
 * @param {Block} block
 * @param {Span[]} spans
 */
function rebuild(block, spans) {
  const { element, post, runs: old, marks: dressed } = block;
  const runs = runsOf(block, spans);
  let [head, tail] = [0, 0];
  const most = Math.min(runs.length, old.length);
  while (head < most && isSame(runs[head], old[head])) head++;
  while (head + tail < most && isSame(runs[runs.length - 1 - tail], old[old.length - 1 - tail])) tail++;
  const made = runs.slice(head, runs.length - tail);
  for (const run of made) build(post, run);
  keepingSelection(block, () => {
    if (!old.length) element.replaceChildren();
    for (const { nodes } of old.slice(head, old.length - tail)) for (const node of nodes) node.remove();
    const next = old[old.length - tail]?.nodes[0] ?? null;
    for (const { nodes } of made) for (const node of nodes) element.insertBefore(node, next);
  });
  block.runs = [...old.slice(0, head), ...made, ...old.slice(old.length - tail)];
  block.painted = spans;
  block.marks = arrange(post, spans);
  for (const { pieces } of block.runs) for (const [span, piece] of pieces) block.marks.get(span)?.pieces.push(piece);
  for (const [span, mark] of block.marks) {
    const before = dressed.get(span);
    const isAsBefore = before?.lane === mark.lane && before.room === mark.room && before.tagAtEnd === mark.tagAtEnd;
    if (isAsBefore && mark.pieces.every((piece) => piece.className)) mark.outfit = before.outfit;
  }
}

/** @param {Block} block @param {Span[]} spans */
function runsOf({ post, start: first, end: last }, spans) {
  /** @type {Stretch[]} */
  const stretches = post.quotes.map(([start, end]) => ({ span: undefined, start, end }));
  for (const span of spans) for (const range of span.ranges) stretches.push({ span, start: range[0], end: range[1] });
  stretches.sort((a, b) => a.start - b.start || b.end - a.end);
  /** @type {Run[]} */
  const runs = [];
  /** @param {number} end */
  const extend = (end) => {
    const start = runs.at(-1)?.end ?? first;
    if (start < end) runs.push({ start, end, stretches: [], nodes: [], pieces: [] });
  };
  for (const stretch of stretches) {
    if (stretch.end <= first || stretch.start >= last) continue;
    const end = Math.min(stretch.end, last);
    if (!runs.length || stretch.start >= runs[runs.length - 1].end) {
      extend(stretch.start);
      extend(end);
    }
    const run = runs[runs.length - 1];
    run.end = Math.max(run.end, end);
    run.stretches.push(stretch);
  }
  extend(last);
  return runs;
}

/** @param {Run} a @param {Run} b */
function isSame(a, b) {
  const hasSameExtent = a.start === b.start && a.end === b.end && a.stretches.length === b.stretches.length;
  return hasSameExtent && a.stretches.every(({ span }, n) => span === b.stretches[n].span);
}

/** @param {Post} post @param {Run} run */
function build(post, run) {
  /** @type {{stretch: Stretch, piece: HTMLElement}[]} */
  const open = [];
  const put = (/** @type {ChildNode} */ node) =>
    open.length ? open[open.length - 1].piece.appendChild(node) : run.nodes.push(node);
  for (let from = run.start; from < run.end;) {
    let to = run.end;
    for (const { start, end } of run.stretches) if (end > from) to = Math.min(to, start > from ? start : end);
    const over = run.stretches.filter(({ start, end }) => start <= from && from < end);
    const closed = open.findIndex(({ stretch }, depth) => stretch !== over[depth]);
    if (closed >= 0) open.length = closed;
    for (const stretch of over.slice(open.length)) {
      const piece = element("span", stretch.span ? "" : "quoted");
      if (stretch.span) {
        piece.setAttribute("data-span", stretch.span.key);
        run.pieces.push([stretch.span, piece]);
      }
      put(piece);
      open.push({ stretch, piece });
    }
    put(document.createTextNode(post.slice(from, to)));
    from = to;
  }
}

/**
 * A block may be painted while text in it is selected, as when suggestions arrive.
 * @param {Block} block
 * @param {() => void} change
 */
function keepingSelection(block, change) {
  const range = selectedRange();
  if (!range) return change();
  /** @param {Node} node @param {number} offset */
  const held = (node, offset) => (block.element.contains(node) ? block.offsetOf(node, offset) : undefined);
  const [start, end] = [held(range.startContainer, range.startOffset), held(range.endContainer, range.endOffset)];
  change();
  if (end !== undefined) range.setEnd(...block.positionOf(end, true));
  if (start !== undefined) range.setStart(...block.positionOf(start));
}

/** @type {{range: Range | undefined} | undefined} */
let selected;

/** Asking makes the browser lay out what has changed, so one answer serves all the blocks that are painted together. */
function selectedRange() {
  if (!selected) {
    const selection = getSelection();
    selected = { range: selection?.rangeCount ? selection.getRangeAt(0) : undefined };
    queueMicrotask(() => (selected = undefined));
  }
  return selected.range;
}
