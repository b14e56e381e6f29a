// Everything that the annotator is looking at and pointing at. It knows nothing of the DOM: views listen to `changed`.

import { rankCandidates } from "./candidates.js";
import { Draft } from "./draft.js";
import { Entities } from "./entities.js";
import { Signal } from "./signal.js";
import { contains, overlap, shortestFirst, spanOf } from "./spans.js";
import { Suggestions } from "./suggestions.js";
import { Tokens } from "./tokens.js";

/** @import {Store} from "../saving/store.js" */
/** @import {Span} from "./spans.js" */
/** @import {Thread} from "./thread.js" */

/**
 * @typedef {object} Scheme
 * @property {boolean} singletons
 * @property {string[]} entity_types
 * @property {string | null} head
 * @property {boolean} groups
 * @property {boolean} apposition
 * @property {Record<string, string[]>} attributes
 */

export class Editor {
  /** A mention, a suggestion, or text that is selected. @type {Span | undefined} */
  cursor;
  /** The mention or suggestion that the cursor was last on. @type {Span | undefined} */
  anchor;
  /** The suggestion at which the review goes on. @type {Span | undefined} */
  place;
  /** The mention or suggestion that the selection would become the new extent of. @type {Span | undefined} */
  resizing;
  /** The selection as it was made, before it snapped. @type {Span | undefined} */
  exact;
  /** Mentions and suggestions to act on together. @type {Set<Span>} */
  picked = new Set();
  /** The entity chosen in the list. @type {string | undefined} */
  chosen;
  /** Comments whose replies are hidden. @type {Set<string>} */
  folded = new Set();
  /** What just happened, or why it did not. */
  notice = "";
  readOnly = false;
  changed = new Signal();
  /** A span has to be brought on screen. @type {Signal<Span>} */
  revealed = new Signal();
  /** The view says whether a span is on screen. @type {(span: Span) => boolean} */
  isVisible = () => true;
  /** @type {string[] | undefined} */
  #candidates;

  /**
   * @param {Thread} thread
   * @param {Store} store
   * @param {Scheme} scheme
   * @param {string} language
   */
  constructor(thread, store, scheme, language) {
    this.thread = thread;
    this.store = store;
    this.scheme = scheme;
    this.language = language;
    this.layer = store.layer;
    this.tokens = new Tokens(thread);
    this.entities = new Entities(thread, this.layer);
    this.suggestions = new Suggestions(thread, this.layer);
    this.layer.changed.listen(() => this.refresh());
  }

  refresh() {
    this.#candidates = undefined;
    this.changed.send();
  }

  /** @param {string} notice */
  say(notice) {
    this.notice = notice;
    this.changed.send();
  }

  /** @param {Span | undefined} span @returns {"mention" | "suggestion" | "text" | undefined} */
  kindOf(span) {
    return span && (this.layer.entityAt(span) ? "mention" : this.suggestions.pending.has(span) ? "suggestion" : "text");
  }

  /** What the cursor is on. While an edge is being moved it is text, whatever else it passes over. */
  get on() {
    return this.isMarked(this.resizing) ? "text" : this.kindOf(this.cursor);
  }

  /** Whether it is a mention or a suggestion. @param {Span | undefined} span @returns {boolean} */
  isMarked(span) {
    return span !== undefined && this.kindOf(span) !== "text";
  }

  /**
   * The mentions and suggestions that reach into a stretch of a post.
   * @param {string} post
   * @param {number} start
   * @param {number} end
   */
  marksBetween(post, start, end) {
    return [...this.layer.index.between(post, start, end), ...this.suggestions.between(post, start, end)];
  }

  /** The entity of a mention, or the one that a suggestion would join. @param {Span | undefined} span */
  entityOf(span) {
    return (
      span &&
      (this.layer.entityAt(span) ?? (this.suggestions.pending.has(span) ? this.suggestions.target(span) : undefined))
    );
  }

  /** The entity that is lit, and that entity commands act on. */
  get entity() {
    return this.entities.exists(this.chosen)
      ? this.chosen
      : this.on === "text"
        ? undefined
        : this.entityOf(this.cursor);
  }

  /** What linking and deleting act on, in reading order. */
  get targets() {
    const picked = [...this.picked].filter((span) => this.isMarked(span));
    return picked.length ? picked.sort(this.thread.order) : this.cursor ? [this.cursor] : [];
  }

  /** The entities behind the digits. The one that the cursor is in already, or that Enter gives, is not among them. */
  get candidates() {
    const [span] = this.targets;
    const own = this.on === "text" && !this.picked.size ? undefined : this.entityOf(span);
    return (this.#candidates ??= span ? rankCandidates(this, span, own) : []);
  }

  /** The mention or suggestion that the selection lies in: the one last visited, or else the smallest. */
  get enclosing() {
    const { cursor, anchor } = this;
    if (!cursor) return undefined;
    const around = this.marksBetween(cursor.post, cursor.start, cursor.end).filter((span) => contains(span, cursor));
    return (
      around.find((span) => span === anchor && span !== cursor) ??
      around.filter((span) => span !== cursor).sort(shortestFirst)[0] ??
      around[0]
    );
  }

  /** @param {Span | undefined} span */
  moveTo(span, reveal = true) {
    this.cursor = span;
    this.resizing = this.exact = this.chosen = undefined;
    if (this.isMarked(span)) this.anchor = span;
    if (this.on === "suggestion") this.place = span;
    if (span && reveal) this.revealed.send(span);
    this.refresh();
  }

  /** Take a selection made with the mouse. @param {Span} exact */
  select(exact, span = this.tokens.snap(exact)) {
    const { place } = this;
    this.picked.clear();
    this.moveTo(span, false);
    if (place && this.suggestions.pending.has(place)) this.place = place;
    this.exact = exact;
    if (this.on !== "text") return;
    const touched = this.marksBetween(span.post, span.start, span.end).filter((other) => overlap(span, other));
    const distance = (/** @type {Span} */ other) => Math.abs(other.start - span.start) + Math.abs(other.end - span.end);
    touched.sort((a, b) => distance(a) - distance(b));
    this.resizing = touched.find((other) => other === this.anchor) ?? touched[0];
  }

  /** Move the cursor's edges. From a mention or a suggestion, this begins to resize it. @param {Span} span */
  reshape(span) {
    const from = this.on === "text" ? this.resizing : this.cursor;
    if (!from && this.isMarked(span)) this.anchor = span;
    this.cursor = span;
    this.resizing = from === span ? undefined : from;
    this.revealed.send(span);
    this.refresh();
  }

  /** @param {Span} span */
  togglePicked(span) {
    if (!this.picked.delete(span)) this.picked.add(span);
    this.refresh();
  }

  /** @param {string | undefined} entity */
  choose(entity) {
    this.chosen = entity;
    this.refresh();
  }

  /** The suggestion at which the review would go on. */
  get nextSuggestion() {
    const from = this.place ?? this.cursor;
    if (from && this.suggestions.pending.has(from)) return from;
    return this.suggestions.next(from) ?? this.suggestions.next(undefined);
  }

  /**
   * Make one change, and say whether there was anything to change.
   * @param {string} label
   * @param {(draft: Draft) => void} write
   * @param {string} [undoes]
   */
  edit(label, write, undoes) {
    const draft = new Draft(this.layer);
    if (!this.readOnly) write(draft);
    const records = draft.records();
    if (!records.length) return false;
    this.picked.clear();
    this.notice = label;
    this.store.commit(label, records, undoes);
    return true;
  }

  /** Put the cursor where a change happened. @param {import("./layer.js").Change} change */
  visit({ records }) {
    const keys = records.filter(
      ({ kind, key }) => kind === "mention" || (kind === "mark" && key.startsWith("rejected:")),
    );
    const spans = keys.map(({ kind, key }) => spanOf(kind === "mark" ? key.slice("rejected:".length) : key));
    const here = spans.filter((span) => this.thread.has(span.post)).sort(this.thread.order);
    const marked = here.filter((span) => this.isMarked(span));
    // A merge touches mentions all over the thread: stay put if one of them is in sight.
    const span =
      marked.find((each) => this.kindOf(each) === "suggestion") ??
      marked.find((each) => each === this.cursor) ??
      marked.find(this.isVisible) ??
      marked[0] ??
      here[0];
    if (span) this.moveTo(span);
  }
}
