import { button, element } from "../view/dom.js";

/** @import {Child} from "../view/dom.js" */

/** Searching the whole page for one would take a good part of a key's time. */
export function isDialogOpen() {
  return [...document.body.children].some((child) => child.matches("dialog[open]"));
}

/**
 * Show a dialog until `answer` is called, or until it is dismissed, which gives undefined.
 *
 * A question lies over the side panel and leaves the text in sight. It is not modal, because making a long text inert
 * and live again takes the browser several frames; instead it is dismissed when the annotator turns to anything else.
 * Content that holds work says by `onLeaving` what is to happen then instead.
 * @template T
 * @param {string} title
 * @param {"question" | "wide"} size
 * @param {(answer: (value?: T) => void, onLeaving: (handle: () => void) => void) => Child[]} content
 * @returns {Promise<T | undefined>}
 */
export function dialog(title, size, content) {
  return new Promise((resolve) => {
    const open = new AbortController();
    /** @param {T} [value] */
    const answer = (value) => {
      open.abort();
      frame.close();
      frame.remove();
      resolve(value);
    };
    const heading = element(
      "header",
      "",
      element("h2", { dir: "auto" }, title),
      button("quiet small", () => answer(), "Close"),
    );
    let leave = () => answer();
    const body = element("div", "body", ...content(answer, (handle) => (leave = handle)));
    const frame = element("dialog", { className: size, ariaLabel: title }, heading, body);
    if (!body.querySelector("[autofocus]")) Object.assign(body, { tabIndex: 0, autofocus: true });
    document.body.append(frame);
    if (size === "question") frame.show();
    else frame.showModal();

    const isInside = (/** @type {Event} */ { target }) => target instanceof Node && frame.contains(target);
    const options = { signal: open.signal, capture: true };
    // A press on a modal dialog's backdrop has the dialog itself as its target.
    document.addEventListener("mousedown", (event) => (event.target === frame || !isInside(event)) && leave(), options);
    document.addEventListener("focusin", (event) => isInside(event) || leave(), options);
    document.addEventListener(
      "keydown",
      (event) => {
        if (event.key !== "Escape" || event.isComposing) return;
        event.preventDefault();
        answer();
      },
      options,
    );
    frame.addEventListener("cancel", () => answer());
  });
}
