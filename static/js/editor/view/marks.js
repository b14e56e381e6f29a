// Paints a block's mentions and suggestions. They are plain inline elements that take no room, so marking never moves
// a word or changes the order of right-to-left text. One that crosses another is painted in pieces.

import { colourOf } from "../state/colours.js";
import { inPostOrder, overlap, shortestFirst } from "../state/spans.js";
import { fold, shorten } from "../state/words.js";
import { element } from "./dom.js";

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
 * @property {number} room For the tag, in average letters of the text.
 * @property {string} outfit How it was last dressed.
 */

const NARROW = /[ijlftrI'’.,;:!\s]/g;
const TOP_LANE = 3;
const LONGEST_TAG = 20;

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

  for (const span of spans) {
    const own = editor.isMarked(span) ? look(editor, span, lit) : undefined;
    const decoration = decorations.get(span);
    const isCursor = span === editor.cursor && !editor.resizing;
    const classes = [...(own?.classes ?? []), decoration?.className, isCursor && "cursor"].filter(Boolean);
    dress(block.marks.get(span), classes.join(" "), decoration?.tag ?? own?.tag ?? "", own?.title ?? "");
  }
}

/**
 * @param {Mark | undefined} mark
 * @param {string} classes
 * @param {string} tag
 * @param {string} title
 */
function dress(mark, classes, tag, title) {
  const outfit = [classes, tag, title].join("\n");
  if (!mark || mark.outfit === outfit) return;
  mark.outfit = outfit;
  for (const piece of mark.pieces) Object.assign(piece, { className: `mark lane${mark.lane} ${classes}`, title });
  const tagged = mark.pieces.at(mark.tagAtEnd ? -1 : 0);
  if (!tagged) return;
  tagged.dataset.tag = shorten(tag, LONGEST_TAG);
  if (tag) tagged.classList.add(mark.tagAtEnd ? "tag-at-end" : "tag-at-start");
  if (tag) tagged.style.setProperty("--room", String(mark.room));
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
  const label = entity ? entities.label(entity) : suggestions.label(suggestions.at(span).entity);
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
  ];
  const flags = `${mention?.unsure ? "? " : ""}${mention?.note ? "* " : ""}${span.ranges.length > 1 ? "⋯ " : ""}`;
  return {
    classes,
    tag: flags + (isFirst ? "new" : says ? "" : label.replace(/^(the|an?) /i, "")),
    title: mention ? label : `Suggested: ${label}`,
  };
}

/** Where each span's underline and tag go. @param {Post} post @param {Span[]} spans In reading order. */
function arrange(post, spans) {
  /** @type {Map<Span, Mark>} */
  const marks = new Map();
  spans.forEach((span, n) => {
    const next = spans[n + 1];
    const tagAtEnd = next?.start === span.start;
    const limit = Math.min(next?.start ?? Infinity, spans[n - 1]?.start === span.start ? span.end : Infinity);
    const [from, to] = tagAtEnd ? [next.end, span.end] : [span.start, limit];
    const below = post.slice(from, Math.min(to, from + LONGEST_TAG));
    const room = to - from < LONGEST_TAG ? below.length - 0.45 * (below.match(NARROW)?.length ?? 0) : LONGEST_TAG;
    marks.set(span, { pieces: [], lane: 0, tagAtEnd, room, outfit: "" });
  });
  const placed = [...marks].sort(([a], [b]) => shortestFirst(a, b));
  placed.forEach(([span, mark], n) => {
    const under = placed.slice(0, n).filter(([other]) => overlap(span, other));
    mark.lane = Math.min(Math.max(-1, ...under.map(([, { lane }]) => lane)) + 1, TOP_LANE);
  });
  return marks;
}

/** @param {Block} block @param {Span[]} spans */
function build(block, spans) {
  const { post } = block;
  block.painted = spans;
  block.marks = arrange(post, spans);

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
        block.marks.get(stretch.span)?.pieces.push(piece);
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
