// The `?` sheet, and the project's guidelines.

import { element, part } from "../view/dom.js";
import { keyCap } from "../view/keys.js";
import { dialog } from "./dialog.js";

/** @import {Session} from "../session.js" */

const MOUSE = [
  ["Click", "A mention or a word; again for the mention around it"],
  ["Drag", "Select words"],
  ["Ctrl+click", "Pick several mentions"],
  ["Shift+click", "Accept suggestions up to this one"],
];

/** @param {Session} session */
export function help({ commands, page }) {
  const offered = commands.offered().filter(({ keys }) => keys.length);
  const groups = [...new Set(offered.map(({ group }) => group))].map((group) =>
    section(
      group,
      offered
        .filter((command) => command.group === group)
        .map(({ keys, shownAs, label }) => [shownAs ? [shownAs] : keys.slice(0, 2), label]),
    ),
  );
  const tutorial = element("a", { href: page.urls.tutorial }, "Take the two-minute tutorial");
  return dialog("Keys", "wide", () => [
    element(
      "div",
      "keys",
      ...groups,
      section(
        "Mouse",
        MOUSE.map(([action, label]) => [[action], label]),
      ),
    ),
    element("footer", "", tutorial),
  ]);
}

/** @param {string} title @param {[string[], string][]} rows */
function section(title, rows) {
  const entries = rows.map(([keys, label]) =>
    element("div", "", element("dt", "", label), element("dd", "", ...keys.map(keyCap))),
  );
  return element("section", "", element("h3", "", title), element("dl", "", ...entries));
}

export function guidelines() {
  const { content } = /** @type {HTMLTemplateElement} */ (part("guidelines"));
  return dialog("Guidelines", "wide", () => [content.cloneNode(true)]);
}
