// The article and its comments. All the text is in the page, so the browser's find works, but it lies in sheets of a
// screenful or so: the browser lays out, and we paint marks on, only those near the viewport. After an edit, the
// paragraphs on screen are painted at once, and those just off it a frame later.

import { bisect } from "../state/spans.js";
import { blocksOf } from "./block.js";
import { byline, commentElement, replyCounts } from "./comment.js";
import { afterPaint, coalesced, element, part, whenChanged } from "./dom.js";
import { paintMarks } from "./marks.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {Range as Offsets, Span} from "../state/spans.js" */
/** @import {Block} from "./block.js" */
/** @import {Decorate} from "./marks.js" */

/** @typedef {{element: HTMLElement, pane: HTMLElement, blocks: Block[], start: number, size: number}} Sheet */

// In characters, with each paragraph and byline counted as a line's worth.
const SHEET_SIZE = 1800;
const LINE = 60;
const LINE_HEIGHT = 34;
// The share of a pane's height that is kept in sight below the cursor.
const MARGIN = 0.12;

export class TextView {
  /** In reading order. @type {Sheet[]} */
  sheets = [];
  /** @type {Decorate | undefined} */
  decorate;
  /** @type {Map<string, Block[]>} */
  #blocks = new Map();
  /** @type {Map<string, HTMLElement>} */
  #comments = new Map();
  /** @type {Set<Sheet>} */
  #near = new Set();
  /** The elements of near blocks that were last seen off screen. @type {WeakSet<Element>} */
  #unseen = new WeakSet();
  #sight = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) this.#unseen[isIntersecting ? "delete" : "add"](target);
  });
  #paintAllLater = coalesced(afterPaint, () => this.#paint());
  /** @type {Span | undefined} */
  #toReveal;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.panes = [part("article"), part("comments")];
    this.#build();
    for (const pane of this.panes) this.#watch(pane);
    const render = coalesced(queueMicrotask, () => this.#render());
    editor.changed.listen(render);
    editor.revealed.listen((span) => {
      this.#toReveal = span;
      render();
    });
    editor.isVisible = (span) => this.#isWithin(span, 0);
    render();
  }

  /** @param {string} post @param {Offsets[]} offsets */
  rangesOf(post, offsets) {
    return offsets.flatMap((range) =>
      (this.#blocks.get(post) ?? [])
        .filter(({ start, end }) => start < range[1] && range[0] < end)
        .map((block) => block.rangeOf(range)),
    );
  }

  /** @param {Range} range */
  blocksIn(range) {
    const sheets = this.sheets.filter((sheet) => range.intersectsNode(sheet.element));
    return sheets.flatMap(({ blocks }) => blocks).filter((block) => range.intersectsNode(block.element));
  }

  /** @param {Span} span */
  sheetOf(span) {
    const position = this.editor.thread.position(span);
    return this.sheets[Math.max(bisect(this.sheets, ({ start }) => start <= position) - 1, 0)];
  }

  #build() {
    const { posts } = this.editor.thread;
    const replies = replyCounts(posts);
    for (const post of posts) {
      const blocks = blocksOf(post);
      this.#blocks.set(post.id, blocks);
      if (post.isComment) {
        const comment = commentElement(post, replies[post.index]);
        for (const block of blocks) comment.append(block.element);
        this.#comments.set(post.id, comment);
        this.#add(this.panes[1], comment, blocks, post.offset);
      } else {
        // With neither title nor text, the article leaves its room to the comments.
        if (post.id === "article" && (blocks.length || this.sheets.length))
          this.#add(this.panes[0], byline(post), [], post.offset);
        const turns = new Map(post.turns);
        for (const block of blocks) {
          const [author, start] = [turns.get(block.start), post.offset + block.start];
          if (author) this.#add(this.panes[0], byline({ author }), [], start);
          this.#add(this.panes[0], block.element, [block], start);
        }
      }
    }
    for (const { element, size, pane } of this.sheets) {
      element.style.containIntrinsicBlockSize = `auto ${Math.round((size / LINE) * LINE_HEIGHT)}px`;
      pane.append(element);
    }
    for (const pane of this.panes) {
      const first = this.sheets.find((sheet) => sheet.pane === pane);
      if (first) this.#setNear(first, true);
      else pane.parentElement?.remove();
    }
  }

  /**
   * @param {HTMLElement} pane
   * @param {HTMLElement} content
   * @param {Block[]} blocks
   * @param {number} start
   */
  #add(pane, content, blocks, start) {
    let sheet = this.sheets.at(-1);
    if (sheet?.pane !== pane || sheet.size > SHEET_SIZE) {
      this.sheets.push((sheet = { element: element("div", "sheet"), pane, blocks: [], start, size: 0 }));
    }
    sheet.element.append(content);
    sheet.size += LINE;
    for (const block of blocks) {
      sheet.blocks.push(block);
      sheet.size += block.end - block.start + (block.post.isComment ? LINE / 2 : 0);
    }
  }

  /** @param {HTMLElement} pane */
  #watch(pane) {
    const sheets = new Map(
      this.sheets
        .filter((sheet) => sheet.pane === pane)
        .map((sheet) => [/** @type {Element} */ (sheet.element), sheet]),
    );
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries)
          this.#setNear(/** @type {Sheet} */ (sheets.get(target)), isIntersecting);
        this.#paint();
      },
      { root: pane, rootMargin: "50% 0px" },
    );
    for (const sheet of sheets.keys()) observer.observe(sheet);
  }

  /** @param {Sheet} sheet @param {boolean} isNear */
  #setNear(sheet, isNear) {
    if (this.#near.has(sheet) === isNear) return;
    if (isNear) this.#near.add(sheet);
    else this.#near.delete(sheet);
    sheet.element.classList.toggle("near", isNear);
    for (const { element } of sheet.blocks) this.#sight[isNear ? "observe" : "unobserve"](element);
  }

  #render() {
    const span = this.#toReveal;
    this.#toReveal = undefined;
    if (span && this.sheets.length) {
      for (let post = this.editor.thread.post(span.post).parent; post; post = post.parent)
        this.editor.folded.delete(post.id);
      this.#setNear(this.sheetOf(span), true);
    }
    this.#fold([...this.editor.folded]);
    // Marks take no room, so measuring before they change spares the browser a layout.
    const scrolls = span && this.sheets.length && !this.#isWithin(span, MARGIN);
    if (scrolls) this.#scrollTo(span, 2);
    this.#paint((block) => scrolls || !block.painted || !this.#unseen.has(block.element));
    this.#paintAllLater();
  }

  /** @param {(block: Block) => unknown} isDue */
  #paint(isDue = () => true) {
    const { editor } = this;
    const { cursor, entity } = editor;
    for (const { blocks } of this.#near)
      for (const block of blocks) if (isDue(block)) paintMarks(editor, block, entity, this.decorate);
    const head = cursor && editor.layer.mentions.get(cursor.key)?.head;
    highlight("selected", cursor && editor.on === "text" ? this.rangesOf(cursor.post, cursor.ranges) : []);
    highlight("head", head ? this.rangesOf(cursor.post, [head]) : []);
  }

  #fold = whenChanged((/** @type {string[]} */ ids) => {
    const folded = new Set(ids);
    for (const { id, parent } of this.editor.thread.posts) {
      const comment = this.#comments.get(id);
      if (!comment) continue;
      const hidden = Boolean(parent && (folded.has(parent.id) || this.#comments.get(parent.id)?.hidden));
      if (comment.hidden !== hidden) comment.hidden = hidden;
      if (comment.classList.contains("folded") === folded.has(id)) continue;
      comment.classList.toggle("folded");
      comment.querySelector(".fold")?.setAttribute("aria-expanded", String(!folded.has(id)));
    }
  });

  /**
   * Sheets around it take their real height only once they are on screen, hence the later looks.
   * @param {Span} span
   * @param {number} looks
   */
  #scrollTo(span, looks) {
    if (this.#isWithin(span, MARGIN)) return;
    const { pane } = this.sheetOf(span);
    const frame = pane.getBoundingClientRect();
    pane.scrollTop += (this.#boxOf(span)?.top ?? frame.top) - frame.top - 0.25 * frame.height;
    if (looks) requestAnimationFrame(() => this.editor.cursor === span && this.#scrollTo(span, looks - 1));
  }

  /** @param {Span} span @param {number} margin A share of the pane's height. */
  #isWithin(span, margin) {
    const sheet = this.sheetOf(span);
    const box = this.#near.has(sheet) && this.#boxOf(span);
    if (!box) return false;
    const { top, bottom, height } = sheet.pane.getBoundingClientRect();
    return box.top >= top + (margin * height) / 2 && box.bottom <= bottom - margin * height;
  }

  /** @param {Span} span */
  #boxOf(span) {
    return this.rangesOf(span.post, span.ranges)[0]?.getClientRects()[0];
  }
}

/** @param {string} name @param {Range[]} ranges */
function highlight(name, ranges) {
  if (ranges.length) CSS.highlights.set(name, new Highlight(...ranges));
  else CSS.highlights.delete(name);
}
