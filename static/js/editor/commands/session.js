// Undo and redo, and the commands that open a sheet.

import { Failure } from "../saving/server.js";
import { deed, stacks, takeBack } from "../state/history.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {Command} from "./table.js" */

const LAYER = "The whole layer";

/** @type {Command[]} */
export const SESSION = [
  {
    id: "undo",
    group: LAYER,
    keys: ["z", "Ctrl+z"],
    label: "Undo",
    button: "toolbar",
    run: (editor) => travel(editor, "Undo"),
  },
  {
    id: "redo",
    group: LAYER,
    keys: ["y", "Ctrl+y", "Ctrl+Shift+z"],
    label: "Redo",
    button: "toolbar",
    run: (editor) => travel(editor, "Redo"),
  },
  { ...sheet("history", "v", "History"), reads: true },
  { ...sheet("guidelines", "l", "Guidelines"), reads: true },
  { ...sheet("help", "?", "Keys"), reads: true },
  sheet("finish", "Ctrl+Enter", "Finish…"),
];

/**
 * @param {"help" | "history" | "finish" | "guidelines"} id
 * @param {string} key
 * @param {string} label
 * @returns {Command}
 */
function sheet(id, key, label) {
  return { id, group: LAYER, keys: [key], label, button: "toolbar", run: (_editor, ask) => ask.show(id) };
}

/** @param {Editor} editor @param {"Undo" | "Redo"} way */
async function travel(editor, way) {
  const { store } = editor;
  const next = () => stacks(store.history())[way === "Undo" ? "undo" : "redo"].at(-1);
  try {
    // Whatever can be redone comes after the last ordinary change, so only undo may have to look further back.
    while (!next() && store.hasEarlier && (way === "Undo" || store.history().every(({ undoes }) => undoes)))
      await store.loadEarlier();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return editor.say(`The earlier history is on the server. ${error.message}`);
  }
  const entry = next();
  if (!entry) return editor.say(`Nothing to ${way.toLowerCase()}.`);
  if (editor.edit(`${way}: ${deed(entry)}`, (draft) => takeBack(draft, entry), entry.id)) editor.visit(entry);
  else editor.say(`${deed(entry)} cannot be taken back, because the layer has since been replaced.`);
}
