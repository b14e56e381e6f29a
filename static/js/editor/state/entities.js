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
  /** By a span's words. @type {Map<string, {phrase: string, words: string[], terms: string[], person?: string}>} */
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
      const { names, persons, speakers } = this.#gather(key);
      profile = {
        phrases: new Set(names.map(({ phrase }) => phrase)),
        words: new Set(names.flatMap(({ terms }) => terms)),
        persons: new Set(persons),
        speakers: new Set(speakers),
      };
      this.#profiles.set(key, profile);
    }
    return profile;
  }

  /** @param {Span} span */
  reading(span) {
    return this.#read(this.thread.words(span));
  }

  /** The first time takes longer than a frame in a long document, so the page calls it ahead of need. */
  index() {
    this.#unindexed.forEach((key) => {
      for (const { terms } of this.#gather(key).names) terms.forEach((word) => this.#enter(word, key));
    });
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

  /** @param {string} text */
  #read(text) {
    let reading = this.#readings.get(text);
    if (!reading) {
      const words = keywords(text);
      const phrase = words.join(" ");
      this.#readings.set(text, (reading = { phrase, words, terms: wordsAndInitials(phrase), person: personOf(text) }));
    }
    return reading;
  }

  /** All that an entity is called, with repeats. @param {string} key */
  #gather(key) {
    const { name, speaker } = this.layer.entities.get(key) ?? {};
    const author = speaker && this.thread.post(speaker)?.speaker;
    const speakers = author ? [author] : [];
    const names = name ? [this.#read(name)] : [];
    /** @type {string[]} */
    const persons = [];
    this.layer.spansOf(key).forEach((span) => {
      const reading = this.reading(span);
      const post = this.thread.post(span.post);
      if (reading.person === "I" && post.isOwnVoice(span)) speakers.push(post.speakerOf(span));
      if (reading.person) persons.push(reading.person);
      else names.push(reading);
    });
    speakers.forEach((each) => names.push(this.#read(each)));
    return { names: names.filter(({ phrase }) => phrase), persons, speakers };
  }

  /** @param {string} word @param {string} key */
  #enter(word, key) {
    let words = this.#vocabulary.get(word[0]);
    if (!words) this.#vocabulary.set(word[0], (words = new Map()));
    const keys = words.get(word);
    if (keys) keys.add(key);
    else words.set(word, new Set().add(key));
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
function wordsAndInitials(phrase) {
  const words = phrase.split(" ");
  return words.length > 1 && words.length < 6 ? [...words, words.map((word) => word[0]).join("")] : words;
}
