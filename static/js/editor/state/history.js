// Undo and redo are read off the layer's list of changes, so they are the same after a reload and in another tab.

import { equal } from "./layer.js";

/** @import {Draft} from "./draft.js" */
/** @import {Change} from "./layer.js" */

/** @typedef {Change & {version?: number, at?: string, fixed?: boolean}} Entry `fixed`: the server made it, as on import. */

/** The changes that undo and redo would take back, the next one last. @param {Entry[]} entries Oldest first. */
export function stacks(entries) {
  /** @type {Entry[]} */
  const undo = [];
  /** @type {Entry[]} */
  let redo = [];
  for (const entry of entries) {
    if (entry.fixed) continue;
    if (!entry.undoes) {
      undo.push(entry);
      redo = [];
    } else if (take(redo, entry.undoes)) {
      undo.push(entry);
    } else {
      take(undo, entry.undoes);
      redo.push(entry);
    }
  }
  return { undo, redo };
}

/** @param {Entry[]} stack @param {string} id */
function take(stack, id) {
  const at = stack.findLastIndex((entry) => entry.id === id);
  return at >= 0 && stack.splice(at, 1);
}

/** What was done, without the "Undo" or "Redo" before it. @param {Entry} entry */
export function deed(entry) {
  return entry.undoes ? entry.label.replace(/^(Undo|Redo): /, "") : entry.label;
}

/**
 * Bring back the state from before some changes.
 * @param {Draft} draft
 * @param {Entry[]} latest Oldest first, up to now.
 */
export function restore(draft, latest) {
  for (const { records } of latest.toReversed())
    for (const { kind, key, before } of records) draft.set(kind, key, before);
}

/**
 * Take back one change and keep the later ones: a field that has changed since stays as it is.
 * @param {Draft} draft
 * @param {Entry} entry
 */
export function takeBack(draft, entry) {
  for (const { kind, key, before, after } of entry.records) {
    const now = draft.get(kind, key);
    if (equal(now, after)) draft.set(kind, key, before);
    else if (now && before && after) {
      const fields = Object.keys({ ...before, ...after }).filter((field) => equal(now[field], after[field]));
      draft.update(kind, key, Object.fromEntries(fields.map((field) => [field, before[field]])));
    }
  }
}
