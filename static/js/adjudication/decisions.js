// Answering a dispute: the edit, its mark, and whatever follows from it, all in one draft. An answer says how things
// are to be, not what to do, so it can be given again differently, and after any free edit.

import { withoutEmpty } from "../editor/state/draft.js";
import { merge } from "../editor/state/edits.js";
import { DECISION, Gold } from "./gold.js";

/** @import {Draft} from "../editor/state/draft.js" */
/** @import {Decision} from "./gold.js" */
/** @import {Dispute, Option, Plan} from "./plan.js" */

export class Decider extends Gold {
  /** @param {Plan} plan @param {Draft} draft @param {() => string} newKey For an entity. */
  constructor(plan, draft, newKey) {
    super(plan, draft);
    this.newKey = newKey;
  }

  /** @param {Dispute} dispute @param {Option} option @param {Decision["how"]} how */
  decide(dispute, option, how) {
    // An answer that changes takes with it the details that were settled on its mentions.
    if (this.decision(dispute) && !this.has(dispute, option)) {
      for (const [later, earlier] of this.plan.waitsFor) if (earlier.includes(dispute)) this.#mark(later, null);
    }
    this.#apply(dispute, option, how);
    this.#settleImplied();
  }

  /** Settle it as the gold has it now, which may be no layer's way. @param {Dispute} dispute */
  keep(dispute) {
    this.#mark(
      dispute,
      "kept",
      dispute.options.find((option) => this.has(dispute, option)),
    );
    this.#settleImplied();
  }

  /** Of every open dispute that has one. A decision may give another dispute its majority. */
  acceptMajorities() {
    for (let found = true; found; this.#settleImplied()) {
      found = false;
      for (const dispute of this.plan.disputes) {
        const option =
          !this.decision(dispute) && this.isReady(dispute) && !this.isMoot(dispute) && this.majority(dispute);
        if (option) this.#apply(dispute, option, "majority");
        found ||= Boolean(option);
      }
    }
  }

  /** Close the disputes that have only one answer left, and reopen those that were closed so and now have more. */
  #settleImplied() {
    const { disputes } = this.plan;
    const gold = this.glance();
    const implied = disputes.filter((dispute) => !gold.decision(dispute) && gold.isImplied(dispute));
    if (implied.length) {
      for (const dispute of implied) this.#apply(dispute, this.choices(dispute)[0], "implied");
      this.#settleImplied(); // closing one can close another
      return;
    }
    const lapsed = disputes.filter((dispute) => gold.decision(dispute)?.how === "implied" && !gold.isImplied(dispute));
    for (const dispute of lapsed) this.#mark(dispute, null);
  }

  /** @param {Dispute} dispute @param {Option} option @param {Decision["how"]} how */
  #apply(dispute, option, how) {
    if (dispute.field) this.#setDetail(dispute, dispute.field, this.value(dispute, option));
    else {
      if (dispute.topic === "mention") this.#setMentions(dispute, option);
      if (option.follows) this.#place(dispute.part, option.follows);
    }
    this.#mark(dispute, how, option);
  }

  /** @param {Dispute} dispute @param {Decision["how"] | null} how @param {Option} [option] */
  #mark(dispute, how, option) {
    const follows = option?.follows !== dispute.part && option?.follows;
    this.draft.set("mark", DECISION + dispute.key, how && withoutEmpty({ how, follows }));
  }

  /** @param {Dispute} dispute @param {string} field @param {any} value */
  #setDetail(dispute, field, value) {
    const { draft } = this;
    const owner = this.ownerOf(dispute);
    if (!owner) return;
    if (dispute.topic === "entity detail") return draft.update("entity", owner, { [field]: value });
    if (field === "head" || field === "apposition") return draft.update("mention", owner, { [field]: value });
    const attributes = withoutEmpty({ ...draft.get("mention", owner).attributes, [field]: value });
    draft.update("mention", owner, { attributes });
  }

  /** @param {Dispute} dispute @param {Option} option */
  #setMentions({ part, spans }, { mentions }) {
    const { draft } = this;
    const added = Object.keys(mentions).filter((span) => !this.entityAt(span));
    if (added.length) {
      const entity = this.home(part) ?? this.#found(this.rootOf(part));
      for (const span of added) draft.set("mention", span, { ...mentions[span], entity });
    }
    for (const span of spans) if (!(span in mentions)) draft.set("mention", span, null);
    for (const sides of this.plan.appositions) {
      if (!sides.flat().some((span) => added.includes(span))) continue;
      const [[attribute], [head]] = sides.map((side) => this.present(side));
      if (attribute && head) draft.update("mention", attribute, { apposition: head });
    }
  }

  /** Put a part, with those that follow it, into the entity of `leader`. @param {string} part @param {string} leader */
  #place(part, leader) {
    const { draft } = this;
    const from = this.home(part);
    const into = leader === part ? undefined : this.home(leader);
    if (!from || from === into) return;
    const isWhole = this.standsApart(part);
    if (isWhole && leader === part) return;
    const entity = into ?? this.#found(leader === part ? part : this.rootOf(leader));
    if (isWhole) {
      // Only the layers in which it stood apart made it a group.
      draft.update("entity", from, { members: null });
      return merge(draft, from, entity);
    }
    const moving = this.withFollowers(part).filter((span) => this.entityAt(span) === from);
    for (const span of moving) draft.update("mention", span, { entity });
  }

  /** A new entity for a part, with its undisputed details, and in its undisputed groups. @param {string} part */
  #found(part) {
    const { draft, plan } = this;
    const [key, { details }] = [this.newKey(), plan.parts[part]];
    draft.update("entity", key, { ...details, members: this.homes(details.members ?? []) });
    for (const group of plan.groups) {
      const home = plan.parts[group].details.members?.includes(part) && !this.leaderOf(group) && this.home(group);
      if (home) draft.update("entity", home, { members: [...(draft.entity(home)?.members ?? []), key] });
    }
    return key;
  }
}
