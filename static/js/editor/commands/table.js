// Every command is a row of one table, which feeds the keys, the buttons and the `?` sheet.

import { Signal } from "../state/signal.js";
import { DETAILS } from "./details.js";
import { ENTITIES } from "./entities.js";
import { MARKING } from "./marking.js";
import { MOVING } from "./moving.js";
import { SESSION } from "./session.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {Span} from "../state/spans.js" */

/**
 * The questions that a command may put. Each answers undefined when the annotator cancels.
 * @typedef {object} Ask
 * @property {(title: string, options?: {except?: string, typed?: string, first?: string[]}) => Promise<string | undefined>} entity
 * @property {(title: string, value?: string, options?: {pattern?: string, hint?: string}) => Promise<string | undefined>} text
 * @property {(title: string, labels: string[]) => Promise<number | undefined>} choice
 * @property {(title: string, spans: Span[], actions: string[], out?: Span[]) => Promise<{action: number, kept: Span[], out: Span[]} | undefined>} spans
 * @property {(name: "help" | "history" | "finish" | "guidelines" | "refused") => Promise<void>} show
 *
 * @typedef {object} Command
 * @property {string} id
 * @property {string} group Its heading in the `?` sheet.
 * @property {string[]} keys As `keyName` gives them. Of commands that share a key, the first that applies runs.
 * @property {string} label
 * @property {string} [shownAs] Its keys in short, where they are many.
 * @property {(editor: Editor) => string} [caption] What its button says just now, if not the label.
 * @property {"dock" | "more" | "entity" | "toolbar"} [button] Where its button is.
 * @property {boolean} [reads] It changes nothing, so a read-only layer has it too.
 * @property {(editor: Editor) => unknown} [offered] Whether this project has it at all.
 * @property {(editor: Editor) => unknown} [when] Whether it applies just now.
 * @property {(editor: Editor, ask: Ask, key: string) => unknown} run
 */

export class Commands {
  all = [...MARKING, ...MOVING, ...ENTITIES, ...DETAILS, ...SESSION];
  /** A command is about to run. @type {Signal<Command>} */
  starting = new Signal();

  /** @param {Editor} editor @param {Ask} ask */
  constructor(editor, ask) {
    this.editor = editor;
    this.ask = ask;
  }

  /** They come first, and replace those of the same id. @param {Command[]} commands */
  add(commands) {
    this.all = [...commands, ...this.all.filter(({ id }) => !commands.some((other) => other.id === id))];
  }

  offered() {
    const { editor } = this;
    return this.all.filter((command) => (command.reads || !editor.readOnly) && (command.offered?.(editor) ?? true));
  }

  /** @param {Command} command */
  applies(command) {
    return !command.when || Boolean(command.when(this.editor));
  }

  /** @param {string} key */
  forKey(key) {
    return this.offered().find((command) => command.keys.includes(key) && this.applies(command));
  }

  /** Run a command if it applies. @param {string} id @param {string} [key] */
  async run(id, key) {
    const command = this.offered().find((each) => each.id === id);
    if (!command || !this.applies(command)) return;
    this.starting.send(command);
    this.editor.say("");
    await command.run(this.editor, this.ask, key ?? command.keys[0]);
  }
}
