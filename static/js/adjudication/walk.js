// Walking the disputes: which one is on screen, and whether the digits answer it. It knows nothing of the DOM.

import { Draft } from "../editor/state/draft.js";
import { spanOf } from "../editor/state/spans.js";
import { counted } from "../editor/state/words.js";
import { Decider } from "./decisions.js";
import { DECISION, Gold, NOTE } from "./gold.js";

/** @import {Editor} from "../editor/state/editor.js" */
/** @import {RecordChange} from "../editor/state/layer.js" */
/** @import {Span} from "../editor/state/spans.js" */
/** @import {Dispute, Option, Plan} from "./plan.js" */

export class Walk {
  /** @type {Dispute | undefined} */
  current;
  /** Off while the adjudicator edits freely, so that the digits link as they do in the editor. */
  isAsking = false;
  /** Where the cursor was when last seen. @type {Span | undefined} */
  #cursor;

  /** @param {Editor} editor @param {Plan} plan */
  constructor(editor, plan) {
    this.editor = editor;
    this.plan = plan;
    this.gold = new Gold(plan, new Draft(editor.layer)); // nothing is written to it, so it reads the layer itself
    editor.changed.listen(() => this.#followCursor());
    editor.layer.changed.listen((records) => this.#followUndo(records));
  }

  get open() {
    return this.plan.disputes.filter((dispute) => !this.gold.decision(dispute));
  }

  /** Go to the first open dispute from the cursor on. */
  begin() {
    const { cursor, thread } = this.editor;
    const { disputes } = this.plan;
    const passed = cursor && disputes.findLast(({ spans }) => thread.order(spanOf(spans[0]), cursor) < 0);
    this.ask(this.nextOpen(passed));
  }

  /** @param {Dispute | undefined} dispute None: all are settled. */
  ask(dispute) {
    const { editor } = this;
    this.current = dispute;
    this.isAsking = Boolean(dispute);
    // With the cursor left on a mention, one digit too many would relink it.
    this.#cursor = dispute && spanOf(this.gold.present(dispute.spans).find(() => dispute.field) ?? dispute.spans[0]);
    editor.picked.clear();
    editor.moveTo(this.#cursor);
  }

  stopAsking() {
    this.isAsking = false;
    this.editor.refresh();
  }

  /** It wraps around. What waited for this dispute comes first. @param {Dispute | undefined} after */
  nextOpen(after) {
    const { disputes, waitsFor } = this.plan;
    const from = after ? disputes.indexOf(after) + 1 : 0;
    const due = [...disputes.slice(from), ...disputes.slice(0, from)].filter((dispute) => this.#isDue(dispute));
    return due.find((dispute) => after && waitsFor.get(dispute)?.includes(after)) ?? due[0];
  }

  /** Settled or not. @param {1 | -1} step */
  neighbour(step) {
    const ready = this.plan.disputes.filter((dispute) => dispute === this.current || this.gold.isReady(dispute));
    const at = this.current ? ready.indexOf(this.current) : Math.min(-step, 0);
    return ready.at((at + step) % ready.length);
  }

  /** @param {Option} option @param {"chosen" | "majority"} how */
  answer(option, how = "chosen") {
    const { current } = this;
    const label = how === "chosen" ? "Settle a dispute" : "Accept the majority";
    if (current) this.#decide(label, (decider) => decider.decide(current, option, how));
  }

  keep() {
    const { current } = this;
    if (current) this.#decide("Settle a dispute as edited", (decider) => decider.keep(current));
  }

  acceptMajorities() {
    this.#decide("Accept every majority", (decider) => decider.acceptMajorities());
  }

  /** @param {Dispute} dispute @param {string} note */
  setNote(dispute, note) {
    this.editor.edit("Note on a dispute", (draft) => draft.set("mark", NOTE + dispute.key, note ? { note } : null));
  }

  /** @param {string} label @param {(decider: Decider) => void} write */
  #decide(label, write) {
    const { editor, plan } = this;
    const before = this.open.length;
    editor.edit(label, (draft) => write(new Decider(plan, draft, () => editor.entities.newKey())));
    this.ask(this.nextOpen(this.current));
    const settled = before - this.open.length;
    editor.say(settled > 1 ? `That settled ${counted(settled, "dispute")}.` : "");
  }

  /** @param {Dispute} dispute */
  #isDue(dispute) {
    return !this.gold.decision(dispute) && this.gold.isReady(dispute);
  }

  /** Landing on an open dispute asks it. Going anywhere else frees the digits. */
  #followCursor() {
    const { cursor, resizing } = this.editor;
    if (cursor === this.#cursor) return;
    this.#cursor = cursor;
    const here = (cursor && !resizing && this.plan.bySpan.get(cursor.key)) || [];
    const due = here.filter((dispute) => this.#isDue(dispute));
    const dispute = due.find((each) => each === this.current) ?? due[0];
    this.isAsking = Boolean(dispute);
    this.current = dispute ?? this.current;
  }

  /** Undo brings back the question, and redo moves on from it. @param {RecordChange[]} records */
  #followUndo(records) {
    const decisions = records.filter(({ kind, key }) => kind === "mark" && key.startsWith(DECISION));
    // Only undo and redo count. They move the cursor themselves afterwards, hence the wait.
    if (!decisions.length || !/^(Undo|Redo): /.test(this.editor.notice)) return;
    const own = decisions.find(({ before, after }) => before && ![before.how, after?.how].includes("implied"));
    const dispute = this.plan.disputes.find(({ key }) => DECISION + key === own?.key);
    queueMicrotask(() => this.ask(dispute ?? this.nextOpen(this.current)));
  }
}
