// The bar under the text: what the cursor is on, what can be done with it, and the entities behind the digits.

import { spanOf } from "../state/spans.js";
import { abridge, counted, quoted } from "../state/words.js";
import { commandButtons } from "./controls.js";
import { button, chip, element, fill, part, whenChanged } from "./dom.js";
import { keyCap } from "./keys.js";

/** @import {Commands} from "../commands/table.js" */
/** @import {Editor} from "../state/editor.js" */

/** @typedef {{kind: string, words?: string, entity?: string, label?: string, colour?: number, details?: string}} Subject */

/** Returns the function that renders it. @param {Editor} editor @param {Commands} commands */
export function dock(editor, commands) {
  const buttons = [commandButtons(commands, "dock", part("actions")), commandButtons(commands, "more", part("more"))];

  const showSubject = whenChanged((/** @type {Subject} */ { kind, words, entity, label, colour, details }) =>
    fill(
      part("subject"),
      element("span", "kind", kind),
      words && element("bdi", "words", words),
      entity && element("span", "muted", "→"),
      entity && chip(entity, label ?? "", colour),
      details && element("bdi", { className: "details", title: details }, details),
    ),
  );

  const showCandidates = whenChanged((/** @type {string[][]} */ candidates) =>
    fill(
      part("candidates"),
      ...candidates.map(([entity, label], n) => {
        const choice = button(
          "candidate",
          () => commands.run("candidate", String(n + 1)),
          keyCap(String(n + 1)),
          chip(entity, label),
        );
        choice.title = label;
        choice.dataset.entity = entity;
        return choice;
      }),
    ),
  );

  return () => {
    showSubject(subject(editor));
    showCandidates(editor.readOnly ? [] : editor.candidates.map((entity) => [entity, editor.entities.label(entity)]));
    for (const update of buttons) update();
    part("show-more").hidden = !part("more").querySelector(":not([hidden]).command");
  };
}

/** @param {Editor} editor @returns {Subject} */
function subject(editor) {
  const { cursor, on, thread, suggestions, entities, picked } = editor;
  if (picked.size) return { kind: "Picked", words: counted(picked.size, "mention") };
  if (!cursor)
    return { kind: editor.readOnly ? "Click a mention to see its entity" : "Select some words to mark them" };
  const words = abridge(thread.words(cursor), 28);
  if (on === "text")
    return {
      kind: "Selection",
      words,
      details: editor.candidates.length && !editor.readOnly ? "Press a digit, or search with / or a capital" : "",
    };
  const entity = editor.entityOf(cursor);
  if (on === "mention" && entity)
    return { kind: "Mention", words, entity, label: entities.label(entity), details: details(editor) };
  const kind = suggestions.isDoubtful(cursor) ? "Doubtful suggestion" : "Suggestion";
  if (entity) return { kind, words, entity, label: entities.label(entity), details: details(editor) };
  const chain = suggestions.at(cursor).entity;
  const spans = suggestions.chain(chain);
  const name = suggestions.label(chain);
  const label = name === thread.words(cursor) ? "new entity" : `new: ${name}`;
  return {
    kind,
    words,
    entity: chain,
    label,
    colour: suggestions.colourOf(chain),
    details: details(editor) || counted(spans.length, "suggestion"),
  };
}

/** Of a suggestion too, because accepting it takes them over. @param {Editor} editor */
function details({ cursor, layer, suggestions, thread, scheme }) {
  const mention = cursor && (layer.mentions.get(cursor.key) ?? suggestions.at(cursor));
  if (!mention) return "";
  const { head, apposition, attributes, unsure, note } = mention;
  return [
    head && scheme.head && `${scheme.head} ${quoted(thread.post(cursor.post).slice(...head))}`,
    apposition && `attribute of ${quoted(thread.words(spanOf(apposition)))}`,
    ...Object.entries(attributes ?? {}).map(([name, value]) => `${name}: ${value}`),
    unsure && "unsure",
    note,
  ]
    .filter(Boolean)
    .join(" · ");
}
