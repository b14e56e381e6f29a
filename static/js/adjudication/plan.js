// The disputes, as `annotator.adjudication.payload` sends them, and how they bear on each other.
//
// A part is some mentions that no layer divides. Each layer has a part either stand apart or follow an earlier one.

/** @import {Entity, Mention} from "../editor/state/layer.js" */

/**
 * @typedef {object} Option
 * @property {number[]} layers Those that give this answer.
 * @property {Record<string, Mention>} mentions Which of the dispute's spans are mentions.
 * @property {string | null} follows The part whose entity they are in; the dispute's own, to stand apart.
 * @property {any} value Of a detail.
 *
 * @typedef {object} Dispute
 * @property {string} key
 * @property {"mention" | "link" | "mention detail" | "entity detail"} topic
 * @property {string | null} field
 * @property {string} part
 * @property {string[]} spans In reading order.
 * @property {Option[]} options
 *
 * @typedef {object} PlanData
 * @property {Record<string, {spans: string[], details: Entity}>} parts `details.members` are parts.
 * @property {[string[], string[]][]} appositions Undisputed: the spans that the attribute and its head may have.
 * @property {Dispute[]} disputes In reading order.
 */

export class Plan {
  /** The dispute that says whom a part follows. @type {Map<string, Dispute>} */
  placing = new Map();
  /** The disputes in which some layer has a part follow this one. @type {Map<string, Dispute[]>} */
  mayFollow = new Map();
  /** @type {Map<string, Dispute[]>} */
  bySpan = new Map();
  /** @type {Map<string, string>} */
  partAt = new Map();
  /** A detail is asked only once its mentions and entities are settled. @type {Map<Dispute, Dispute[]>} */
  waitsFor = new Map();

  /** @param {PlanData} data */
  constructor({ parts, appositions, disputes }) {
    this.parts = parts;
    this.appositions = appositions;
    this.disputes = disputes;
    this.groups = Object.keys(parts).filter((part) => parts[part].details.members);
    for (const [part, { spans }] of Object.entries(parts)) for (const span of spans) this.partAt.set(span, part);

    /** @type {Map<string, Dispute[]>} */
    const byPart = new Map();
    for (const dispute of disputes) {
      for (const span of dispute.spans) append(this.bySpan, span, dispute);
      if (!dispute.field) append(byPart, dispute.part, dispute);
      for (const leader of new Set(dispute.options.map(({ follows }) => follows))) {
        if (leader) this.placing.set(dispute.part, dispute);
        if (leader && leader !== dispute.part) append(this.mayFollow, leader, dispute);
      }
    }
    for (const dispute of disputes.filter(({ field }) => field)) {
      const { topic, field, part, spans, options } = dispute;
      const named = field === "members" || field === "apposition" ? options.flatMap(({ value }) => value ?? []) : [];
      const earlier =
        topic === "entity detail"
          ? [part, ...named].flatMap((key) => byPart.get(key) ?? [])
          : [...spans, ...named].flatMap((key) => this.bySpan.get(key) ?? []).filter((d) => d.topic === "mention");
      this.waitsFor.set(dispute, earlier);
    }
  }
}

/** @template T @param {Map<string, T[]>} map @param {string} key @param {T} item */
export function append(map, key, item) {
  const items = map.get(key);
  if (items) items.push(item);
  else map.set(key, [item]);
}
