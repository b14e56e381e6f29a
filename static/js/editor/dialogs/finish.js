// The checks before finishing, and finishing itself.

import { Failure } from "../saving/server.js";
import { counted } from "../state/words.js";
import { button, element } from "../view/dom.js";
import { inContext } from "./concordance.js";
import { dialog } from "./dialog.js";

/** @import {Session} from "../session.js" */
/** @import {Span} from "../state/spans.js" */

const SHOWN = 100;
// A longer list starts folded, so that it hides no other.
const FEW = 6;
/** The finding that was last gone to, so that a list can be worked through. @type {{title?: string, n?: number}} */
let visited = {};

/** @param {Session} session */
export function finish(session) {
  const { editor, checks } = session;
  const results = checks.map((check) => ({ ...check, spans: check.find(editor) })).filter(({ spans }) => spans.length);
  return dialog("Before you finish", "wide", (close) => {
    /** @param {string} title @param {Span[]} spans */
    const findings = (title, spans) =>
      spans.map((span, n) => {
        const line = button("line", () => visit(title, n, span), ...inContext(editor, span));
        line.autofocus = title === visited.title && n === Math.min(visited.n ?? 0, spans.length - 1);
        return line;
      });
    /** @param {string} title @param {number} n @param {Span} span */
    const visit = (title, n, span) => {
      visited = { title, n };
      close();
      editor.moveTo(span);
    };
    const sections = results.map(({ title, advice, spans }) =>
      element(
        "details",
        { open: spans.length <= FEW || title === visited.title },
        element("summary", "", `${title} `, element("span", "badge accent", String(spans.length))),
        element("p", "muted small", advice),
        element("div", "concordance", ...findings(title, spans.slice(0, SHOWN))),
        spans.length > SHOWN && element("p", "muted small", `And ${counted(spans.length - SHOWN, "other")}.`),
      ),
    );

    const problem = element("span", { className: "problem", role: "alert" });
    const confirm = button("primary", submit, results.length ? "Finish anyway" : "Finish");
    confirm.disabled = results.some(({ blocks }) => blocks);
    confirm.autofocus = !results.length;

    async function submit() {
      confirm.disabled = true;
      problem.textContent = await finishLayer(session);
      confirm.disabled = !problem.textContent;
    }

    const totals = `${counted(editor.layer.mentions.size, "mention")} in ${counted(editor.layer.entityCount, "entity", "entities")}.`;
    const verdict = results.length
      ? "These are worth a second look; choose a line to go there."
      : "The checks found nothing to look at.";
    return [
      element("div", "findings", element("p", "", `${totals} ${verdict}`), ...sections),
      element("footer", "", confirm, problem),
    ];
  });
}

/** Go on to the next page, or answer why not. @param {Session} session */
async function finishLayer({ editor: { store }, page, server, progress }) {
  // The version that they looked at, once their own edits are in: another tab's later edits must not be finished unseen.
  const version = store.version + store.waiting.length;
  await store.sync();
  if (store.trouble) return `${store.trouble.message} Your edits have to be saved first.`;
  if (store.refused.length) return "Some edits were not saved. Close this, and review them first.";
  try {
    await progress.report();
    await server.request("POST", page.urls.finish, { version, edition: page.edition });
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return error.message;
  }
  location.assign(page.urls.afterFinishing);
  return "";
}
