// The keyboard. Keys are named by what they type, so they work on any layout.

import { isDialogOpen } from "../dialogs/dialog.js";
import { element, part } from "./dom.js";

/** @import {Commands} from "../commands/table.js" */
/** @import {Pointer} from "./pointer.js" */

/** @type {Record<string, string>} */
const SYMBOLS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc", Capital: "A–Z" };

/**
 * "n", "?", "Shift+ArrowLeft", "Ctrl+z" (also for ⌘), or "Capital" for a letter with Shift.
 * @param {KeyboardEvent} event
 */
export function keyName(event) {
  // A layout for another alphabet has the commands where a US one does.
  const latin = /^[^\P{L}\p{sc=Latin}]$/u.test(event.key) ? /^Key(.)$/.exec(event.code)?.[1] : undefined;
  const key = latin ?? (event.key === " " ? "Space" : event.key);
  const isLetter = /^\p{L}$/u.test(key);
  // AltGr arrives as Ctrl with Alt, and types a character.
  const ctrl = event.metaKey || (event.ctrlKey && !event.altKey);
  const shift = event.shiftKey && (isLetter || key.length > 1);
  if (isLetter && shift && !ctrl) return "Capital";
  const alt = event.altKey && (key.length > 1 || /^\w$/.test(key));
  return `${ctrl ? "Ctrl+" : ""}${alt ? "Alt+" : ""}${shift ? "Shift+" : ""}${isLetter ? key.toLowerCase() : key}`;
}

/** @param {string} name */
export function keyCap(name) {
  return element(
    "kbd",
    "",
    name.replace(/[A-Z][a-z]+([A-Z][a-z]+)?/g, (word) => SYMBOLS[word] ?? word),
  );
}

/** @param {Commands} commands @param {Pointer} pointer */
export function listenToKeys(commands, pointer) {
  // A button that kept the focus after a click would take the next Enter for itself.
  document.addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    const name = keyName(event);
    const focus = event.target instanceof Element ? event.target : document.body;
    if (event.defaultPrevented || event.isComposing || isDialogOpen() || part("more").matches(":popover-open")) return;
    if (
      focus.matches("input, textarea, select") ||
      (focus.matches("a, button, summary") && ["Enter", "Space"].includes(name))
    )
      return;
    pointer.readSelection();
    const command = commands.forKey(name);
    // With words selected, a letter that is no command starts a search as a capital does.
    const types = command ? name === "Capital" : commands.editor.on === "text" && /^\p{L}$/u.test(name);
    const chosen = types ? commands.forKey("Capital") : command;
    if (!chosen) return;
    event.preventDefault();
    void commands.run(chosen.id, types ? event.key : name);
  });
}
