// The disputes in the text: a wavy line under the open ones, and a digit over whatever an answer is about.

import { spanOf } from "../editor/state/spans.js";
import { append } from "./plan.js";
import { othersIn } from "./wording.js";

/** @import {Span} from "../editor/state/spans.js" */
/** @import {Decorate} from "../editor/view/marks.js" */
/** @import {Walk} from "./walk.js" */

/** @typedef {[Span, {className: string, tag?: string}]} Look */

/** @param {Walk} walk @returns {Decorate} */
export function highlights(walk) {
  /** @type {Map<string, Look[]> | undefined} */
  let byPost;
  walk.editor.changed.listen(() => (byPost = undefined));
  return (post, start, end) => {
    if (!byPost) {
      byPost = new Map();
      for (const look of looks(walk)) append(byPost, look[0].post, look);
    }
    return (byPost.get(post) ?? []).filter(([span]) => span.start < end && start < span.end);
  };
}

/** Bring the article's mention of an answer's entity on screen, beside the comment in question. @param {Walk} walk */
export function showInArticle(walk) {
  const { current, editor } = walk;
  if (!current || !editor.thread.post(spanOf(current.spans[0]).post).isComment) return;
  const inArticle = current.options
    .flatMap(({ follows }) => (follows && follows !== current.part ? othersIn(walk, current, follows) : []))
    .filter((span) => !editor.thread.post(span.post).isComment);
  if (inArticle.length && !inArticle.some(editor.isVisible)) editor.revealed.send(inArticle[0]);
}

/** A later look replaces an earlier one. @param {Walk} walk @returns {Generator<Look>} */
function* looks(walk) {
  const { current, gold } = walk;
  for (const { topic, spans } of walk.open) {
    for (const key of topic === "mention" ? spans : spans.slice(0, 1)) yield [spanOf(key), { className: "disputed" }];
  }
  if (!current || !walk.isAsking) return;
  const choices = gold.choices(current);
  for (const [n, { follows }] of choices.entries()) {
    if (!follows || follows === current.part) continue;
    for (const span of othersIn(walk, current, follows)) yield [span, { className: "answer", tag: String(n + 1) }];
  }
  const hasRivalEdges = new Set(choices.map(({ mentions }) => Object.keys(mentions).join()).filter(Boolean)).size > 1;
  for (const key of current.field ? gold.present(current.spans) : current.spans) {
    const digits = choices.flatMap(({ mentions }, n) => (key in mentions ? [n + 1] : []));
    yield [spanOf(key), { className: "asked", tag: hasRivalEdges ? digits.join(" ") : "?" }];
  }
}
