// What is shown of each entity and what it can be found by, worked out when asked and kept until the entity changes.

import { COLOURS, colourOf, newEntityKey } from "./colours.js";
import { alike, fold, keywords, personOf } from "./words.js";

/** @import {Layer} from "./layer.js" */
/** @import {Span} from "./spans.js" */
/** @import {Thread} from "./thread.js" */

/**
 * @typedef {object} Summary
 * @property {string} key
 * @property {string} label
 * @property {Span[]} spans In reading order.
 * @property {boolean} inArticle
 * @property {number} position Of its first mention.
 *
 * @typedef {object} Profile
 * @property {Set<string>} phrases Each mention's keywords, joined by spaces.
 * @property {Set<string>} words
 * @property {Set<string>} persons The kinds of pronoun that it has.
 * @property {Set<string>} speakers Those who call it "I".
 */

export class Entities {
  /** @type {Map<string, Summary>} */
  #summaries = new Map();
  /** @type {Map<string, Profile>} */
  #profiles = new Map();
  /** @type {Map<Span, {phrase: string, words: string[], person: string | undefined}>} */
  #readings = new Map();
  /**
   * The entities by a keyword's first letter, then by the keyword. It may hold too many.
   * @type {Map<string, Map<string, Set<string>>>}
   */
  #vocabulary = new Map();
  /** @type {Set<string>} */
  #unindexed;
  /** The latest first. @type {string[]} */
  #used = [];

  /** @param {Thread} thread @param {Layer} layer */
  constructor(thread, layer) {
    this.thread = thread;
    this.layer = layer;
    this.#unindexed = new Set(layer.entityKeys());
    layer.changed.listen((records) => {
      for (const { kind, key, before, after } of records) {
        if (kind === "entity") this.#forget(key);
        if (kind === "mention") for (const mention of [before, after]) if (mention) this.#forget(mention.entity);
      }
    });
  }

  /** @param {string | undefined} key @returns {key is string} */
  exists(key) {
    return key !== undefined && this.layer.spansOf(key).size > 0;
  }

  /** @param {string} key */
  summary(key) {
    let summary = this.#summaries.get(key);
    if (!summary) {
      const spans = [...this.layer.spansOf(key)].sort(this.thread.order);
      const { name, speaker } = this.layer.entities.get(key) ?? {};
      const label = name ?? (speaker && this.thread.post(speaker)?.speaker) ?? describe(this.thread, spans);
      const inArticle = spans.length > 0 && !this.thread.post(spans[0].post).isComment;
      summary = { key, label, spans, inArticle, position: spans.length && this.thread.position(spans[0]) };
      this.#summaries.set(key, summary);
    }
    return summary;
  }

  /** @param {string} key */
  label(key) {
    return this.summary(key).label;
  }

  /** @param {string} key */
  profile(key) {
    let profile = this.#profiles.get(key);
    if (!profile) {
      const { name, speaker } = this.layer.entities.get(key) ?? {};
      const author = speaker && this.thread.post(speaker)?.speaker;
      profile = { phrases: new Set(), words: new Set(), persons: new Set(), speakers: new Set(author ? [author] : []) };
      for (const span of this.layer.spansOf(key)) {
        const { phrase, person } = this.reading(span);
        const post = this.thread.post(span.post);
        if (person === "I" && post.isOwnVoice(span)) profile.speakers.add(post.speakerOf(span));
        if (person) profile.persons.add(person);
        else profile.phrases.add(phrase);
      }
      for (const text of [name ?? "", ...profile.speakers]) profile.phrases.add(keywords(text).join(" "));
      profile.phrases.delete("");
      profile.words = new Set([...profile.phrases].flatMap(wordsAndInitials));
      this.#profiles.set(key, profile);
    }
    return profile;
  }

  /** @param {Span} span */
  reading(span) {
    let reading = this.#readings.get(span);
    if (!reading) {
      const text = this.thread.words(span);
      const words = keywords(text);
      this.#readings.set(span, (reading = { phrase: words.join(" "), words, person: personOf(text) }));
    }
    return reading;
  }

  /** The first time takes longer than a frame in a long document, so the page calls it ahead of need. */
  index() {
    for (const key of this.#unindexed) {
      for (const word of this.profile(key).words) {
        const words = this.#vocabulary.get(word[0]) ?? new Map();
        this.#vocabulary.set(word[0], words.set(word, (words.get(word) ?? new Set()).add(key)));
      }
    }
    this.#unindexed.clear();
  }

  /**
   * The entities that have a word like this keyword.
   * @param {string} word
   * @param {(theirs: string, word: string) => boolean} matches
   */
  withWord(word, matches = alike) {
    this.index();
    /** @type {Set<string>} */
    const found = new Set();
    for (const [theirs, keys] of this.#vocabulary.get(word[0]) ?? []) {
      if (!matches(theirs, word)) continue;
      for (const key of keys) if (this.exists(key) && this.profile(key).words.has(theirs)) found.add(key);
    }
    return found;
  }

  /** The entities that have all the words typed, those whose label starts so first. @param {string} query */
  search(query) {
    const typed = fold(query.trim());
    const begins = (/** @type {string} */ theirs, /** @type {string} */ word) =>
      theirs.startsWith(word) || alike(theirs, word);
    const [first, ...others] = keywords(query).map((word) => this.withWord(word, begins));
    const found = this.layer.entityKeys().map((key) => this.summary(key));
    const grade = (/** @type {Summary} */ { key, label }) =>
      2 * Number(fold(label).startsWith(typed)) ||
      Number(fold(label).includes(typed) || Boolean(first?.has(key) && others.every((keys) => keys.has(key))));
    const graded = found.map((summary) => ({ summary, grade: grade(summary) })).filter(({ grade }) => grade);
    return graded.sort((a, b) => b.grade - a.grade || byImportance(a.summary, b.summary)).map(({ summary }) => summary);
  }

  /** The article's first, then by size, then in reading order. */
  all() {
    return this.layer
      .entityKeys()
      .map((key) => this.summary(key))
      .sort(byImportance);
  }

  /** @param {string} key */
  use(key) {
    this.#used = [key, ...this.#used.filter((other) => other !== key)].slice(0, 20);
  }

  recent() {
    return this.#used.filter((key) => this.exists(key));
  }

  /** A key whose colour is the rarest in the layer. */
  newKey() {
    const weights = Array(COLOURS).fill(0);
    for (const key of this.layer.entityKeys()) weights[colourOf(key)] += this.layer.spansOf(key).size;
    return newEntityKey(weights.indexOf(Math.min(...weights)));
  }

  /** @param {string} key */
  #forget(key) {
    this.#summaries.delete(key);
    this.#profiles.delete(key);
    this.#unindexed.add(key);
  }
}

/**
 * What to call a chain that has no name: its first words that are no pronoun, or else whose "I" it is.
 * @param {Thread} thread
 * @param {Span[]} spans
 */
export function describe(thread, spans) {
  const named = spans.find((span) => !personOf(thread.words(span)));
  if (named) return thread.words(named).replace(/['’]s$/, "");
  const own = spans.find((span) => personOf(thread.words(span)) === "I" && thread.post(span.post).isOwnVoice(span));
  return own ? thread.post(own.post).speakerOf(own) : spans.length ? thread.words(spans[0]) : "";
}

/** @param {Summary} a @param {Summary} b */
function byImportance(a, b) {
  return Number(b.inArticle) - Number(a.inArticle) || b.spans.length - a.spans.length || a.position - b.position;
}

/** A phrase's words and, so that an acronym finds it, its initials. @param {string} phrase */
export function wordsAndInitials(phrase) {
  const words = phrase.split(" ");
  return words.length > 1 && words.length < 6 ? [...words, words.map((word) => word[0]).join("")] : words;
}
