// Puts an editor together from what the page brings.

import { Commands } from "./commands/table.js";
import { askSpans } from "./dialogs/concordance.js";
import { finish } from "./dialogs/finish.js";
import { guidelines, help } from "./dialogs/help.js";
import { history } from "./dialogs/history.js";
import { askChoice, askEntity, askText } from "./dialogs/questions.js";
import { refused } from "./dialogs/refused.js";
import { Progress } from "./saving/progress.js";
import { Store } from "./saving/store.js";
import { CHECKS } from "./state/checks.js";
import { Editor } from "./state/editor.js";
import { Layer } from "./state/layer.js";
import { spanOf } from "./state/spans.js";
import { Thread } from "./state/thread.js";
import { afterPaint, part } from "./view/dom.js";
import { listenToKeys } from "./view/keys.js";
import { showPanels } from "./view/panels.js";
import { Pointer } from "./view/pointer.js";
import { TextView } from "./view/text.js";

/** @import {Ask, Command} from "./commands/table.js" */
/** @import {Outbox} from "./saving/outbox.js" */
/** @import {HttpServer, Suggested} from "./saving/server.js" */
/** @import {Check} from "./state/checks.js" */
/** @import {Scheme} from "./state/editor.js" */
/** @import {Records} from "./state/layer.js" */
/** @import {PostData} from "./state/thread.js" */
/** @import {Decorate} from "./view/marks.js" */

/**
 * What `annotator.editor.payload` writes into the page.
 * @typedef {object} Page
 * @property {PostData[]} posts
 * @property {Records} records
 * @property {number} version
 * @property {number} edition
 * @property {Suggested} suggested
 * @property {Scheme} scheme
 * @property {string} language
 * @property {boolean} readOnly
 * @property {string | null} cursor
 * @property {string | null} outbox The scope of its waiting edits; none for someone who only looks.
 * @property {HttpServer["api"]} api
 * @property {{signIn: string, tutorial: string, finish: string, afterFinishing: string}} urls
 * @property {any} [modeData]
 */

/**
 * What a mode's module returns from its `start(session, data)`.
 * @typedef {object} Mode
 * @property {HTMLElement} [panel] Shown at the top of the side panel.
 * @property {Command[]} [commands] They come before the editor's own, and replace those of the same id.
 * @property {Check[]} [checks]
 * @property {Decorate} [decorate]
 */

const SHEETS = { finish, guidelines, help, history, refused };

/** @returns {Page} */
export function readPage() {
  return JSON.parse(part("page").textContent);
}

export class Session {
  checks = CHECKS;

  /** @param {Page} page @param {HttpServer} server @param {Outbox} outbox */
  constructor(page, server, outbox) {
    this.page = page;
    this.server = server;
    const store = new Store(new Layer(page.records), page.version, outbox, server);
    const editor = (this.editor = new Editor(new Thread(page.posts), store, page.scheme, page.language));
    editor.readOnly = page.readOnly;
    editor.suggestions.load(page.suggested.records ?? {});
    this.text = new TextView(editor);
    this.pointer = new Pointer(editor, this.text);
    this.progress = new Progress(editor, server);

    /** @type {Ask} */
    const ask = {
      entity: (title, options) => askEntity(editor, title, options),
      spans: (title, spans, actions, out) => askSpans(editor, title, spans, actions, out),
      text: askText,
      choice: askChoice,
      show: async (name) => void (await SHEETS[name](this)),
    };
    this.commands = new Commands(editor, ask);
    this.commands.starting.listen(() => this.pointer.clearSelection());
    listenToKeys(this.commands, this.pointer);

    const last = page.cursor ? spanOf(page.cursor) : undefined;
    const known = last && editor.thread.has(last.post) && last.end <= editor.thread.post(last.post).length;
    editor.moveTo(known ? last : editor.nextSuggestion);
  }

  /** @param {Mode} mode */
  show({ panel, commands = [], checks = [], decorate }) {
    if (panel) part("mode").append(panel);
    this.commands.add(commands);
    this.checks = [...checks, ...CHECKS];
    this.text.decorate = decorate;
    this.editor.refresh();
    showPanels(this);
    afterPaint(() => this.editor.entities.index());
    // For scripts that drive the editor, such as the tests and the benchmarks.
    Object.assign(window, { goldthread: this });
    document.body.dataset.ready = "";
  }
}
