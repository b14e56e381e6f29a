// A change in the making. Edits write to it and read their own writes; the layer is untouched until it is committed.

import { equal } from "./layer.js";
import { spanOf } from "./spans.js";

/** @import {Entity, Kind, Layer, Mention, RecordChange} from "./layer.js" */
/** @import {Span} from "./spans.js" */

export class Draft {
  /** @type {Record<Kind, Map<string, any>>} */
  #written = { entity: new Map(), mention: new Map(), mark: new Map() };

  /** @param {Layer} layer */
  constructor(layer) {
    this.layer = layer;
  }

  /** @param {Kind} kind @param {string} key */
  get(kind, key) {
    return this.#written[kind].has(key) ? this.#written[kind].get(key) : (this.layer.table(kind).get(key) ?? null);
  }

  /** @param {Span} span @returns {Mention | null} */
  mention(span) {
    return this.get("mention", span.key);
  }

  /** @param {string} key @returns {Entity | null} */
  entity(key) {
    return this.get("entity", key);
  }

  /** @param {Kind} kind @param {string} key @param {object | null} value Null deletes the record. */
  set(kind, key, value) {
    this.#written[kind].set(key, value);
  }

  /**
   * Set some fields, creating the record if need be. Empty ones are left out.
   * @param {Kind} kind
   * @param {string} key
   * @param {object} fields
   */
  update(kind, key, fields) {
    this.set(kind, key, withoutEmpty({ ...this.get(kind, key), ...fields }));
  }

  /** @param {string} entity */
  spansOf(entity) {
    const known = new Set([...this.layer.spansOf(entity), ...Array.from(this.#written.mention.keys(), spanOf)]);
    return [...known].filter((span) => this.mention(span)?.entity === entity);
  }

  /** The entities that are groups. */
  groups() {
    const keys = new Set([...this.layer.groups, ...this.#written.entity.keys()]);
    return [...keys].filter((key) => this.entity(key)?.members);
  }

  /** The mentions that are in apposition to another. */
  appositives() {
    const keys = new Set([...this.layer.appositives, ...this.#written.mention.keys()]);
    return [...keys].filter((key) => this.get("mention", key)?.apposition);
  }

  /** What has changed, once entities left empty and links to what is gone are removed. @returns {RecordChange[]} */
  records() {
    this.#tidy();
    return /** @type {Kind[]} */ (["entity", "mention", "mark"])
      .flatMap((kind) =>
        Array.from(this.#written[kind], ([key, after]) => ({
          kind,
          key,
          before: this.layer.table(kind).get(key) ?? null,
          after,
        })),
      )
      .filter(({ before, after }) => !equal(before, after));
  }

  #tidy() {
    const { mention: mentions, entity: entities } = this.#written;
    const used = new Set(Array.from(mentions.values(), (mention) => mention?.entity));
    const left = Array.from(mentions.keys(), (key) => this.layer.mentions.get(key)?.entity);
    for (const key of new Set([...left, ...entities.keys(), ...used])) {
      if (!key) continue;
      const inUse = used.has(key) || [...this.layer.spansOf(key)].some((span) => !mentions.has(span.key));
      this.set("entity", key, inUse ? (this.entity(key) ?? this.layer.entities.get(key) ?? {}) : null);
    }
    for (const key of this.groups()) {
      const members = new Set(this.entity(key)?.members?.filter((member) => member !== key && this.entity(member)));
      this.update("entity", key, { members: [...members] });
    }
    for (const key of this.appositives()) {
      const { apposition } = this.get("mention", key);
      if (apposition === key || !this.get("mention", apposition)) this.update("mention", key, { apposition: null });
    }
  }
}

/** @param {object} fields */
export function withoutEmpty(fields) {
  const filled = (/** @type {any} */ value) => (value && typeof value === "object" ? Object.keys(value).length : value);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => filled(value)));
}
