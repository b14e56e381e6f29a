// When to talk to the server, besides after each edit.

import { button, element, fill, part } from "../view/dom.js";
import { Failure } from "./server.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {HttpServer, Suggested} from "./server.js" */
/** @import {Store} from "./store.js" */

const RETRY_MS = 2000;
const NEWS_MS = 20_000;
const SUGGESTIONS_MS = 1000;

/** Send again after a failure, and follow what other tabs do. @param {Store} store */
export function keepInStep(store) {
  const sync = () => {
    store.readOutbox();
    void store.sync();
  };
  addEventListener("storage", ({ key }) => key?.startsWith(store.outbox.prefix) && sync());
  for (const type of ["online", "focus", "pageshow"]) addEventListener(type, sync);
  addEventListener("beforeunload", (event) => store.outbox.isSafe || event.preventDefault());
  setInterval(() => store.trouble && sync(), RETRY_MS);
  setInterval(() => document.hidden || sync(), NEWS_MS);
  sync();
}

/**
 * Fetch the tokens, and the suggestions until the resolver has finished.
 * @param {Editor} editor
 * @param {HttpServer} server
 * @param {Suggested} suggested
 */
export async function followResolver(editor, server, suggested) {
  showResolver(suggested, async () =>
    followResolver(editor, server, await insist(() => server.request("POST", "suggestions/"))),
  );
  if (suggested.state === "running") {
    if (!editor.tokens.loaded) editor.tokens.load(await insist(() => server.tokens()));
    await pause(SUGGESTIONS_MS);
    const latest = await insist(() => server.suggestions(suggested.version));
    if (latest.records && !editor.readOnly) {
      editor.suggestions.load(latest.records);
      if (editor.cursor) editor.refresh();
      else editor.moveTo(editor.nextSuggestion, false);
    }
    return void followResolver(editor, server, latest);
  }
  // The resolver leaves its noun phrases with the tokens.
  editor.tokens.load(await insist(() => server.tokens()));
}

/** @param {Suggested} suggested @param {() => void} retry */
function showResolver({ state, message }, retry) {
  fill(
    part("resolver"),
    message && element("span", { title: message }, message),
    state === "failed" && button("small", retry, "Try again"),
  );
}

/** @template T @param {() => Promise<T>} request */
async function insist(request) {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      await pause(2 * RETRY_MS);
    }
  }
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
