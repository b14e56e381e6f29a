// Reviewing suggestions and marking mentions. After each step the cursor goes on to the next suggestion by itself.

import { link, remove, resize, supersede } from "../state/edits.js";
import { makeSpan, overlap } from "../state/spans.js";
import { counted, quoted } from "../state/words.js";

/** @import {Draft} from "../state/draft.js" */
/** @import {Editor} from "../state/editor.js" */
/** @import {Span} from "../state/spans.js" */
/** @import {Command} from "./table.js" */

const REVIEW = "Review suggestions";
const MARK = "Mark and link";

/** @type {Command[]} */
export const MARKING = [
  {
    id: "accept",
    group: REVIEW,
    keys: ["Enter"],
    label: "Accept",
    button: "dock",
    when: (editor) => !editor.isMarked(editor.resizing) && pendingTargets(editor).length,
    run: (editor) => accept(editor, pendingTargets(editor)),
  },
  {
    id: "resize",
    group: MARK,
    keys: ["Enter"],
    label: "Resize a mention to the selection",
    caption: ({ thread, resizing }) => `Resize ${quoted(resizing ? thread.words(resizing) : "")}`,
    button: "dock",
    when: (editor) => editor.isMarked(editor.resizing),
    run: (editor) => editor.resizing && editor.cursor && resizeTo(editor, editor.resizing, editor.cursor),
  },
  {
    id: "resume",
    group: REVIEW,
    keys: ["Enter"],
    label: "Next suggestion",
    button: "dock",
    when: (editor) =>
      editor.suggestions.pending.size && editor.on !== "suggestion" && !editor.isMarked(editor.resizing),
    run: (editor) => editor.moveTo(editor.nextSuggestion),
  },
  {
    id: "new",
    group: MARK,
    keys: ["n"],
    label: "New entity",
    caption: (editor) => (editor.on === "mention" || editor.picked.size ? "Split off" : "New entity"),
    button: "dock",
    when: (editor) => editor.targets.length,
    run: startEntity,
  },
  {
    id: "candidate",
    group: MARK,
    keys: [..."123456789"],
    shownAs: "1–9",
    label: "Link to the entity with that number",
    when: (editor) => editor.targets.length,
    run: (editor, _ask, key) =>
      editor.candidates[Number(key) - 1] && linkTo(editor, editor.candidates[Number(key) - 1]),
  },
  {
    id: "search",
    group: MARK,
    keys: ["/", "Capital"],
    label: "Link to…",
    button: "dock",
    when: (editor) => editor.targets.length && editor.layer.mentions.size,
    async run(editor, ask, key) {
      const title = `Link ${describeSpans(editor, editor.targets)} to`;
      const entity = await ask.entity(title, { typed: key === "/" ? "" : key, first: editor.candidates });
      if (entity) linkTo(editor, entity);
    },
  },
  {
    id: "remove",
    group: REVIEW,
    keys: ["x", "Delete", "Backspace"],
    label: "Reject, or delete a mention",
    caption: (editor) => (pendingTargets(editor).length ? "Reject" : "Delete"),
    button: "dock",
    when: (editor) => editor.picked.size || (editor.on && editor.on !== "text"),
    run: (editor) => removeAll(editor, editor.targets),
  },
  acceptRest("sentence", "s", "more", (editor, span) => [span.start, editor.tokens.sentenceEnd(span)]),
  acceptRest("paragraph", "p", "more", (editor, span) => [span.start, paragraphEnd(editor, span)]),
  acceptRest("post", "a", "dock", () => [0, Infinity]),
  {
    id: "reject-chain",
    group: REVIEW,
    keys: ["d"],
    label: "Reject the rest of this chain",
    button: "more",
    when: (editor) => editor.on === "suggestion",
    run: (editor) => removeAll(editor, editor.cursor ? restOfChain(editor, editor.cursor) : []),
  },
  {
    id: "add-part",
    group: MARK,
    keys: ["+"],
    label: "Add the selection to the last mention, as another part",
    caption: ({ thread, anchor }) => `Add to ${quoted(anchor ? thread.words(anchor) : "")} as another part`,
    button: "more",
    when: ({ anchor, cursor, layer }) =>
      anchor && cursor?.post === anchor.post && layer.entityAt(anchor) && !overlap(anchor, cursor),
    run(editor) {
      const { anchor, cursor } = editor;
      if (anchor && cursor) resizeTo(editor, anchor, makeSpan(anchor.post, ...anchor.ranges, ...cursor.ranges));
    },
  },
];

/**
 * @param {string} unit
 * @param {string} key
 * @param {"dock" | "more"} button
 * @param {(editor: Editor, span: Span) => number[]} reach
 * @returns {Command}
 */
function acceptRest(unit, key, button, reach) {
  const rest = (/** @type {Editor} */ editor) => {
    if (!editor.cursor) return [];
    const [start, end] = reach(editor, editor.cursor);
    return editor.suggestions.between(editor.cursor.post, start, end).filter((span) => span.start >= start);
  };
  return {
    id: `accept-${unit}`,
    group: REVIEW,
    keys: [key],
    label: `Accept the rest of the ${unit}`,
    caption: () => (button === "dock" ? `Accept ${unit}` : `Accept the rest of the ${unit}`),
    button,
    when: (editor) => editor.on === "suggestion" || (unit === "post" && editor.on === "mention" && rest(editor).length),
    run: (editor) => accept(editor, rest(editor)),
  };
}

/**
 * Accept from the review's place up to a suggestion that needs a closer look, and stop on it.
 * @param {Editor} editor
 * @param {Span} stop
 */
export function acceptUpTo(editor, stop) {
  const { place, suggestions, thread } = editor;
  const passed = [...suggestions.pending].filter(
    (span) => place && thread.order(place, span) <= 0 && thread.order(span, stop) < 0,
  );
  accept(editor, passed.sort(thread.order));
  editor.moveTo(stop);
}

/** Splitting off all of an entity would only lose its name and details. @param {Editor} editor */
function startEntity(editor) {
  const { layer, targets, entities } = editor;
  const entity = layer.entityAt(targets[0]);
  const isWhole = entity && layer.spansOf(entity).size === targets.length;
  if (isWhole && targets.every((span) => layer.entityAt(span) === entity))
    editor.say(`${quoted(entities.label(entity))} is an entity of its own already.`);
  else linkTo(editor, entities.newKey());
}

/** Put the cursor's span, or those picked, into an entity. @param {Editor} editor @param {string} entity */
export function linkTo(editor, entity) {
  const { suggestions, entities } = editor;
  const spans = editor.targets;
  const words = describeSpans(editor, spans);
  const isNew = !entities.exists(entity);
  step(
    editor,
    spans,
    isNew ? `New entity: ${words}` : `Link ${words} to ${quoted(entities.label(entity))}`,
    (draft) => {
      for (const span of spans) {
        if (editor.kindOf(span) === "text") supersedeOverlapping(editor, draft, span, entity);
        if (suggestions.pending.has(span)) suggestions.acceptInto(draft, span, entity);
        else link(draft, span, entity);
      }
    },
  );
  // Stay where a new entity still needs its type.
  if (isNew && editor.scheme.entity_types.length) editor.moveTo(spans[0]);
}

/**
 * A suggestion for the same entity over nearly the same words was this mention, with the wrong edges.
 * @param {Editor} editor
 * @param {Draft} draft
 * @param {Span} span
 * @param {string} entity
 */
function supersedeOverlapping({ suggestions, entities }, draft, span, entity) {
  for (const other of suggestions.between(span.post, span.start, span.end)) {
    const sharesAnEdge = other.start === span.start || other.end === span.end;
    if (sharesAnEdge && !entities.reading(other).person && suggestions.target(other) === entity)
      supersede(draft, other, span);
  }
}

/**
 * @param {Editor} editor
 * @param {Span} from
 * @param {Span} to
 */
function resizeTo(editor, from, to) {
  const { suggestions, thread, entities } = editor;
  const taken = editor.layer.entityAt(to);
  if (taken) return editor.say(`${quoted(thread.words(to))} is already a mention of ${quoted(entities.label(taken))}.`);
  step(editor, [from, to], `Resize ${quoted(thread.words(from))} to ${quoted(thread.words(to))}`, (draft) => {
    if (suggestions.pending.has(from)) suggestions.accept(draft, [from]);
    resize(draft, suggestions, from, to);
  });
}

/** @param {Editor} editor @param {Span[]} spans */
function accept(editor, spans) {
  step(editor, spans, `Accept ${describeSpans(editor, spans)}`, (draft) => editor.suggestions.accept(draft, spans));
}

/** Only what is in the layer can take details, so this accepts a suggestion first. @param {Editor} editor */
export function acceptInPlace(editor) {
  const { cursor, suggestions, on } = editor;
  if (cursor && on === "suggestion")
    editor.edit(`Accept ${describeSpans(editor, [cursor])}`, (draft) => suggestions.accept(draft, [cursor]));
}

/** @param {Editor} editor @param {Span[]} spans */
function removeAll(editor, spans) {
  const verb = spans.some((span) => editor.layer.entityAt(span)) ? "Delete" : "Reject";
  step(editor, spans, `${verb} ${describeSpans(editor, spans)}`, (draft) => {
    for (const span of spans) remove(draft, editor.suggestions, span);
  });
}

/**
 * Make a change and move on. After the suggestion under review comes the next; after anything else the cursor returns
 * to the review only if that is in sight, so that Enter never accepts what the annotator cannot see.
 * @param {Editor} editor
 * @param {Span[]} spans
 * @param {string} label
 * @param {(draft: Draft) => void} write
 */
function step(editor, spans, label, write) {
  const wasMention = spans.some((span) => editor.layer.entityAt(span));
  const reviewed = spans.some((span) => editor.suggestions.pending.has(span));
  if (!editor.edit(label, write)) return;
  const last = spans[spans.length - 1];
  const entity = editor.layer.entityAt(last);
  if (entity) editor.entities.use(entity);
  const inTurn = reviewed && !(editor.place && editor.suggestions.pending.has(editor.place));
  const next = editor.nextSuggestion;
  editor.moveTo(last, false);
  if (next && (inTurn || (!wasMention && editor.isVisible(next)))) {
    editor.moveTo(next);
    if (entity) editor.anchor = last;
  }
}

/** @param {Editor} editor */
function pendingTargets(editor) {
  return editor.targets.filter((span) => editor.suggestions.pending.has(span));
}

/** The pending suggestions that go with one. @param {Editor} editor @param {Span} span */
export function restOfChain({ suggestions }, span) {
  const target = suggestions.target(span);
  return suggestions
    .chain(suggestions.at(span).entity)
    .filter((other) => suggestions.pending.has(other) && suggestions.target(other) === target);
}

/** @param {Editor} editor @param {Span} span */
function paragraphEnd({ thread }, span) {
  const post = thread.post(span.post);
  const length = post.slice(span.end, post.length).search(/\n\s*\n|$/);
  return post.toPoints(post.toUnits(span.end) + length);
}

/** @param {Editor} editor @param {Span[]} spans */
export function describeSpans({ thread }, spans) {
  return spans.length === 1 ? quoted(thread.words(spans[0])) : counted(spans.length, "mention");
}
