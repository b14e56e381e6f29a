// The layer's history. Going back is itself a change, so nothing in the history is ever lost.

import { Failure } from "../saving/server.js";
import { restore, takeBack } from "../state/history.js";
import { button, element, fill } from "../view/dom.js";
import { dialog } from "./dialog.js";

/** @import {Session} from "../session.js" */
/** @import {Draft} from "../state/draft.js" */
/** @import {Entry} from "../state/history.js" */

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Session} session */
export function history({ editor }) {
  const { store } = editor;
  return dialog("History", "wide", (close) => {
    const list = element("div", "history");
    const problem = element("span", "muted");

    /** @param {string} label @param {(draft: Draft) => void} write @param {Entry} entry */
    function apply(label, write, entry) {
      close();
      if (editor.edit(label, write)) editor.visit(entry);
      else editor.say("That would change nothing.");
    }

    /** @param {Entry} entry */
    function row(entry) {
      const since = () => store.history().slice(store.history().findIndex(({ id }) => id === entry.id));
      const only = () => apply(`Take back: ${entry.label}`, (draft) => takeBack(draft, entry), entry);
      const all = () => apply(`Restore to before: ${entry.label}`, (draft) => restore(draft, since()), entry);
      const mayChange = !editor.readOnly && !entry.fixed;
      return element(
        "div",
        "line",
        element("time", "muted small", entry.at ? TIME.format(new Date(entry.at)) : "Not saved yet"),
        element("bdi", "what", entry.label),
        mayChange && button("quiet small", only, "Take back only this"),
        mayChange && button("quiet small", all, "Restore to before this"),
      );
    }

    function render() {
      const entries = store.history().toReversed();
      fill(
        list,
        ...entries.map(row),
        !entries.length && !store.hasEarlier && element("p", "muted", "Nothing has been changed yet."),
      );
      earlier.hidden = !store.hasEarlier;
    }

    async function load() {
      try {
        await store.loadEarlier();
        render();
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        problem.textContent = error.message;
      }
    }

    const earlier = button("", load, "Show earlier");
    render();
    if (!store.history().length) void load();
    return [list, element("footer", "", earlier, problem)];
  });
}
