import { button, element } from "../view/dom.js";

/** @import {Child} from "../view/dom.js" */

/**
 * Show a modal dialog until `answer` is called, or until it is dismissed, which gives undefined.
 * @template T
 * @param {string} title
 * @param {"question" | "wide"} size A question lies over the side panel, and leaves the text in sight.
 * @param {(answer: (value?: T) => void) => Child[]} content
 * @returns {Promise<T | undefined>}
 */
export function dialog(title, size, content) {
  return new Promise((resolve) => {
    /** @param {T} [value] */
    const answer = (value) => {
      frame.close();
      frame.remove();
      resolve(value);
    };
    const close = button("quiet small", () => answer(), "Close");
    const body = element("div", "body", ...content(answer));
    const frame = element(
      "dialog",
      { className: size, ariaLabel: title },
      element("header", "", element("h2", { dir: "auto" }, title), close),
      body,
    );
    frame.addEventListener("cancel", () => answer());
    frame.addEventListener("mousedown", (event) => event.target === frame && answer());
    document.body.append(frame);
    if (!body.querySelector("[autofocus]")) Object.assign(body, { tabIndex: 0, autofocus: true });
    frame.showModal();
  });
}
