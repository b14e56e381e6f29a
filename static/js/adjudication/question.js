// The question on screen: what is asked, about which words, and a button for each answer.

import { spanOf } from "../editor/state/spans.js";
import { counted } from "../editor/state/words.js";
import { button, chip, element } from "../editor/view/dom.js";
import { keyCap } from "../editor/view/keys.js";
import { abridged, answerOf, questionOf } from "./wording.js";

/** @import {Thread} from "../editor/state/thread.js" */
/** @import {Span} from "../editor/state/spans.js" */
/** @import {Dispute, Option} from "./plan.js" */
/** @import {Walk} from "./walk.js" */

const CONTEXT = 32;
const MENTIONS_SHOWN = 3;

const HOW = {
  chosen: "Settled",
  majority: "Settled by the majority",
  implied: "Settled by another decision",
  kept: "Settled as edited",
  taken: "Settled by taking a layer",
};

/** @param {Walk} walk @param {Dispute} dispute @param {(layer: number) => string} nameOf */
export function question(walk, dispute, nameOf) {
  const { gold, editor } = walk;
  const [decision, note] = [gold.decision(dispute), gold.note(dispute)];
  const spans = subject(walk, dispute);
  const keep = button("choice keep", () => walk.keep(), keyCap("0"), element("span", "says", "As the gold has it now"));
  keep.disabled = editor.readOnly;
  const made = element(
    "div",
    "asked-now",
    element("h2", "", questionOf(walk, dispute)),
    decision && element("span", "badge good", HOW[decision.how] ?? HOW.chosen),
    element(
      "div",
      "subject",
      ...spans
        .slice(0, MENTIONS_SHOWN)
        .map((span) => button("place", () => editor.revealed.send(span), quotation(editor.thread, span))),
      spans.length > MENTIONS_SHOWN &&
        element("p", "muted small", `and ${counted(spans.length - MENTIONS_SHOWN, "other mention")}`),
    ),
    ...gold.choices(dispute).map((option, n) => choice(walk, dispute, option, n + 1, nameOf)),
    keep,
    note && element("p", { className: "note", dir: "auto" }, note),
  );
  made.dataset.dispute = dispute.key;
  return made;
}

/** Of competing edges, the widest. @param {Walk} walk @param {Dispute} dispute */
function subject({ gold }, { topic, spans, options }) {
  const width = (/** @type {string[]} */ keys) =>
    keys.map(spanOf).reduce((sum, { start, end }) => sum + end - start, 0);
  const [widest] = options.map(({ mentions }) => Object.keys(mentions)).sort((a, b) => width(b) - width(a));
  const present = gold.present(spans);
  return (topic === "mention" ? widest : present.length ? present : spans).map(spanOf);
}

/**
 * @param {Walk} walk
 * @param {Dispute} dispute
 * @param {Option} option
 * @param {number} digit
 * @param {(layer: number) => string} nameOf
 */
function choice(walk, dispute, option, digit, nameOf) {
  const { gold, editor } = walk;
  const { says, entity, label, example } = answerOf(walk, dispute, option);
  const remarks = Object.values(option.mentions).flatMap(({ unsure, note }) => [unsure && "flagged as unsure", note]);
  const made = button(
    "choice",
    () => walk.answer(option),
    keyCap(String(digit)),
    element(
      "span",
      "says",
      element("bdi", "", says),
      " ",
      label && (entity ? chip(entity, label) : element("bdi", "", label)),
    ),
    element("span", "layers", ...option.layers.map((layer) => element("bdi", "badge", nameOf(layer)))),
    example && quotation(editor.thread, example),
    remarks.some(Boolean) && element("bdi", "quote", remarks.filter(Boolean).join(" · ")),
  );
  made.disabled = editor.readOnly;
  made.dataset.digit = String(digit);
  if (gold.decision(dispute) && gold.has(dispute, option)) made.ariaCurrent = "true";
  return made;
}

/** The span with a few whole words on either side. @param {Thread} thread @param {Span} span */
function quotation(thread, span) {
  const post = thread.post(span.post);
  const [before, after] = [post.slice(span.start - CONTEXT, span.start), post.slice(span.end, span.end + CONTEXT)];
  return element(
    "span",
    { className: "quote", dir: "auto" },
    span.start > CONTEXT ? before.replace(/^(\S*\s)?/, "…") : before,
    element("strong", "", abridged(thread.words(span))),
    span.end + CONTEXT < post.length ? after.replace(/(\s\S*)?$/, "…") : after,
  );
}
