// A layer's records, with the indexes that keep every question local. Only `apply` changes it.

import { Signal } from "./signal.js";
import { SpanIndex } from "./span-index.js";
import { spanOf } from "./spans.js";

/** @import {Range, Span} from "./spans.js" */

/**
 * @typedef {object} Mention
 * @property {string} entity
 * @property {string} origin
 * @property {Range} [head]
 * @property {Record<string, string>} [attributes]
 * @property {string} [apposition]
 * @property {string} [note]
 * @property {boolean} [unsure]
 * @property {number} [confidence]
 * @property {[string, number][]} [candidates]
 *
 * @typedef {object} Entity
 * @property {string} [name]
 * @property {string} [type]
 * @property {string} [speaker]
 * @property {string} [kb_id]
 * @property {string[]} [members]
 * @property {string} [note]
 * @property {boolean} [unsure]
 *
 * @typedef {"mention" | "entity" | "mark"} Kind
 * @typedef {{kind: Kind, key: string, before: any, after: any}} RecordChange
 * @typedef {{id: string, label: string, undoes: string | null, records: RecordChange[]}} Change
 * @typedef {{mention?: [string, Mention][], entity?: [string, Entity][], mark?: [string, any][]}} Records
 */

/** @type {ReadonlySet<Span>} */
const NONE = new Set();

export class Layer {
  /** @type {Map<string, Set<Span>>} */
  #byEntity = new Map();
  /** The mentions that are in apposition to another. @type {Set<string>} */
  appositives = new Set();
  /** The entities that have members. @type {Set<string>} */
  groups = new Set();
  /** @type {Signal<RecordChange[]>} */
  changed = new Signal();

  /** @param {Records} records */
  constructor(records = {}) {
    this.mentions = new Map(records.mention);
    this.entities = new Map(records.entity);
    this.marks = new Map(records.mark);
    this.entities.forEach(({ members }, key) => members && this.groups.add(key));
    /** @type {Span[]} */
    const spans = [];
    this.mentions.forEach((mention, key) => spans.push(this.#enter(spanOf(key), mention)));
    this.index = new SpanIndex(spans);
  }

  /** @param {Kind} kind @returns {Map<string, any>} */
  table(kind) {
    return kind === "mention" ? this.mentions : kind === "entity" ? this.entities : this.marks;
  }

  /** In no order. @param {string} entity */
  spansOf(entity) {
    return this.#byEntity.get(entity) ?? NONE;
  }

  /** @param {Span} span */
  entityAt(span) {
    return this.mentions.get(span.key)?.entity;
  }

  get entityCount() {
    return this.#byEntity.size;
  }

  /** The entities that have mentions. */
  entityKeys() {
    return [...this.#byEntity.keys()];
  }

  /**
   * Whether the records start from this state, and leave nothing pointing at what is gone.
   * @param {RecordChange[]} records
   */
  fits(records) {
    if (!records.every(({ kind, key, before }) => equal(this.table(kind).get(key) ?? null, before))) return false;
    const after = new Map(records.map((record) => [`${record.kind} ${record.key}`, record.after]));
    /** @param {Kind} kind @param {string} key */
    const value = (kind, key) =>
      after.has(`${kind} ${key}`) ? after.get(`${kind} ${key}`) : this.table(kind).get(key);
    return records.every(({ kind, key, after }) => {
      if (kind === "mention") return !after || value("entity", after.entity);
      return (
        kind === "mark" || after || [...this.spansOf(key)].every((span) => value("mention", span.key)?.entity !== key)
      );
    });
  }

  /** @param {RecordChange[]} records */
  apply(records) {
    for (const { kind, key, after } of records) {
      if (kind === "mention") this.#reindex(key, after);
      if (kind === "entity") this.groups[after?.members ? "add" : "delete"](key);
      if (after) this.table(kind).set(key, after);
      else this.table(kind).delete(key);
    }
    this.changed.send(records);
  }

  /** @param {string} key @param {Mention | null} after */
  #reindex(key, after) {
    const span = spanOf(key);
    const before = this.mentions.get(key);
    if (before) {
      this.appositives.delete(key);
      this.#byEntity.get(before.entity)?.delete(span);
      if (!this.spansOf(before.entity).size) this.#byEntity.delete(before.entity);
    }
    if (after) this.#enter(span, after);
    if (after && !before) this.index.add(span);
    if (before && !after) this.index.delete(span);
  }

  /** @param {Span} span @param {Mention} mention */
  #enter(span, mention) {
    const spans = this.#byEntity.get(mention.entity);
    if (spans) spans.add(span);
    else this.#byEntity.set(mention.entity, new Set().add(span));
    if (mention.apposition) this.appositives.add(span.key);
    return span;
  }
}

/** The records that take these back. @param {RecordChange[]} records @returns {RecordChange[]} */
export function inverse(records) {
  return records.map(({ kind, key, before, after }) => ({ kind, key, before: after, after: before }));
}

/**
 * Equality of JSON values.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function equal(a, b) {
  if (a === b || !a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => equal(a[key], b[key]));
}
