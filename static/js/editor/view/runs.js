// A block's nodes: its text, cut into runs, with an element around each piece of a span.

import { element, readSelected } from "./dom.js";

/** @import {Span} from "../state/spans.js" */
/** @import {Post} from "../state/thread.js" */
/** @import {Block} from "./block.js" */

/**
 * @typedef {{span?: Span, start: number, end: number}} Stretch One range of a span, or else quoted text.
 *
 * @typedef {object} Run Plain text, or text under stretches that overlap. Runs are made and replaced whole.
 * @property {number} start
 * @property {number} end
 * @property {Stretch[]} stretches
 * @property {ChildNode[]} nodes
 * @property {[Span, HTMLElement][]} pieces
 */

/**
 * Give a block an element for each piece of these spans, and for no other.
 * @param {Block} block
 * @param {Span[]} spans
 */
export function cutIntoRuns(block, spans) {
  const runs = runsOf(block, spans);
  keepingSelection(block, () => (block.runs = block.runs.length ? patch(block, runs) : split(block, runs)));
}

/**
 * The plain text keeps its nodes, and with them a match of the browser's find.
 * @param {Block} block
 * @param {Run[]} runs
 */
function split({ element, post }, runs) {
  let rest = /** @type {Text} */ (element.firstChild);
  for (const run of runs) {
    const text = rest;
    const length = post.toUnits(run.end) - post.toUnits(run.start);
    if (length < text.length) rest = text.splitText(length);
    if (run.stretches.length) text.replaceWith(...build(post, run));
    else run.nodes = [text];
  }
  return runs;
}

/**
 * Only the runs that differ are replaced, so that an edit restyles few marks.
 * @param {Block} block
 * @param {Run[]} runs
 */
function patch({ element, post, runs: old }, runs) {
  let [head, tail] = [0, 0];
  const most = Math.min(runs.length, old.length);
  while (head < most && isSame(runs[head], old[head])) head++;
  while (head + tail < most && isSame(runs[runs.length - 1 - tail], old[old.length - 1 - tail])) tail++;
  const made = runs.slice(head, runs.length - tail);
  for (const { nodes } of old.slice(head, old.length - tail)) for (const node of nodes) node.remove();
  const next = old[old.length - tail]?.nodes[0] ?? null;
  for (const run of made) for (const node of build(post, run)) element.insertBefore(node, next);
  return [...old.slice(0, head), ...made, ...old.slice(old.length - tail)];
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
  return run.nodes;
}

/**
 * A block may be painted while text in it is selected, as when suggestions arrive.
 * @param {Block} block
 * @param {() => void} change
 */
function keepingSelection(block, change) {
  const { range, isBackward } = selectedOnce();
  if (!range) return change();
  /** @param {Node} node @param {number} offset */
  const held = (node, offset) => (block.element.contains(node) ? block.offsetOf(node, offset) : undefined);
  const [start, end] = [held(range.startContainer, range.startOffset), held(range.endContainer, range.endOffset)];
  change();
  if (start === undefined && end === undefined) return;
  if (end !== undefined) range.setEnd(...block.positionOf(end, true));
  if (start !== undefined) range.setStart(...block.positionOf(start));
  if (!isBackward) return;
  // Chromium turns a selection forward when its range is changed.
  getSelection()?.setBaseAndExtent(range.endContainer, range.endOffset, range.startContainer, range.startOffset);
  selected = undefined;
}

/** @type {ReturnType<typeof readSelected> | undefined} */
let selected;

/** Asking makes the browser lay out what has changed, so one answer serves all the blocks that are painted together. */
function selectedOnce() {
  if (!selected) {
    selected = readSelected();
    queueMicrotask(() => (selected = undefined));
  }
  return selected;
}
