// How a mention or a suggestion looks: its classes, and the tag that names its entity above the words.

import { colourOf } from "../state/colours.js";
import { fold, shorten } from "../state/words.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {Span} from "../state/spans.js" */
/** @import {Post} from "../state/thread.js" */

// Widths are estimated, in average letters of the text, because measuring or clipping each tag would slow every frame.
const LONGEST_TAG = 20;
const LEAST_ROOM = 1.6;
const TAG_SCALE = 0.66;
const NARROW = "ijlftrI'’.,;:! \n";
const FIRST_WIDE_CHARACTER = "\u2e80";

/**
 * Each span's tag, kept for as long as its entity has the same label.
 * @type {WeakMap<Span, {label: string, name: string}>}
 */
const names = new WeakMap();

/**
 * @param {Editor} editor
 * @param {Span} span
 * @param {string | undefined} lit
 */
export function look(editor, span, lit) {
  const { suggestions, entities, layer, cursor } = editor;
  const mention = layer.mentions.get(span.key);
  const entity = mention?.entity ?? suggestions.target(span);
  const chain = mention ? "" : suggestions.at(span).entity;
  const label = entity ? entities.label(entity) : suggestions.label(chain);
  const isFirst = !entity && suggestions.chain(chain).find((other) => suggestions.pending.has(other)) === span;
  const isLit = entity
    ? entity === lit
    : !lit && cursor && suggestions.pending.has(cursor) && suggestions.at(cursor).entity === chain;
  const kind = mention ? "mention" : suggestions.isDoubtful(span) ? "suggestion doubtful" : "suggestion";
  const colour = entity ? colourOf(entity) : suggestions.colourOf(chain);
  const flags = `${mention?.unsure ? "? " : ""}${mention?.note ? "* " : ""}${span.ranges.length > 1 ? "⋯ " : ""}`;
  return {
    classes: `c${colour} ${kind}${isLit ? " lit" : ""}${editor.picked.has(span) ? " picked" : ""}`,
    tag: flags + (isFirst ? "new" : nameAbove(editor, span, label)),
    title: mention ? label : `Suggested: ${label}`,
  };
}

/**
 * Nothing where the words name the entity themselves.
 * @param {Editor} editor
 * @param {Span} span
 * @param {string} label
 */
function nameAbove({ thread }, span, label) {
  let known = names.get(span);
  if (known?.label !== label) {
    const says = fold(thread.words(span)).replace(/['’]s$/, "") === fold(label);
    names.set(span, (known = { label, name: says ? "" : shorten(label.replace(/^(the|an?) /i, ""), LONGEST_TAG) }));
  }
  return known.name;
}

/**
 * The room for a tag above a stretch of text.
 * @param {Post} post
 * @param {number} from
 * @param {number} to
 */
export function roomOver(post, from, to) {
  if (to - from >= LONGEST_TAG) return LONGEST_TAG;
  let room = 0;
  for (const letter of post.slice(from, to)) room += widthOf(letter);
  return Math.max(room, LEAST_ROOM);
}

/** As much of a tag as there is room for. @param {string} tag @param {number} room */
export function fitted(tag, room) {
  let shown = "";
  for (const letter of tag) {
    room -= TAG_SCALE * widthOf(letter);
    if (room < 0) break;
    shown += letter;
  }
  return shown;
}

/** @param {string} letter */
function widthOf(letter) {
  if (NARROW.includes(letter)) return 0.55;
  if (letter >= FIRST_WIDE_CHARACTER) return 1.8;
  return "mwMW".includes(letter) ? 1.55 : letter === letter.toLowerCase() ? 1 : 1.2;
}
