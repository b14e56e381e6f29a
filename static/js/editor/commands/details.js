// What else a mention can carry. The scheme decides which of these are offered.

import { quoted } from "../state/words.js";
import { setDetails } from "./entities.js";
import { acceptInPlace } from "./marking.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {Span} from "../state/spans.js" */
/** @import {Command} from "./table.js" */

const DETAIL = "Details";
const NEAREST = 9;

/** @type {Command[]} */
export const DETAILS = [
  {
    id: "head",
    group: DETAIL,
    keys: ["h"],
    label: "Make the selection its mention’s head",
    caption: ({ scheme }) => `Set as the ${scheme.head}, or unset`,
    button: "more",
    offered: ({ scheme }) => Boolean(scheme.head),
    when: ({ enclosing, cursor }) => enclosing && cursor?.ranges.length === 1,
    run(editor) {
      const { enclosing, cursor, layer, scheme, suggestions, thread } = editor;
      if (!enclosing || !cursor) return;
      const isSet = String(layer.mentions.get(enclosing.key)?.head) === String(cursor.ranges[0]);
      editor.edit(`${isSet ? "Unset" : "Set"} the ${scheme.head} of ${quoted(thread.words(enclosing))}`, (draft) => {
        if (suggestions.pending.has(enclosing)) suggestions.accept(draft, [enclosing]);
        draft.update("mention", enclosing.key, { head: !isSet && cursor.ranges[0] });
      });
      editor.moveTo(enclosing);
    },
  },
  {
    id: "attribute",
    group: DETAIL,
    keys: ["i"],
    label: "Attributes…",
    button: "more",
    offered: ({ scheme }) => Object.keys(scheme.attributes).length > 0,
    when: ({ on }) => on && on !== "text",
    async run(editor, ask) {
      acceptInPlace(editor);
      const { cursor, scheme, layer } = editor;
      if (!cursor) return;
      const attributes = { ...layer.mentions.get(cursor.key)?.attributes };
      const choices = Object.entries(scheme.attributes).flatMap(([name, values]) =>
        values.map((value) => [name, value]),
      );
      const labels = choices.map(
        ([name, value]) => `${name}: ${value}${attributes[name] === value ? " (remove)" : ""}`,
      );
      const chosen = await ask.choice(`Attributes of ${quoted(editor.thread.words(cursor))}`, labels);
      if (chosen === undefined) return;
      const [name, value] = choices[chosen];
      if (attributes[name] === value) delete attributes[name];
      else attributes[name] = value;
      setFields(editor, cursor, "Change the attributes of", { attributes });
    },
  },
  {
    id: "apposition",
    group: DETAIL,
    keys: ["="],
    label: "In apposition to…",
    button: "more",
    offered: ({ scheme }) => scheme.apposition,
    when: ({ on }) => on && on !== "text",
    async run(editor, ask) {
      acceptInPlace(editor);
      const { cursor, layer, thread } = editor;
      if (!cursor) return;
      const gap = (/** @type {Span} */ span) => Math.abs(Math.max(span.start - cursor.end, cursor.start - span.end));
      const near = layer.index
        .inPost(cursor.post)
        .filter((span) => span !== cursor)
        .sort((a, b) => gap(a) - gap(b))
        .slice(0, NEAREST);
      const labels = [...near.map((span) => thread.words(span)), "No apposition"];
      const chosen = await ask.choice(`${quoted(thread.words(cursor))} is an attribute of`, labels);
      if (chosen !== undefined) setFields(editor, cursor, "Set the apposition of", { apposition: near[chosen]?.key });
    },
  },
  {
    id: "note",
    group: DETAIL,
    keys: [";"],
    label: "Note…",
    button: "more",
    when: (editor) => subject(editor) || editor.on === "suggestion",
    async run(editor, ask) {
      if (!subject(editor)) acceptInPlace(editor);
      const { value, set } = subject(editor) ?? {};
      const note = await ask.text("Note", value?.note);
      if (note !== undefined) set?.("Note on", { note });
    },
  },
  {
    id: "unsure",
    group: DETAIL,
    keys: ["u"],
    label: "Flag as unsure, or unflag",
    button: "more",
    when: (editor) => subject(editor) || editor.on === "suggestion",
    run(editor) {
      if (!subject(editor)) acceptInPlace(editor);
      const { value, set } = subject(editor) ?? {};
      set?.(value?.unsure ? "Unflag" : "Flag as unsure:", { unsure: !value?.unsure });
    },
  },
];

/**
 * What a note or a flag goes on: the entity chosen in the list, or else the cursor's mention.
 * @param {Editor} editor
 * @returns {{value?: {note?: string, unsure?: boolean}, set: (verb: string, fields: object) => void} | undefined}
 */
function subject(editor) {
  const { chosen, cursor, layer } = editor;
  if (editor.entities.exists(chosen)) {
    return { value: layer.entities.get(chosen), set: (verb, fields) => setDetails(editor, chosen, verb, fields) };
  }
  if (cursor && editor.on === "mention") {
    return { value: layer.mentions.get(cursor.key), set: (verb, fields) => setFields(editor, cursor, verb, fields) };
  }
}

/**
 * Another tab may have deleted the mention while a question was open.
 * @param {Editor} editor
 * @param {Span} span
 * @param {string} verb
 * @param {object} fields
 */
function setFields(editor, span, verb, fields) {
  editor.edit(
    `${verb} ${quoted(editor.thread.words(span))}`,
    (draft) => draft.mention(span) && draft.update("mention", span.key, fields),
  );
}
