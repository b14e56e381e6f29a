// Moving the cursor and shaping the selection. None of this changes the layer.

import { makeSpan } from "../state/spans.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {Span} from "../state/spans.js" */
/** @import {Command} from "./table.js" */

const MOVE = "Move";
const SELECT = "Select";

/** @type {Command[]} */
export const MOVING = [
  pair("mark", ["ArrowUp", "ArrowDown", "k", "j"], "Previous or next mention or suggestion", nearestMark),
  pair("word", ["ArrowLeft", "ArrowRight"], "Previous or next word", (editor, step) =>
    editor.tokens.beside(editor.cursor, step),
  ),
  pair("post", ["Shift+ArrowUp", "Shift+ArrowDown"], "Previous or next post", nearestPost),
  pair("same-entity", [",", "."], "Previous or next mention of this entity", sameEntity),
  {
    id: "go-to-entity",
    group: MOVE,
    keys: ["q"],
    label: "Go to an entity…",
    reads: true,
    when: ({ layer, on }) => layer.entityCount && on !== "text",
    async run(editor, ask) {
      const entity = await ask.entity("Go to");
      if (!editor.entities.exists(entity)) return;
      editor.moveTo(editor.entities.summary(entity).spans[0]);
      editor.choose(entity);
    },
  },
  {
    id: "fold",
    group: MOVE,
    keys: ["f"],
    label: "Fold or unfold a comment’s replies",
    reads: true,
    when: ({ cursor, thread }) => cursor && thread.post(cursor.post).isComment,
    run: (editor) => editor.cursor && toggleFold(editor, editor.cursor.post),
  },
  edge("end", ["Shift+ArrowLeft", "Shift+ArrowRight"], 1, "token", "Move the end by a word"),
  edge("start", ["[", "]"], 0, "token", "Move the start by a word"),
  edge("end-letter", ["<", ">"], 1, "letter", "Move the end by a letter"),
  edge("start-letter", ["{", "}"], 0, "letter", "Move the start by a letter"),
  {
    id: "grow",
    group: SELECT,
    keys: ["g"],
    label: "Grow to the noun phrase",
    button: "more",
    when: ({ cursor }) => cursor,
    run(editor) {
      const phrase = editor.cursor && editor.tokens.phraseAround(editor.cursor);
      if (phrase) editor.reshape(phrase);
      else editor.say("No larger noun phrase is known here.");
    },
  },
  {
    id: "exact",
    group: SELECT,
    keys: ["e"],
    label: "Exact letters",
    button: "dock",
    when: ({ exact, cursor }) => exact && exact !== cursor,
    run: (editor) => editor.exact && editor.select(editor.exact, editor.exact),
  },
  {
    id: "pick",
    group: SELECT,
    keys: ["Space"],
    label: "Pick, to act on several mentions together",
    caption: ({ picked, cursor }) => (cursor && picked.has(cursor) ? "Unpick" : "Pick, to act on several together"),
    button: "more",
    when: ({ on }) => on && on !== "text",
    run: (editor) => editor.cursor && editor.togglePicked(editor.cursor),
  },
  {
    id: "cancel",
    group: SELECT,
    keys: ["Escape"],
    label: "Drop the selection",
    button: "more",
    reads: true,
    when: (editor) => editor.picked.size || editor.chosen || editor.on === "text",
    run(editor) {
      const back =
        editor.on === "text" ? [editor.resizing, editor.place].find((span) => editor.isMarked(span)) : editor.cursor;
      editor.picked.clear();
      editor.moveTo(back && editor.isVisible(back) ? back : editor.cursor, false);
    },
  },
];

/**
 * Keys come in pairs: back, then forward.
 * @param {string} id
 * @param {string[]} keys
 * @param {string} label
 * @param {(editor: Editor, step: number) => Span | undefined} find
 * @returns {Command}
 */
function pair(id, keys, label, find) {
  const run = (/** @type {Editor} */ editor, /** @type {unknown} */ _ask, /** @type {string} */ key) => {
    const { chosen } = editor;
    const span = find(editor, keys.indexOf(key) % 2 ? 1 : -1);
    if (span) editor.moveTo(span);
    if (span && chosen === editor.entityOf(span)) editor.choose(chosen);
  };
  return { id, group: MOVE, keys, label, reads: true, run };
}

/**
 * @param {string} id
 * @param {string[]} keys
 * @param {0 | 1} side
 * @param {"token" | "letter"} by
 * @param {string} label
 * @returns {Command}
 */
function edge(id, keys, side, by, label) {
  return {
    id,
    group: SELECT,
    keys,
    label,
    when: ({ cursor }) => cursor,
    run: (editor, _ask, key) =>
      editor.cursor && editor.reshape(editor.tokens.stretch(editor.cursor, side, key === keys[0] ? -1 : 1, by)),
  };
}

/** @param {Editor} editor @param {number} step */
function nearestMark({ thread, layer, suggestions, cursor }, step) {
  const [mention] = thread.walk(layer.index, cursor, step);
  const suggestion = suggestions.next(cursor, step);
  return mention && suggestion
    ? step * thread.order(mention, suggestion) < 0
      ? mention
      : suggestion
    : (mention ?? suggestion);
}

/** @param {Editor} editor @param {number} step */
function nearestPost({ thread, tokens, cursor }, step) {
  const from = cursor ? thread.post(cursor.post).index : -1;
  for (let n = from + step; thread.posts[n]; n += step) {
    const [first] = tokens.of(thread.posts[n].id).tokens;
    if (first) return makeSpan(thread.posts[n].id, first);
  }
}

/** It wraps around at the ends. @param {Editor} editor @param {number} step */
function sameEntity({ entity, entities, thread, cursor }, step) {
  const spans = entity ? entities.summary(entity).spans : [];
  const inOrder = step > 0 ? spans : spans.toReversed();
  return inOrder.find((span) => cursor && step * thread.order(span, cursor) > 0) ?? inOrder[0];
}

/** @param {Editor} editor @param {string} post */
export function toggleFold(editor, post) {
  if (!editor.folded.delete(post)) editor.folded.add(post);
  editor.refresh();
}
