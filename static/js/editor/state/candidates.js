// Which entities a span most likely belongs to, for the digit keys. Each kind of evidence adds to a score, and only
// entities that some evidence names are looked at, so the cost does not grow with the document.

import { keywords } from "./words.js";

/** @import {Editor} from "./editor.js" */
/** @import {Span} from "./spans.js" */

/** @typedef {(entity: string | undefined, score: number) => void} Vote */

const DIGITS = 9;
const NEIGHBOURS = 25;

/**
 * @param {Editor} editor
 * @param {Span} span
 * @param {string} [except]
 * @returns {string[]}
 */
export function rankCandidates(editor, span, except) {
  const { entities } = editor;
  /** @type {Map<string, number>} */
  const scores = new Map();
  for (const evidence of [resolver, sameWords, speakers, neighbours, parent, recency]) {
    /** @type {Map<string, number>} */
    const best = new Map();
    evidence(editor, span, (key, score) => {
      if (entities.exists(key) && key !== except) best.set(key, Math.max(score, best.get(key) ?? 0));
    });
    best.forEach((score, key) => scores.set(key, score + (scores.get(key) ?? 0)));
  }
  if (scores.size < DIGITS) {
    for (const { key } of entities.all().slice(0, DIGITS + 1))
      if (key !== except && !scores.has(key)) scores.set(key, 0);
  }
  const ranked = Array.from(scores, ([key, score]) => ({ key, score: score + fit(editor, span, key) }));
  return ranked
    .sort((a, b) => b.score - a.score)
    .slice(0, DIGITS)
    .map(({ key }) => key);
}

/** @param {Editor} editor @param {Span} span @param {Vote} vote */
function resolver({ suggestions }, span, vote) {
  for (const suggested of suggestions.model.index.between(span.post, span.start, span.end)) {
    const weight = suggested === span ? 1 : 0.5;
    vote(suggestions.target(suggested), 4 * weight);
    for (const [chain, score] of suggestions.at(suggested).candidates ?? []) {
      vote(suggestions.target(suggested, chain), weight * (1 + 2 * Math.min(score, 1)));
    }
  }
}

/** @param {Editor} editor @param {Span} span @param {Vote} vote */
function sameWords({ entities }, span, vote) {
  const { phrase, words, terms, person } = entities.reading(span);
  if (person || !phrase) return;
  /** @type {Map<string, number>} */
  const shared = new Map();
  for (const word of terms.slice(0, 12)) {
    for (const key of entities.withWord(word)) shared.set(key, 1 + (shared.get(key) ?? 0));
  }
  shared.forEach((count, key) =>
    vote(key, entities.profile(key).phrases.has(phrase) ? 9 : 2 + 3 * Math.min(count / words.length, 1)),
  );
}

/**
 * "I" is the author, and "you" the one whom they answer.
 * @param {Editor} editor
 * @param {Span} span
 * @param {Vote} vote
 */
function speakers({ entities, thread }, span, vote) {
  const { person } = entities.reading(span);
  if (person !== "I" && person !== "you") return;
  const post = thread.post(span.post);
  if (!post.isOwnVoice(span) && !post.isQuoted(span)) return;
  const answered = post.parent ?? thread.post("article");
  const speaker = person === "I" && !post.isQuoted(span) ? post.speakerOf(span) : answered.speaker;
  for (const key of entities.withWord(keywords(speaker)[0] ?? " ")) {
    if (entities.profile(key).speakers.has(speaker)) vote(key, person === "I" ? 10 : 5);
  }
}

/** @param {Editor} editor @param {Span} span @param {Vote} vote */
function neighbours({ layer, thread }, span, vote) {
  for (const [step, weight] of [
    [-1, 3],
    [1, 1],
  ]) {
    let seen = 0;
    for (const other of thread.walk(layer.index, span, step)) {
      vote(layer.entityAt(other), (other.post === span.post ? weight : weight / 3) * 0.9 ** seen);
      if (++seen === NEIGHBOURS) break;
    }
  }
}

/** @param {Editor} editor @param {Span} span @param {Vote} vote */
function parent({ layer, thread }, span, vote) {
  const post = thread.post(span.post);
  if (!post.isComment) return;
  for (const id of post.parent ? [post.parent.id] : ["title", "article"]) {
    for (const other of layer.index.inPost(id).slice(0, 2 * NEIGHBOURS))
      vote(layer.entityAt(other), post.parent ? 1.5 : 0.7);
  }
}

/** @param {Editor} editor @param {Span} _span @param {Vote} vote */
function recency({ entities }, _span, vote) {
  entities.recent().forEach((key, age) => vote(key, 0.8 ** age));
}

/**
 * Large entities are likelier, and a pronoun goes with its own kind.
 * @param {Editor} editor
 * @param {Span} span
 * @param {string} key
 */
function fit({ entities, layer }, span, key) {
  const size = 0.4 * Math.log(layer.spansOf(key).size);
  const { person } = entities.reading(span);
  const { persons, phrases } = entities.profile(key);
  if (!person) return size - Number(!phrases.size || persons.has("I"));
  return size + (persons.has(person) ? 1.5 : persons.size ? -1.5 : 0);
}
