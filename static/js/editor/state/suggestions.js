// A resolver's layer, seen from the annotator's. Nothing is stored about which of their entities a suggestion belongs
// to: it follows from where they put the other spans of its chain, so it survives merges, relinks and a new model run.

import { COLOURS, newEntityKey } from "./colours.js";
import { link, rejection } from "./edits.js";
import { describe } from "./entities.js";
import { Layer } from "./layer.js";
import { bisect, spanOf } from "./spans.js";
import { fold, personOf } from "./words.js";

/** @import {Draft} from "./draft.js" */
/** @import {Mention, Records} from "./layer.js" */
/** @import {Span} from "./spans.js" */
/** @import {Thread} from "./thread.js" */

const SURE = 0.6;
// How many marked spans of its chain a suggestion looks at, on each side.
const REACH = 12;

export class Suggestions {
  model = new Layer();
  /** Neither accepted nor rejected. @type {Set<Span>} */
  pending = new Set();
  /** @type {Map<string, Span[]>} */
  #chains = new Map();
  /**
   * By chain: its spans that the annotator has marked, with their entities.
   * @type {Map<string, {span: Span, entity: string}[]>}
   */
  #marked = new Map();
  /** The chains in `#marked` that also depend on a mention with other edges than theirs. @type {Set<string>} */
  #superseded = new Set();
  /** @type {Map<string, string>} */
  #labels = new Map();
  /** @type {Map<string, number>} */
  #colours = new Map();
  /** @type {Map<Span, string>} */
  #forms = new Map();

  /** @param {Thread} thread @param {Layer} layer */
  constructor(thread, layer) {
    this.thread = thread;
    this.layer = layer;
    layer.changed.listen((records) => {
      for (const { kind, key } of records) {
        if (kind === "entity") continue;
        const suggested = kind === "mark" ? key.replace(/^rejected:/, "") : key;
        this.#marked.delete(this.model.mentions.get(suggested)?.entity ?? "");
        this.#review(suggested);
      }
      for (const chain of this.#superseded) this.#marked.delete(chain);
      this.#superseded.clear();
    });
  }

  /** @param {Records} records */
  load(records) {
    this.model = new Layer({
      ...records,
      mention: records.mention?.filter((pair) => this.thread.has(spanOf(pair[0]).post)),
    });
    this.pending.clear();
    this.#chains.clear();
    this.#labels.clear();
    this.#marked.clear();
    this.model.mentions.forEach((_, key) => this.#review(key));
    const chains = this.model.entityKeys().map((key) => ({ key, size: this.model.spansOf(key).size }));
    chains.sort((a, b) => b.size - a.size || (a.key < b.key ? -1 : 1));
    this.#colours = new Map(chains.map(({ key }, n) => [key, n % COLOURS]));
  }

  /**
   * The largest chains all differ, and each passes its colour on to the entity that it starts.
   * @param {string} chain
   */
  colourOf(chain) {
    return this.#colours.get(chain) ?? 0;
  }

  /** @param {Span} span */
  has(span) {
    return this.model.mentions.has(span.key);
  }

  /** @param {Span} span A suggested one. */
  at(span) {
    return /** @type {Mention} */ (this.model.mentions.get(span.key));
  }

  /** @param {Span} span */
  isDoubtful(span) {
    return (this.at(span).confidence ?? 1) < SURE;
  }

  /**
   * The pending ones that reach into a stretch of a post.
   * @param {string} post
   * @param {number} start
   * @param {number} end
   */
  between(post, start = 0, end = Infinity) {
    return this.model.index.between(post, start, end).filter((span) => this.pending.has(span));
  }

  /**
   * The nearest pending one in a direction.
   * @param {Span | undefined} from
   * @param {number} step
   * @returns {Span | undefined}
   */
  next(from, step = 1) {
    if (!this.pending.size) return;
    for (const span of this.thread.walk(this.model.index, from, step)) if (this.pending.has(span)) return span;
  }

  /** A model entity's spans, in reading order. @param {string} key */
  chain(key) {
    let spans = this.#chains.get(key);
    if (!spans) this.#chains.set(key, (spans = [...this.model.spansOf(key)].sort(this.thread.order)));
    return spans;
  }

  /** @param {string} chain */
  label(chain) {
    let label = this.#labels.get(chain);
    if (!label) this.#labels.set(chain, (label = describe(this.thread, this.chain(chain))));
    return label;
  }

  /**
   * The annotator's entity that a model entity stands for at a span; none if accepting would start a new one.
   * The nearest marked span with the same words decides, and failing that the nearest of all.
   * @param {Span} span
   * @param {string} chain
   * @returns {string | undefined}
   */
  target(span, chain = this.at(span).entity) {
    const marked = this.#markedIn(chain);
    if (marked.length < 2) return marked[0]?.entity;
    const at = bisect(marked, (other) => this.thread.order(other.span, span) < 0);
    const nearest = marked
      .slice(Math.max(at - REACH, 0), at)
      .reverse()
      .concat(marked.slice(at, at + REACH));
    if (nearest.every(({ entity }) => entity === nearest[0].entity)) return nearest[0].entity;
    const form = this.#form(span);
    return (nearest.find((other) => this.#form(other.span) === form) ?? nearest[0]).entity;
  }

  /** The pending ones that would join an entity. @param {string} entity */
  forEntity(entity) {
    return [...this.pending].filter((span) => this.target(span) === entity);
  }

  /** Accept several at once, each into the entity that is shown for it. @param {Draft} draft @param {Span[]} spans */
  accept(draft, spans) {
    /** @type {Map<string, string>} */
    const started = new Map();
    for (const span of spans) {
      const chain = this.at(span).entity;
      let entity = this.target(span) ?? started.get(chain);
      if (!entity) {
        started.set(chain, (entity = newEntityKey(this.colourOf(chain))));
        const { type, speaker } = this.model.entities.get(chain) ?? {};
        draft.update("entity", entity, { type, speaker });
      }
      this.acceptInto(draft, span, entity);
    }
  }

  /** @param {Draft} draft @param {Span} span @param {string} entity */
  acceptInto(draft, span, entity) {
    const { head, attributes, apposition } = this.at(span);
    link(draft, span, entity, "suggestion");
    draft.update("mention", span.key, { head, attributes, apposition });
    // An attribute that was accepted before its head had nothing to point at until now.
    for (const key of this.model.appositives) {
      const mine = this.model.mentions.get(key)?.apposition === span.key && draft.get("mention", key);
      if (mine && !mine.apposition && mine.origin === "suggestion")
        draft.update("mention", key, { apposition: span.key });
    }
  }

  /** @param {string} key */
  #review(key) {
    if (!this.model.mentions.has(key)) return;
    const { mentions, marks } = this.layer;
    const span = spanOf(key);
    if (mentions.has(key) || (marks.size && marks.has(rejection(span)))) this.pending.delete(span);
    else this.pending.add(span);
  }

  /** @param {string} chain */
  #markedIn(chain) {
    let marked = this.#marked.get(chain);
    if (!marked) {
      this.#marked.set(chain, (marked = []));
      for (const span of this.chain(chain)) {
        if (this.pending.has(span)) continue;
        const key = this.layer.mentions.has(span.key) ? span.key : this.layer.marks.get(rejection(span))?.for;
        if (key && key !== span.key) this.#superseded.add(chain);
        const entity = this.layer.mentions.get(key)?.entity;
        if (entity) marked.push({ span, entity });
      }
    }
    return marked;
  }

  /** Equal for spans that read as the same thing: the same name, or the same pronoun in one post. @param {Span} span */
  #form(span) {
    let form = this.#forms.get(span);
    if (!form) {
      const words = this.thread.words(span);
      const person = personOf(words);
      const scope = person === "I" ? this.thread.post(span.post).speakerOf(span) : span.post;
      this.#forms.set(span, (form = person ? `${person}\n${scope}` : fold(words).replace(/^the |['’]s$/g, "")));
    }
    return form;
  }
}
