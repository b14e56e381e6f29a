// The keyboard. Keys are named by what they type, so they work on any layout.

import { element } from "./dom.js";

/** @import {Commands} from "../commands/table.js" */
/** @import {Pointer} from "./pointer.js" */

/** @type {Record<string, string>} */
const SYMBOLS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc", Capital: "A–Z" };

/**
 * "n", "?", "Shift+ArrowLeft", "Ctrl+z" (also for ⌘), or "Capital" for a letter with Shift.
 * @param {KeyboardEvent} event
 */
export function keyName(event) {
  const key = event.key === " " ? "Space" : event.key;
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
  document.addEventListener("keydown", (event) => {
    const name = keyName(event);
    const focus = event.target instanceof Element ? event.target : document.body;
    if (event.defaultPrevented || event.isComposing || document.querySelector("dialog:modal, :popover-open")) return;
    if (
      focus.matches("input, textarea, select") ||
      (focus.matches("a, button:not(.fold), summary") && ["Enter", "Space"].includes(name))
    )
      return;
    pointer.readSelection();
    const command = commands.forKey(name);
    if (!command) return;
    event.preventDefault();
    void commands.run(command.id, name === "Capital" ? event.key : name);
  });
}
