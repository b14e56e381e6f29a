// The tutorial's page. It is a mode of the editor, whose panel moves on when the layer shows that a step is done.

import { Outbox } from "./saving/outbox.js";
import { HttpServer } from "./saving/server.js";
import { readPage, Session } from "./session.js";
import { occurrences } from "./state/occurrences.js";
import { element, fill, whenChanged } from "./view/dom.js";
import { keyCap } from "./view/keys.js";

/** @import {Editor} from "./state/editor.js" */
/** @import {Change} from "./state/layer.js" */

/** Keys stand in braces. @type {{title: string, text: string, isDone: (editor: Editor) => unknown}[]} */
const STEPS = [
  {
    title: "Accept",
    text: "Dashed words are suggestions, and the small label says what each refers to. The first four are right: press {Enter} for each.",
    isDone: (editor) => !editor.suggestions.pending.has(find(editor, "it")),
  },
  {
    title: "Reject",
    text: "A dotted line means doubt. This “It” refers to nothing, so press {x}.",
    isDone: (editor) => !editor.suggestions.pending.has(find(editor, "it", 1)),
  },
  {
    title: "Relink",
    text: "Accept Tom Reed with {Enter}. Then “he” is not Mara Quill: press the digit that Tom Reed has in the bottom bar.",
    isDone: (editor) => together(editor, "Tom Reed, who drew the plans", "he"),
  },
  {
    title: "Accept many",
    text: "What is left of the article is right. Press {a} to accept it all.",
    isDone: (editor) => !editor.suggestions.pending.size,
  },
  {
    title: "Mark what was missed",
    text: "In the first comment, drag across “the place”, then press the library’s digit.",
    isDone: (editor) => together(editor, "the Harbour Library", "the place"),
  },
  {
    title: "Start an entity",
    text: "In the reply, click “Quill” and press {n}, as if you had not met her yet.",
    isDone: (editor) => editor.layer.entityAt(find(editor, "Quill", 1)),
  },
  {
    title: "Merge",
    text: "But she is Mara Quill. With the cursor on “Quill”, press {m}, type “mara” and press {Enter}.",
    isDone: (editor) => together(editor, "Mara Quill", "Quill", 1),
  },
  {
    title: "Undo",
    text: "Press {z}. Everything can be undone, even after a reload, and {y} does it again.",
    isDone: ({ store }) => store.history().at(-1)?.undoes,
  },
  {
    title: "That is all you need",
    text: "Your real work is saved as you go. Press {?} at any time for the other keys.",
    isDone: () => false,
  },
];

/** Confirms every change, and keeps none. */
class PracticeServer extends HttpServer {
  /** @param {Change} change @param {number} since */
  async send(change, since) {
    return { version: since + 1, changes: [change] };
  }
}

export function openPage() {
  const page = readPage();
  const session = new Session(page, new PracticeServer(page.api), new Outbox(undefined, "tutorial"));
  const panel = element("section", { className: "tutorial", ariaLive: "polite", ariaLabel: "Tutorial" });
  const show = whenChanged((/** @type {number} */ step) => fill(panel, ...explain(step, page.urls.afterFinishing)));
  let step = 0;
  session.editor.store.changed.listen(() => {
    while (STEPS[step].isDone(session.editor)) step++;
    show(step);
  });
  show(step);
  session.show({
    panel,
    commands: [{ id: "finish", group: "", keys: [], label: "", offered: () => false, run() {} }],
  });
}

/** @param {number} step @param {string} href Where to go afterwards. */
function explain(step, href) {
  const isLast = step === STEPS.length - 1;
  return [
    element("progress", { max: STEPS.length - 1, value: step, ariaLabel: "Steps done" }),
    element("h2", "", STEPS[step].title),
    element("p", "", ...STEPS[step].text.split(/[{}]/).map((piece, n) => (n % 2 ? keyCap(piece) : piece))),
    element(
      "a",
      { href, className: isLast ? "button primary" : "small" },
      isLast ? "Start annotating" : "Leave the tutorial",
    ),
  ];
}

/** @param {Editor} editor @param {string} words */
function find({ thread }, words, nth = 0) {
  return occurrences(thread, words)[nth];
}

/** @param {Editor} editor @param {string} name @param {string} words */
function together(editor, name, words, nth = 0) {
  const entity = editor.layer.entityAt(find(editor, name));
  return entity && entity === editor.layer.entityAt(find(editor, words, nth));
}
