// The mouse in the text, and the browser's own selection, whoever made it.

import { acceptUpTo } from "../commands/marking.js";
import { toggleFold } from "../commands/moving.js";
import { shortestFirst, spanOf } from "../state/spans.js";
import { part, readSelected } from "./dom.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {Span} from "../state/spans.js" */
/** @import {TextView} from "./text.js" */

export class Pointer {
  /** The browser's selection as last read. @type {Span | undefined} */
  #read;
  /** @type {Pick<Editor, "place" | "anchor"> | undefined} */
  #beforeClick;

  /** @param {Editor} editor @param {TextView} text */
  constructor(editor, text) {
    this.editor = editor;
    this.text = text;
    const main = part("text");
    main.addEventListener("mousedown", (event) => this.#press(event));
    main.addEventListener("click", (event) => this.#click(event));
    main.addEventListener("dblclick", (event) => this.#doubleClick(event));
    document.addEventListener("selectionchange", () => this.readSelection());
  }

  /** Call it before acting on a key too, because the browser reports a new selection late. */
  readSelection() {
    const span = this.#selected();
    if (span && span !== this.#read) this.editor.select(span);
    this.#read = span;
  }

  clearSelection() {
    if (this.#read) getSelection()?.removeAllRanges();
    this.#read = undefined;
  }

  /** No mention crosses posts: of a selection that does, the part in the post where it began counts. */
  #selected() {
    const { range, isBackward } = readSelected();
    if (!range || range.collapsed) return undefined;
    /** @type {Map<string, [number, number]>} */
    const posts = new Map();
    for (const block of this.text.blocksIn(range)) {
      const start = block.element.contains(range.startContainer)
        ? block.offsetOf(range.startContainer, range.startOffset)
        : block.start;
      const end = block.element.contains(range.endContainer)
        ? block.offsetOf(range.endContainer, range.endOffset)
        : block.end;
      posts.set(block.post.id, [posts.get(block.post.id)?.[0] ?? start, end]);
    }
    const spans = [...posts].map(([post, offsets]) => this.editor.tokens.trim(post, offsets)).filter(Boolean);
    return spans.at(isBackward ? -1 : 0);
  }

  /** @param {MouseEvent} event */
  #press(event) {
    if (event.button) return;
    const { editor } = this;
    if (this.#meansAcceptUpTo(event) || event.ctrlKey || event.metaKey) event.preventDefault();
    // The first click of a double click moves the cursor, which must not cost the review its place.
    if (event.detail === 1) this.#beforeClick = { place: editor.place, anchor: editor.anchor };
    else Object.assign(editor, this.#beforeClick);
    // Otherwise a drag that starts on selected text would drag that text.
    if (event.detail === 1 && !event.shiftKey) this.clearSelection();
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const { editor } = this;
    const fold = event.target instanceof Element && event.target.closest(".fold")?.closest("article")?.dataset.post;
    if (fold) return toggleFold(editor, fold);
    this.readSelection();
    const marks = this.#marksAt(event);
    if (this.#meansAcceptUpTo(event)) {
      this.clearSelection();
      acceptUpTo(editor, marks.find((span) => editor.suggestions.pending.has(span)) ?? marks[0]);
    } else if (event.ctrlKey || event.metaKey) {
      if (marks.length && !editor.readOnly) this.#pick(marks.find((span) => editor.picked.has(span)) ?? marks[0]);
    } else if (!this.#read && event.detail <= 1) {
      // Clicking again goes from the inner mention to the outer.
      const mark = marks[(marks.findIndex((span) => span === editor.cursor) + 1) % marks.length];
      const word = mark ? undefined : this.#wordAt(event);
      if (mark) editor.moveTo(mark, false);
      else if (word) editor.select(word);
    }
  }

  /** The browser's word is "I’m" where ours is "I". @param {MouseEvent} event */
  #doubleClick(event) {
    const word = !/\s/.test(String(getSelection()).trim()) && this.#wordAt(event);
    const [range] = word ? this.text.rangesOf(word.post, word.ranges) : [];
    if (range)
      getSelection()?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
    this.readSelection();
  }

  /** The mention under the cursor is the first of several. @param {Span} span */
  #pick(span) {
    const { editor } = this;
    this.clearSelection();
    if (!editor.picked.size && editor.on === "mention" && editor.cursor && editor.cursor !== span)
      editor.picked.add(editor.cursor);
    editor.togglePicked(span);
    editor.moveTo(span, false);
  }

  /** @param {MouseEvent} event */
  #meansAcceptUpTo(event) {
    return event.shiftKey && this.editor.on === "suggestion" && this.#marksAt(event).length > 0;
  }

  /** The innermost first. @param {MouseEvent} event */
  #marksAt(event) {
    const keys = event.composedPath().map((target) => target instanceof HTMLElement && target.dataset.span);
    return keys.flatMap((key) => (key ? [spanOf(key)] : [])).sort(shortestFirst);
  }

  /** @param {MouseEvent} event */
  #wordAt({ clientX, clientY }) {
    const caret = document.caretPositionFromPoint(clientX, clientY);
    if (!caret) return undefined;
    const range = new Range();
    range.setStart(caret.offsetNode, caret.offset);
    range.collapse(true);
    const block = this.text.blocksIn(range).find(({ element }) => element.contains(caret.offsetNode));
    if (!block) return undefined;
    // The caret is between two letters, and lands there also for a click beyond the end of the line.
    const at = block.offsetOf(caret.offsetNode, caret.offset);
    const under = [at, at - 1].find((start) =>
      [...block.rangeOf([start, start + 1]).getClientRects()].some(
        ({ left, right }) => left <= clientX + 1 && clientX - 1 <= right,
      ),
    );
    if (under === undefined) return undefined;
    // A click on a space takes the nearer word. Otherwise the next key would act on wherever the cursor was.
    const { tokens } = this.editor;
    return tokens.wordAt(block.post.id, under) ?? tokens.wordAt(block.post.id, under === at ? at - 1 : at);
  }
}
