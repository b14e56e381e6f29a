// Spans in their context, one to a line, to knock out the wrong ones.

import { button, element } from "../view/dom.js";
import { keyCap } from "../view/keys.js";
import { dialog } from "./dialog.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {Span} from "../state/spans.js" */

const CONTEXT = 70;

/**
 * @param {Editor} editor
 * @param {string} title
 * @param {Span[]} spans
 * @param {string[]} actions Enter takes the first.
 * @param {Span[]} out Those that start unticked.
 * @returns {Promise<{action: number, kept: Span[], out: Span[]} | undefined>}
 */
export function askSpans(editor, title, spans, actions, out = []) {
  return dialog(title, "wide", (answer, onLeaving) => {
    const unticked = new Set(out);
    const boxes = spans.map((span, n) =>
      element("input", { type: "checkbox", checked: !unticked.has(span), tabIndex: n ? -1 : 0, autofocus: !n }),
    );
    const lines = spans.map((span, n) =>
      element("label", `line ${editor.kindOf(span)}`, boxes[n], ...inContext(editor, span)),
    );
    const list = element("div", "concordance", ...lines);
    const finish = (/** @type {number} */ action) =>
      answer({
        action,
        kept: spans.filter((_, n) => boxes[n].checked),
        out: spans.filter((_, n) => !boxes[n].checked),
      });

    // Once ticks have been changed, a stray click beside the list must not throw that away.
    list.addEventListener("change", () => onLeaving(() => {}));
    list.addEventListener("keydown", (event) => {
      const n = boxes.findIndex((box) => box === event.target);
      const step = { ArrowDown: 1, j: 1, x: 1, ArrowUp: -1, k: -1 }[event.key];
      if (event.key === "x") boxes[n].click();
      if (step) boxes[n + step]?.focus();
      else if (event.key === "Enter") finish(0);
      else return;
      event.preventDefault();
    });
    const buttons = actions.map((action, n) => button(n ? "" : "primary", () => finish(n), action));
    const keys = element(
      "span",
      "muted small",
      keyCap("ArrowDown"),
      " next  ",
      keyCap("x"),
      " untick  ",
      keyCap("Enter"),
      " apply",
    );
    return [list, element("footer", "", ...buttons, keys)];
  });
}

/** Who wrote it, the words before, the span, and the words after. @param {Editor} editor @param {Span} span */
export function inContext({ thread }, span) {
  const post = thread.post(span.post);
  return [
    element("bdi", "source", post.isComment ? (post.author ?? "Anonymous") : post.id),
    element("span", "before", element("bdi", "", post.slice(span.start - CONTEXT, span.start))),
    element(
      "span",
      "after",
      element("bdi", "", element("strong", "", thread.words(span)), post.slice(span.end, span.end + CONTEXT)),
    ),
  ];
}
