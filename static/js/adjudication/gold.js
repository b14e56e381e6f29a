// The gold, read in terms of the plan. Free edits may have moved anything, so this looks at where mentions are now.

import { holds, spanOf } from "../editor/state/spans.js";

/** @import {Draft} from "../editor/state/draft.js" */
/** @import {Dispute, Option, Plan} from "./plan.js" */

/**
 * As `annotator.adjudication.marks` describes it.
 * @typedef {object} Decision
 * @property {"chosen" | "majority" | "implied" | "kept" | "taken"} how
 * @property {string} [follows]
 */

export const DECISION = "decision:";
export const NOTE = "note:";

export class Gold {
  /** @type {Map<string, string | undefined> | undefined} */
  #homes;

  /** @param {Plan} plan @param {Draft} draft */
  constructor(plan, draft) {
    this.plan = plan;
    this.draft = draft;
  }

  /** For going through every dispute: it remembers where parts are, and so is good only until a mention moves. */
  glance() {
    const gold = new Gold(this.plan, this.draft);
    gold.#homes = new Map();
    return gold;
  }

  /** @param {Dispute} dispute @returns {Decision | null} */
  decision(dispute) {
    return this.draft.get("mark", DECISION + dispute.key);
  }

  /** @param {Dispute} dispute @returns {string} */
  note(dispute) {
    return this.draft.get("mark", NOTE + dispute.key)?.note ?? "";
  }

  /** Whether it can be asked yet. @param {Dispute} dispute */
  isReady(dispute) {
    return this.plan.waitsFor.get(dispute)?.every((earlier) => this.decision(earlier)) ?? true;
  }

  /** Whether other decisions have left it only one answer. @param {Dispute} dispute */
  isImplied(dispute) {
    return this.isReady(dispute) && (this.isMoot(dispute) || this.choices(dispute).length === 1);
  }

  /** Whether it is about a detail of what is not there. @param {Dispute} dispute */
  isMoot(dispute) {
    return Boolean(dispute.field) && !this.ownerOf(dispute);
  }

  /** @param {string} span @returns {string | undefined} */
  entityAt(span) {
    return this.draft.get("mention", span)?.entity;
  }

  /** Those of the spans that are mentions. @param {string[]} spans */
  present(spans) {
    return spans.filter((span) => this.entityAt(span));
  }

  /** The part that it was decided to follow. @param {string} part */
  leaderOf(part) {
    const dispute = this.plan.placing.get(part);
    const leader = dispute && this.decision(dispute)?.follows;
    return leader && leader in this.plan.parts ? leader : undefined;
  }

  /** The part at the head of those that it follows. @param {string} part */
  rootOf(part) {
    const passed = new Set();
    for (let leader; (leader = this.leaderOf(part)) && !passed.has(leader); part = leader) passed.add(leader);
    return part;
  }

  /** A part's spans with those of the parts that follow it, mentions or not. @param {string} part */
  withFollowers(part) {
    const parts = new Set([part]);
    for (const leader of parts) {
      for (const dispute of this.plan.mayFollow.get(leader) ?? []) {
        if (this.decision(dispute)?.follows === leader) parts.add(dispute.part);
      }
    }
    return [...parts].flatMap((each) => this.plan.parts[each].spans);
  }

  /** The entity that has most of a part's mentions or, if it has none, of those that go with it. @param {string} part */
  home(part) {
    const home =
      this.#homes?.get(part) ??
      this.#commonestEntity(this.plan.parts[part].spans) ??
      this.#commonestEntity(this.withFollowers(this.rootOf(part)));
    this.#homes?.set(part, home);
    return home;
  }

  /** The entities that these parts are in. @param {string[]} parts */
  homes(parts) {
    return [...new Set(parts.flatMap((part) => this.home(part) ?? []))].sort();
  }

  /** Whether its entity holds no other part's mentions, its followers' aside. @param {string} part */
  standsApart(part) {
    const [home, own] = [this.home(part), new Set(this.withFollowers(part))];
    return !home || this.draft.spansOf(home).every(({ key }) => own.has(key) || !this.plan.partAt.has(key));
  }

  /** The options, with those that have come to mean the same as one. @param {Dispute} dispute */
  choices(dispute) {
    /** @type {Map<string, Option>} */
    const distinct = new Map();
    const leaders = dispute.options.map(({ follows }) => follows).filter((part) => part && part !== dispute.part);
    const headed = dispute.field === "head" && this.ownerOf(dispute);
    for (const option of dispute.options) {
      const { follows, mentions, layers } = option;
      // A head may have come with edges that were not chosen.
      if (headed && !holds(spanOf(headed), option.value)) continue;
      const entity = follows && leaders.length > 1 && leaders.includes(follows) ? this.#whereabouts(follows) : follows;
      const meaning = JSON.stringify([Object.keys(mentions), entity, this.value(dispute, option)]);
      const same = distinct.get(meaning);
      distinct.set(meaning, same ? { ...same, layers: [...same.layers, ...layers].sort((a, b) => a - b) } : option);
    }
    return [...distinct.values()];
  }

  /** The choice of more than half of the layers that have a say. @param {Dispute} dispute */
  majority(dispute) {
    const voters = dispute.options.reduce((sum, { layers }) => sum + layers.length, 0);
    return voters > 2 ? this.choices(dispute).find(({ layers }) => 2 * layers.length > voters) : undefined;
  }

  /** A detail's value, as the gold would hold it. @param {Dispute} dispute @param {Option} option */
  value({ field }, { value }) {
    if (field === "members") return this.homes(value);
    return field === "apposition" ? (this.present(value ?? [])[0] ?? null) : value;
  }

  /** The record that a detail belongs in, unless that is gone or has become part of another. @param {Dispute} dispute */
  ownerOf({ topic, part, spans }) {
    return topic === "mention detail" ? this.present(spans)[0] : this.leaderOf(part) ? undefined : this.home(part);
  }

  /** Whether the gold is as this option has it. @param {Dispute} dispute @param {Option} option */
  has(dispute, option) {
    const { topic, field, part, spans } = dispute;
    if (field) {
      const owner = this.ownerOf(dispute);
      const record = owner && this.draft.get(topic === "mention detail" ? "mention" : "entity", owner);
      const held =
        field === "members" ? (record?.members?.toSorted() ?? []) : (record?.[field] ?? record?.attributes?.[field]);
      return Boolean(record) && JSON.stringify(held ?? null) === JSON.stringify(this.value(dispute, option));
    }
    if (topic === "mention" && !spans.every((span) => span in option.mentions === Boolean(this.entityAt(span))))
      return false;
    const isWith = (/** @type {Option} */ { follows }) =>
      follows && follows !== part && this.home(follows) === this.home(part);
    return option.follows === part ? !dispute.options.some(isWith) : !option.follows || Boolean(isWith(option));
  }

  /** The mentions of a part's entity, or failing that its spans. @param {string} part */
  spansAround(part) {
    const home = this.home(part);
    return home ? this.draft.spansOf(home) : this.plan.parts[part].spans.map(spanOf);
  }

  /** Equal for two parts that are in one entity, or will be. @param {string} part */
  #whereabouts(part) {
    return `with ${this.home(part) ?? this.rootOf(part)}`;
  }

  /** @param {string[]} spans */
  #commonestEntity(spans) {
    /** @type {Map<string | undefined, number>} */
    const counts = new Map();
    let commonest;
    for (const span of spans) {
      const entity = this.entityAt(span);
      if (!entity) continue;
      counts.set(entity, (counts.get(entity) ?? 0) + 1);
      if (Number(counts.get(entity)) > (counts.get(commonest) ?? 0)) commonest = entity;
    }
    return commonest;
  }
}
