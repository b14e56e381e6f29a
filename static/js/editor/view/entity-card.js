// The current entity's details and commands, under the list.

import { counted } from "../state/words.js";
import { commandButtons } from "./controls.js";
import { chip, element, fill, part, whenChanged } from "./dom.js";

/** @import {Commands} from "../commands/table.js" */
/** @import {Editor} from "../state/editor.js" */

/** Returns the function that renders it. @param {Editor} editor @param {Commands} commands */
export function entityCard(editor, commands) {
  const updateButtons = commandButtons(commands, "entity", part("entity-commands"));
  const show = whenChanged((/** @type {string[]} */ [key, label, facts]) =>
    fill(
      part("entity-facts"),
      key && chip(key, label),
      element("div", { className: "muted small", dir: "auto" }, facts),
    ),
  );
  return () => {
    const { entity, on } = editor;
    const hint = on === "suggestion" ? "Accepting starts a new entity." : "Choose an entity to light its mentions.";
    show(entity ? [entity, editor.entities.label(entity), facts(editor, entity)] : ["", "", hint]);
    updateButtons();
  };
}

/** @param {Editor} editor @param {string} key */
function facts({ layer, entities, thread }, key) {
  const { type, speaker, kb_id, members, unsure, note } = layer.entities.get(key) ?? {};
  return [
    counted(layer.spansOf(key).size, "mention"),
    type,
    speaker && thread.has(speaker) && `commenter ${thread.post(speaker).speaker}`,
    kb_id,
    members && `group of ${members.map((member) => entities.label(member)).join(", ")}`,
    unsure && "unsure",
    note,
  ]
    .filter(Boolean)
    .join(" · ");
}
