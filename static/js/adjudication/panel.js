// The top of the side panel: progress, news of the layers, the question, and the ways to move on.

import { Failure } from "../editor/saving/server.js";
import { counted } from "../editor/state/words.js";
import { button, coalesced, element, fill } from "../editor/view/dom.js";
import { keyCap } from "../editor/view/keys.js";
import { showInArticle } from "./highlights.js";
import { question } from "./question.js";

/** @import {Session} from "../editor/session.js" */
/** @import {Data} from "./main.js" */
/** @import {Dispute} from "./plan.js" */
/** @import {Walk} from "./walk.js" */

export class Panel {
  element = element("section", { className: "adjudication", ariaLabel: "Adjudication" });
  #head = element("div", "head");
  #body = element("div", { ariaLive: "polite" });
  #foot = element("div", "foot");
  /** Fetched only when asked for. @type {string[] | undefined} */
  #names;
  /** @type {Dispute | undefined} */
  #shown;

  /** @param {Session} session @param {Walk} walk @param {Data} data */
  constructor(session, walk, data) {
    this.session = session;
    this.walk = walk;
    this.data = data;
    fill(this.element, this.#news(), this.#head, this.#body, this.#foot);
    walk.editor.changed.listen(coalesced(queueMicrotask, () => this.#render()));
  }

  #render() {
    const { walk, data } = this;
    const { current, editor, plan } = walk;
    const [open, all] = [walk.open.length, plan.disputes.length];
    this.element.classList.toggle("asking", walk.isAsking);
    this.element.dataset.open = String(open);
    update(
      this.#head,
      all > 0 &&
        element("span", "", open ? `${open} of ${counted(all, "dispute")} open` : `${counted(all, "dispute")} settled`),
      all > 0 && button("quiet small", () => this.#switchNames(), this.#names ? "Hide names" : "Show names"),
      all > 0 && element("progress", { max: all, value: all - open, ariaLabel: "Disputes settled" }),
    );
    update(this.#body, current ? question(walk, current, (n) => (this.#names ?? data.letters)[n]) : this.#rest(open));
    update(
      this.#foot,
      this.#command("previous-dispute", "Back"),
      this.#command("next-dispute", open ? "Skip" : "Next"),
      this.#command("dispute-note", "Note"),
      this.#command("disputes", "All"),
      this.#command("majorities", "Accept every majority"),
    );
    if (current !== this.#shown && editor.cursor) showInArticle(walk);
    this.#shown = current;
  }

  /** When no question is on screen. @param {number} open */
  #rest(open) {
    const { walk, data } = this;
    if (open) return this.#command("resume", "Go on");
    const { readOnly } = walk.editor;
    const why = ["This gold was imported.", "With one layer there is no dispute.", "The layers agree on everything."];
    const unseen = `${counted(data.unseen.length, "comment")} that no annotator saw will be left out, but for any in which you mark a mention.`;
    return element(
      "div",
      "rest",
      element("h2", "", readOnly ? "This gold is final" : "Nothing is left to decide"),
      !walk.plan.disputes.length && element("p", "muted", why[Math.min(data.letters.length, 2)]),
      !readOnly && data.unseen.length > 0 && element("p", "muted", unseen),
      element(
        "p",
        "row",
        this.#command("finish", "Make it final…", "primary"),
        element("a", { href: data.layersPage }, "The layers"),
      ),
    );
  }

  /** @param {string} id @param {string} label */
  #command(id, label, className = "") {
    const { commands } = this.session;
    const command = commands.offered().find((each) => each.id === id);
    if (!command || !commands.applies(command)) return undefined;
    return button(`command ${className}`, () => commands.run(id), label, keyCap(command.keys[0]));
  }

  #news() {
    const { news, canTakeIn, layersPage } = this.data;
    const action = canTakeIn
      ? button("small", () => this.#takeIn(), "Take in the news")
      : element("a", { href: layersPage }, "The layers");
    return news.length > 0 && element("div", "notice error", element("p", "", news.join(" ")), action);
  }

  async #takeIn() {
    const { editor } = this.walk;
    await editor.store.sync();
    if (editor.store.waiting.length) return editor.say("Your edits have to be saved first.");
    if (await this.#request("POST", "news/")) location.reload();
  }

  async #switchNames() {
    this.#names = this.#names ? undefined : await this.#request("GET", "names/");
    this.#render();
  }

  /** @param {string} method @param {string} path */
  async #request(method, path) {
    try {
      return await this.session.server.request(method, this.data.api + path);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.walk.editor.say(error.message);
    }
  }
}

/**
 * Leave what has not changed alone: it may have the focus, and a screen reader would read it out again.
 * @param {HTMLElement} parent
 * @param {...(HTMLElement | false | undefined)} children
 */
function update(parent, ...children) {
  const wanted = children.filter((child) => child instanceof HTMLElement);
  const isSame =
    wanted.length === parent.children.length && wanted.every((child, n) => child.isEqualNode(parent.children[n]));
  if (!isSame) fill(parent, ...wanted);
}
