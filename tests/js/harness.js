// An editor without a page. `open("[Ann]1 left. {She}1 ran.")`: square brackets are mentions, braces are suggestions.

import { Commands } from "../../static/js/editor/commands/table.js";
import { Outbox } from "../../static/js/editor/saving/outbox.js";
import { Failure } from "../../static/js/editor/saving/server.js";
import { Store } from "../../static/js/editor/saving/store.js";
import { Editor } from "../../static/js/editor/state/editor.js";
import { Layer } from "../../static/js/editor/state/layer.js";
import { makeSpan } from "../../static/js/editor/state/spans.js";
import { Thread } from "../../static/js/editor/state/thread.js";

const SCHEME = { singletons: false, entity_types: [], head: "head", groups: true, apposition: true, attributes: {} };

/** Answers as the API does. tests/browser has the same cases against the real one. */
export class MemoryServer {
  changes = [];
  failure;

  constructor(records) {
    this.layer = new Layer(records);
  }

  async send(change, since) {
    if (this.failure) throw this.failure;
    if (!this.changes.some(({ id }) => id === change.id)) {
      if (!this.layer.fits(change.records)) throw new Failure("refused", "It has been changed elsewhere.");
      this.layer.apply(change.records);
      this.changes.push({ ...structuredClone(change), version: this.changes.length + 1 });
    }
    return this.news(since);
  }

  async news(since) {
    if (this.failure) throw this.failure;
    return { version: this.changes.length, changes: this.changes.slice(since) };
  }

  async history(before) {
    return this.changes.slice(0, before - 1).slice(-3);
  }
}

export class MemoryStorage extends Map {
  getItem = this.get;
  setItem = this.set;
  removeItem = this.delete;
  key = (n) => [...this.keys()][n];

  get length() {
    return this.size;
  }
}

export class Tab {
  /** What the next questions are answered with: a value, or a function of the question. */
  answers = [];

  constructor(site) {
    this.site = site;
    const { posts, suggested, server, storage, user = "ann" } = site;
    this.store = new Store(
      new Layer(recordsOf(server.layer)),
      server.changes.length,
      new Outbox(storage, user),
      server,
    );
    this.editor = new Editor(new Thread(posts), this.store, SCHEME, "en");
    this.editor.suggestions.load(suggested);
    this.editor.moveTo(this.editor.nextSuggestion);
    const answer = async (...question) => {
      const next = this.answers.shift();
      return typeof next === "function" ? next(...question) : next;
    };
    this.commands = new Commands(this.editor, { entity: answer, text: answer, choice: answer, spans: answer });
  }

  /** Another tab in the same browser. */
  another(differences) {
    return new Tab({ ...this.site, ...differences });
  }

  async reloaded() {
    await this.store.sync();
    return this.another();
  }

  span(words, nth = 0) {
    const pattern = new RegExp(`(?<![A-Za-z])${words}(?![A-Za-z])`, "g");
    return this.editor.thread.posts.flatMap((post) => post.find(pattern).map((range) => makeSpan(post.id, range)))[nth];
  }

  select(words, nth) {
    this.editor.select(this.span(words, nth));
    return this;
  }

  answering(...answers) {
    this.answers.push(...answers);
    return this;
  }

  async press(...keys) {
    for (const key of keys) await this.commands.run(this.commands.forKey(key)?.id, key);
  }

  entityOf(words, nth) {
    return this.editor.entityOf(this.span(words, nth));
  }

  digitFor(words, nth) {
    return String(this.editor.candidates.indexOf(this.entityOf(words, nth)) + 1);
  }

  get cursor() {
    return this.editor.thread.words(this.editor.cursor);
  }

  /** Each entity as its mentions' words, all in reading order. */
  get chains() {
    const { entities, thread } = this.editor;
    const chains = entities.all().map(({ spans }) => spans);
    return chains.sort((a, b) => thread.order(a[0], b[0])).map((spans) => spans.map((span) => thread.words(span)));
  }

  get pending() {
    const { suggestions, thread } = this.editor;
    return [...suggestions.pending].sort(thread.order).map((span) => thread.words(span));
  }
}

/** A post is its text, or an object with `text` and any of `author`, `parent`, `quotes` and `turns`. */
export function open(article, ...comments) {
  const found = { "]": [], "}": [] };
  const given = [article, ...comments].map((post) => (post.text ? post : { text: post }));
  const posts = given.map((post, n) => {
    const id = n ? `c${n}` : "article";
    return { ...post, id, speaker: post.author ?? id, text: unmark(id, post.text, found) };
  });
  const entity = found["]"].map(([, mention]) => [mention.entity, {}]);
  const server = new MemoryServer({ mention: found["]"], entity });
  return new Tab({ posts, suggested: { mention: found["}"] }, server, storage: new MemoryStorage() });
}

function unmark(post, marked, found) {
  let text = "";
  const opened = [];
  for (const piece of marked.split(/([[{]|[\]}]\d+)/)) {
    const at = [...text].length;
    if (/^[[{]$/.test(piece)) opened.push(at);
    else if (/^[\]}]\d+$/.test(piece))
      found[piece[0]].push([`${post}:${opened.pop()}-${at}`, { entity: piece, origin: "import" }]);
    else text += piece;
  }
  return text;
}

export function recordsOf(layer) {
  const sorted = (table) => [...table].sort(([a], [b]) => (a < b ? -1 : 1));
  return { mention: sorted(layer.mentions), entity: sorted(layer.entities), mark: sorted(layer.marks) };
}
