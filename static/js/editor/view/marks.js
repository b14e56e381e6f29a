// Paints a block's mentions and suggestions. They are plain inline elements that take no room, so marking never moves
// a word or changes the order of right-to-left text. One that crosses another is painted in pieces.

import { colourOf } from "../state/colours.js";
import { describe } from "../state/entities.js";
import { inPostOrder, overlap, shortestFirst } from "../state/spans.js";
import { fold, shorten } from "../state/words.js";
import { element } from "./dom.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {Span} from "../state/spans.js" */
/** @import {Block} from "./block.js" */

/**
 * What a mode shows in the text besides the layer.
 * @typedef {(post: string, start: number, end: number) => Iterable<[Span, {className: string, tag?: string}]>} Decorate
 */

const TOP_LANE = 3;
const LONGEST_TAG = 18;

/**
 * @param {Editor} editor
 * @param {Block} block
 * @param {string | undefined} lit
 * @param {Decorate} [decorate]
 */
export function paintMarks(editor, block, lit, decorate) {
  const { post, start, end, painted } = block;
  const decorations = new Map(decorate?.(post.id, start, end));
  const spans = [...new Set([...editor.marksBetween(post.id, start, end), ...decorations.keys()])].sort(inPostOrder);
  if (spans.length !== painted?.length || spans.some((span, n) => span !== painted[n]))
    keepingSelection(block, () => build(block, spans));

  spans.forEach((span, n) => {
    const { classes, tag, title } = editor.isMarked(span)
      ? look(editor, span, lit)
      : { classes: [], tag: "", title: "" };
    const decoration = decorations.get(span);
    const next = spans[n + 1];
    const tagAtEnd = next?.start === span.start;
    const room = tagAtEnd ? span.end - next.end : (next?.start ?? Infinity) - span.start;
    const className = [
      `mark lane${block.lanes.get(span)}`,
      ...classes,
      decoration?.className,
      span === editor.cursor && !editor.resizing && "cursor",
      tagAtEnd && "tag-at-end",
    ]
      .filter(Boolean)
      .join(" ");
    const shown = shorten(decoration?.tag ?? tag, Math.min(Math.max(Math.floor(room * 1.3), 4), LONGEST_TAG));
    block.pieces.get(span)?.forEach((piece, m, pieces) => {
      const own = m === (tagAtEnd ? pieces.length - 1 : 0) ? shown : "";
      if (piece.className !== className) piece.className = className;
      if (piece.title !== title) piece.title = title;
      if ((piece.getAttribute("data-tag") ?? "") !== own) {
        if (own) piece.setAttribute("data-tag", own);
        else piece.removeAttribute("data-tag");
      }
    });
  });
}

/**
 * The tag names the entity above the words, unless they name it themselves.
 * @param {Editor} editor
 * @param {Span} span
 * @param {string | undefined} lit
 */
function look(editor, span, lit) {
  const { suggestions, entities, thread, layer } = editor;
  const mention = layer.mentions.get(span.key);
  const entity = editor.entityOf(span);
  const chain = entity ? [] : suggestions.chain(suggestions.at(span).entity);
  const label = entity ? entities.label(entity) : describe(thread, chain);
  const isFirst = chain.find((other) => suggestions.pending.has(other)) === span;
  const says = fold(thread.words(span)).replace(/['’]s$/, "") === fold(label);
  const { cursor } = editor;
  const sameChain =
    !entity &&
    !lit &&
    cursor &&
    suggestions.pending.has(cursor) &&
    suggestions.at(cursor).entity === suggestions.at(span).entity;
  const classes = [
    `c${entity ? colourOf(entity) : suggestions.colourOf(suggestions.at(span).entity)}`,
    mention ? "mention" : "suggestion",
    !mention && suggestions.isDoubtful(span) && "doubtful",
    (sameChain || (entity && entity === lit)) && "lit",
    editor.picked.has(span) && "picked",
    span.ranges.length > 1 && "parted",
  ];
  const flags = `${mention?.unsure ? "? " : ""}${mention?.note ? "* " : ""}${span.ranges.length > 1 ? "⋯ " : ""}`;
  return {
    classes,
    tag: flags + (isFirst ? "new" : says ? "" : label),
    title: mention ? label : `Suggested: ${label}`,
  };
}

/** @param {Block} block @param {Span[]} spans */
function build(block, spans) {
  const { post } = block;
  block.painted = spans;
  block.pieces.clear();
  block.lanes.clear();
  for (const span of spans.toSorted(shortestFirst)) {
    let lane = 0;
    block.lanes.forEach((theirs, other) => (lane = theirs >= lane && overlap(span, other) ? theirs + 1 : lane));
    block.lanes.set(span, Math.min(lane, TOP_LANE));
  }

  /** @type {{span?: Span, start: number, end: number}[]} */
  const stretches = [
    ...post.quotes.map(([start, end]) => ({ start, end })),
    ...spans.flatMap((span) => span.ranges.map(([start, end]) => ({ span, start, end }))),
  ].sort((a, b) => a.start - b.start || b.end - a.end);
  const inner = stretches.flatMap(({ start, end }) => [start, end]).filter((at) => block.start < at && at < block.end);
  const edges = [...new Set([block.start, ...inner, block.end])].sort((a, b) => a - b);

  const content = new DocumentFragment();
  /** @type {{stretch: object, piece: HTMLElement}[]} */
  const open = [];
  for (let n = 1; n < edges.length; n++) {
    const over = stretches.filter(({ start, end }) => start < edges[n] && end > edges[n - 1]);
    const closed = open.findIndex(({ stretch }, depth) => stretch !== over[depth]);
    if (closed >= 0) open.length = closed;
    for (const stretch of over.slice(open.length)) {
      const piece = element("span", stretch.span ? "" : "quoted");
      if (stretch.span) {
        piece.dataset.span = stretch.span.key;
        block.pieces.set(stretch.span, [...(block.pieces.get(stretch.span) ?? []), piece]);
      }
      (open.at(-1)?.piece ?? content).append(piece);
      open.push({ stretch, piece });
    }
    (open.at(-1)?.piece ?? content).append(post.slice(edges[n - 1], edges[n]));
  }
  block.element.replaceChildren(content);
}

/**
 * A block may be painted while text in it is selected, as when suggestions arrive.
 * @param {Block} block
 * @param {() => void} rebuild
 */
function keepingSelection(block, rebuild) {
  const selection = getSelection();
  if (!selection?.rangeCount) return rebuild();
  const range = selection.getRangeAt(0);
  /** @param {Node} node @param {number} offset */
  const held = (node, offset) => (block.element.contains(node) ? block.offsetOf(node, offset) : undefined);
  const [start, end] = [held(range.startContainer, range.startOffset), held(range.endContainer, range.endOffset)];
  rebuild();
  if (end !== undefined) range.setEnd(...block.positionOf(end, true));
  if (start !== undefined) range.setStart(...block.positionOf(start));
}
