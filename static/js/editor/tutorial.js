// The tutorial's page. It is a mode of the editor, whose panel moves on when the layer shows that a step is done.

import { Outbox } from "./saving/outbox.js";
import { HttpServer } from "./saving/server.js";
import { Session } from "./session.js";
import { deed } from "./state/history.js";
import { occurrences } from "./state/occurrences.js";
import { element, fill, part, whenChanged } from "./view/dom.js";
import { keyCap } from "./view/keys.js";

/** @import {Change} from "./state/layer.js" */

/** Confirms every change, and keeps none. */
class PracticeServer extends HttpServer {
  /** @param {Change} change @param {number} since */
  async send(change, since) {
    return { version: since + 1, changes: [change] };
  }
}

/** @type {import("./session.js").Page} */
const page = JSON.parse(part("page").textContent);
const session = new Session(page, new PracticeServer(page.api), new Outbox(undefined, "tutorial"));
const { editor } = session;

/** @param {string} words @param {number} nth Which of their occurrences. */
const at = (words, nth = 0) => occurrences(editor.thread, words)[nth];
const entityAt = (/** @type {string} */ words, nth = 0) => editor.layer.entityAt(at(words, nth));
const isReviewed = (/** @type {string} */ words, nth = 0) => !editor.suggestions.pending.has(at(words, nth));
const together = (/** @type {string} */ a, /** @type {string} */ b, nth = 0) =>
  entityAt(a, nth) && entityAt(a, nth) === entityAt(b);

/** A key is written in braces. @type {[title: string, text: string, isDone: () => unknown][]} */
const STEPS = [
  [
    "Accept",
    "Dashed words are suggestions. The small label says what each refers to. The first four are right: press {Enter} for each.",
    () => isReviewed("it"),
  ],
  ["Reject", "A dotted line means doubt. This “It” refers to nothing, so press {x}.", () => isReviewed("it", 1)],
  [
    "Relink",
    "Accept Tom Reed with {Enter}. Then “he” is not Mara Quill: press the digit that stands before Tom Reed in the bottom bar.",
    () => together("he", "Tom Reed, who drew the plans"),
  ],
  [
    "Accept many",
    "What is left of the article is right. Press {a} to accept it all.",
    () => !editor.suggestions.pending.size,
  ],
  [
    "Mark what was missed",
    "In the first comment, drag across “the place”, then press the library’s digit.",
    () => together("the place", "the Harbour Library"),
  ],
  [
    "Start an entity",
    "In the reply, click “Quill” and press {n}, as if you had not met her yet.",
    () => entityAt("Quill", 1),
  ],
  [
    "Merge",
    "But she is Mara Quill. With “Quill” chosen, press {m}, type “mara” and press {Enter}.",
    () => together("Quill", "Mara Quill", 1),
  ],
  [
    "Undo",
    "Press {z}. Everything can be undone, even after a reload, and {y} does it again.",
    () => editor.store.history().some((entry) => entry.undoes && deed(entry).startsWith("Merge")),
  ],
];

const panel = element("section", { className: "tutorial", ariaLive: "polite", ariaLabel: "Tutorial" });
const show = whenChanged((/** @type {number} */ step) => {
  const [title, text] = STEPS[step] ?? [
    "That is all you need",
    "Your real work is saved as you go. Press {?} at any time for the other keys.",
  ];
  const leave = element(
    "a",
    { href: page.urls.afterFinishing, className: STEPS[step] ? "small" : "button primary" },
    STEPS[step] ? "Leave the tutorial" : "Start annotating",
  );
  fill(
    panel,
    element("progress", { max: STEPS.length, value: step, ariaLabel: "Steps done" }),
    element("h2", "", title),
    element("p", "", ...text.split(/[{}]/).map((piece, n) => (n % 2 ? keyCap(piece) : piece))),
    leave,
  );
});

let step = 0;
editor.store.changed.listen(() => {
  while (STEPS[step]?.[2]()) step++;
  show(step);
});
show(step);

await session.show({
  panel,
  commands: [{ id: "finish", group: "", keys: [], label: "", offered: () => false, run() {} }],
});
