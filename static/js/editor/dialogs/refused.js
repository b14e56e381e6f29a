// Edits that the server refused. They stay in the browser until their annotator decides.

import { spanOf } from "../state/spans.js";
import { quoted } from "../state/words.js";
import { button, element } from "../view/dom.js";
import { dialog } from "./dialog.js";

/** @import {Letter} from "../saving/outbox.js" */
/** @import {Session} from "../session.js" */
/** @import {Editor} from "../state/editor.js" */

/** @param {Session} session */
export function refused({ editor }) {
  const { store } = editor;
  return dialog("Edits that were not saved", "wide", (close) => {
    const rows = new Map(store.refused.map((letter) => [letter, row(letter)]));

    /** @param {Letter[]} letters @param {boolean} mine */
    function settle(letters, mine) {
      for (const letter of letters) {
        const { id, label, records } = letter.change;
        if (mine) editor.edit(label, (draft) => records.forEach(({ kind, key, after }) => draft.set(kind, key, after)));
        store.discard(id);
        rows.get(letter)?.remove();
        rows.delete(letter);
      }
      if (!rows.size) close();
    }

    /** @param {Letter} letter */
    function row(letter) {
      return element(
        "div",
        "line",
        element(
          "div",
          "what",
          element("bdi", "", letter.change.label),
          element("div", "muted small", reason(editor, letter)),
        ),
        !editor.readOnly && button("small", () => settle([letter], true), "Apply mine"),
        button("small danger", () => settle([letter], false), "Discard mine"),
      );
    }

    const all = editor.readOnly
      ? "Reopen the layer to apply them."
      : button("", () => settle([...rows.keys()], true), "Apply all of mine");
    return [element("div", "history", ...rows.values()), element("footer", "", all)];
  });
}

/**
 * What the layer has now where the edit expected something else, or failing that the server's words.
 * @param {Editor} editor
 * @param {Letter} letter
 */
function reason({ layer, thread, entities }, { change, refusal }) {
  const moved = change.records.find(
    ({ kind, key, before }) => kind === "mention" && layer.mentions.get(key)?.entity !== before?.entity,
  );
  const span = moved && spanOf(moved.key);
  if (!span || !thread.has(span.post)) return refusal;
  const entity = layer.entityAt(span);
  return `In the saved layer, ${quoted(thread.words(span))} is ${entity ? `a mention of ${quoted(entities.label(entity))}` : "not marked"}.`;
}
