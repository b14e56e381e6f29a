// Whether the work is safe, always in sight, and what to do when it is not.

import { counted } from "../state/words.js";
import { button, element, fill, part, whenChanged } from "./dom.js";

/** @import {Store} from "../saving/store.js" */

/**
 * Returns the function that renders it.
 * @param {Store} store
 * @param {string} signInUrl
 * @param {() => void} showRefused
 */
export function saveState(store, signInUrl, showRefused) {
  const show = whenChanged((/** @type {ReturnType<typeof describe>} */ { state, text, warning }) => {
    const badge = part("save-state");
    badge.dataset.state = state;
    badge.textContent = text;
    if (!warning && part("trouble").hidden) return;
    const signIn = element("a", { href: signInUrl, target: "_blank" }, "Sign in, in a new tab");
    fill(
      part("trouble"),
      warning,
      state === "signed-out" && signIn,
      state === "refused" && button("small", showRefused, "Review"),
    );
    part("trouble").hidden = !warning;
  });
  return () => show(describe(store));
}

/** @param {Store} store */
function describe({ waiting, refused, trouble, outbox }) {
  const edits = counted(waiting.length, "edit");
  const kept = outbox.isSafe
    ? "Your edits are kept in this browser, and are saved as soon as that is possible."
    : "This browser’s storage is full or switched off, so keep this tab open until your edits are saved.";
  if (trouble && (waiting.length || trouble.kind !== "offline")) {
    const text = waiting.length ? `${edits} waiting` : "Saved";
    return {
      state: trouble.kind,
      text: trouble.kind === "offline" ? `Offline: ${text}` : text,
      warning: `${trouble.message} ${kept}`,
    };
  }
  if (refused.length) {
    const text = `${counted(refused.length, "edit")} not saved`;
    return {
      state: "refused",
      text,
      warning: `${text}, because of a conflict. Nothing is thrown away until you decide.`,
    };
  }
  return waiting.length
    ? { state: "saving", text: "Saving…", warning: "" }
    : { state: "saved", text: "Saved", warning: "" };
}
