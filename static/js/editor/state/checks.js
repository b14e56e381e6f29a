// What is worth a second look before a layer is finished. Each finding points to the spot.

import { matches, wholeWords } from "./occurrences.js";
import { spanOf } from "./spans.js";
import { fold, personOf } from "./words.js";

/** @import {Editor} from "./editor.js" */
/** @import {Span} from "./spans.js" */

/**
 * @typedef {object} Check
 * @property {string} title
 * @property {string} advice
 * @property {(editor: Editor) => Span[]} find
 * @property {boolean} [blocks] Whether a finding stops the layer from being finished.
 */

const THIRD_PERSON = wholeWords("he|him|his|himself|she|her|hers|herself|they|them|their|theirs|themselves|its|itself");
// Not the "i" of "i.e." or "I/O".
const FIRST_PERSON = wholeWords("i(?![./-]\\p{L})|me|my|myself");
// These often refer to nothing, and in one list they would bury the rest.
const VAGUE = wholeWords("it|you|your|yours|yourself|yourselves|we|us|our|ours|ourselves");

/** @type {Check[]} */
export const CHECKS = [
  {
    title: "Suggestions not reviewed",
    advice: "They are not part of your layer until you accept them.",
    find: ({ suggestions, thread }) => [...suggestions.pending].sort(thread.order),
  },
  {
    title: "Pronouns left unmarked",
    advice: "Leave those that refer to nothing in the thread.",
    find: (editor) =>
      [...pronouns(editor, THIRD_PERSON), ...firstPersons(editor)]
        .filter((span) => !editor.isMarked(span))
        .sort(editor.thread.order),
  },
  {
    title: "“It”, “you” and “we” left unmarked",
    advice: "Many refer to nothing, or to people in general. Those that you rejected are not listed.",
    find: (editor) => pronouns(editor, VAGUE).filter((span) => !editor.isMarked(span) && !editor.suggestions.has(span)),
  },
  {
    title: "Entities with one mention",
    advice: "This scheme leaves them out of scores and exports. Link them, or delete them.",
    find({ entities, layer, scheme }) {
      const apposed = new Set([...layer.appositives].flatMap((key) => [key, layer.mentions.get(key)?.apposition]));
      const alone = scheme.singletons ? [] : entities.all().filter(({ spans }) => spans.length === 1);
      return alone.map(({ spans }) => spans[0]).filter((span) => !apposed.has(span.key));
    },
  },
  {
    title: "One author’s “I” in two entities",
    advice: "Merge them, unless one is in reported speech.",
    find: ({ entities, thread }) =>
      clashes(
        entities
          .all()
          .flatMap(({ key, spans }) =>
            [...entities.profile(key).speakers].map((speaker) => [
              speaker,
              spans.find(
                (span) => entities.reading(span).person === "I" && thread.post(span.post).speakerOf(span) === speaker,
              ) ?? spans[0],
            ]),
          ),
      ),
  },
  {
    title: "Two entities of one name",
    advice: "Merge them if they are the same thing.",
    find: ({ entities, layer }) =>
      clashes(
        entities
          .all()
          .filter(
            ({ key, spans }) => layer.entities.get(key)?.name || spans.some((span) => !entities.reading(span).person),
          )
          .map(({ label, spans }) => [fold(label), spans[0]]),
      ),
  },
  {
    title: "Entities without a type",
    advice: "This scheme gives every entity a type.",
    find: ({ entities, layer, scheme }) =>
      (scheme.entity_types.length ? entities.all() : [])
        .filter(({ key }) => !layer.entities.get(key)?.type)
        .map(({ spans }) => spans[0]),
  },
  {
    title: "Mentions that lack an attribute",
    advice: "This scheme gives every mention one of its values.",
    find({ layer, scheme, thread }) {
      // An attribute of one value is a flag, which most mentions are without.
      const wanted = Object.keys(scheme.attributes).filter((name) => scheme.attributes[name].length > 1);
      const lacking = [...layer.mentions].filter(([, { attributes }]) => wanted.some((name) => !attributes?.[name]));
      return lacking.map(([key]) => spanOf(key)).sort(thread.order);
    },
  },
  {
    title: "Flagged as unsure",
    advice: "The flags stay in your layer if you leave them.",
    find: ({ entities, layer }) =>
      entities
        .all()
        .flatMap(({ key, spans }) =>
          spans.filter(
            (span, n) => layer.mentions.get(span.key)?.unsure || (n === 0 && layer.entities.get(key)?.unsure),
          ),
        ),
  },
  {
    title: "What CoNLL-2012 cannot hold",
    advice:
      "Mentions in several parts, and mentions of one entity that cross. They are stored whole, and that export lists them.",
    find: ({ entities }) =>
      entities
        .all()
        .flatMap(({ spans }) => spans.filter((span, n) => span.ranges.length > 1 || crossesLater(spans, n))),
  },
];

/** Text quoted from another post is not annotated twice. @param {Editor} editor @param {RegExp} pattern */
function pronouns({ thread, language }, pattern) {
  const found = language === "en" ? matches(thread, pattern) : [];
  return found.filter((span) => personOf(thread.words(span)) && !thread.post(span.post).isQuoted(span));
}

/** Where the scheme has no singletons, only those of speakers who use more than one. @param {Editor} editor */
function firstPersons(editor) {
  const { thread, scheme } = editor;
  const own = pronouns(editor, FIRST_PERSON).filter((span) => thread.post(span.post).isOwnVoice(span));
  return scheme.singletons ? own : clashes(own.map((span) => [thread.post(span.post).speakerOf(span), span]));
}

/** The spans that share their name with another, side by side. @param {[string, Span][]} named */
function clashes(named) {
  /** @type {Map<string, Span[]>} */
  const groups = new Map();
  for (const [name, span] of named) groups.set(name, [...(groups.get(name) ?? []), span]);
  return [...groups.values()].filter((spans) => spans.length > 1).flat();
}

/** @param {Span[]} spans In reading order. @param {number} n */
function crossesLater(spans, n) {
  const { post, end } = spans[n];
  for (let at = n + 1; spans[at]?.post === post && spans[at].start < end; at++) if (spans[at].end > end) return true;
  return false;
}
