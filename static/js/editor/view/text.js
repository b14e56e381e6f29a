// The article and its comments. Marks are painted on the paragraphs on screen at once, and on those just off it a few
// in each later frame, so that neither a key nor scrolling ever has more to do than fits in one.

import { bisect } from "../state/spans.js";
import { blocksOf } from "./block.js";
import { byline, commentElement, replyCounts, showFolded } from "./comment.js";
import { afterPaint, coalesced, part, whenChanged } from "./dom.js";
import { paintMarks } from "./marks.js";
import { Pane } from "./pane.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {Range as Offsets, Span} from "../state/spans.js" */
/** @import {Block} from "./block.js" */
/** @import {Decorate} from "./marks.js" */

// How many marks off screen may change in one frame.
const MARKS_A_FRAME = 24;
// The share of a pane's height that is kept in sight below the cursor.
const MARGIN = 0.12;

export class TextView {
  /** @type {Decorate | undefined} */
  decorate;
  /** @type {Map<string, Block[]>} */
  #blocks = new Map();
  /** @type {Map<string, HTMLElement>} */
  #comments = new Map();
  /** The blocks that show the editor's present state. @type {Set<Block>} */
  #fresh = new Set();
  /** Those that may have other text on screen than at their last survey. @type {Set<Pane>} */
  #moved = new Set();
  #paintNearLater = coalesced(afterPaint, () => this.#paintNear());
  /** @type {Span | undefined} */
  #toReveal;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    const panes = [new Pane(part("article")), new Pane(part("comments"))];
    this.#fill(panes[0], panes[1]);
    /** In reading order. */
    this.sheets = panes.flatMap((pane) => pane.sheets);
    this.panes = panes.filter((pane) => pane.sheets.length);
    for (const pane of panes) {
      if (this.panes.includes(pane)) pane.show();
      else pane.element.parentElement?.remove();
    }
    editor.revealed.listen((span) => (this.#toReveal = span));
    editor.isVisible = (span) => this.#isWithin(span, 0);
  }

  /** Paint the marks, and keep them true from now on. */
  start() {
    const render = coalesced(queueMicrotask, () => this.#render());
    this.editor.changed.listen(render);
    this.editor.revealed.listen(render);
    for (const pane of this.panes) {
      const follow = () => {
        this.#moved.add(pane);
        this.#paintSeen();
      };
      pane.element.addEventListener("scroll", follow);
      new ResizeObserver(follow).observe(pane.element);
    }
    this.#render();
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
    const sheets = this.sheets.slice(
      bisect(this.sheets, ({ element }) => range.comparePoint(element, element.childNodes.length) < 0),
      bisect(this.sheets, ({ element }) => range.comparePoint(element, 0) <= 0),
    );
    return sheets.flatMap(({ blocks }) => blocks).filter((block) => range.intersectsNode(block.element));
  }

  /** @param {Span} span */
  sheetOf(span) {
    const position = this.editor.thread.position(span);
    return this.sheets[Math.max(bisect(this.sheets, ({ start }) => start <= position) - 1, 0)];
  }

  /** @param {Pane} article @param {Pane} comments */
  #fill(article, comments) {
    const { posts } = this.editor.thread;
    const replies = replyCounts(posts);
    for (const post of posts) {
      const blocks = blocksOf(post);
      this.#blocks.set(post.id, blocks);
      if (post.isComment) {
        const comment = commentElement(post, replies[post.index]);
        for (const block of blocks) comment.appendChild(block.element);
        this.#comments.set(post.id, comment);
        comments.add(comment, blocks, post.offset);
      } else {
        // With neither title nor text, the article leaves its room to the comments.
        if (post.id === "article" && (blocks.length || article.sheets.length))
          article.add(byline(post), [], post.offset);
        const turns = new Map(post.turns);
        for (const block of blocks) {
          const [author, start] = [turns.get(block.start), post.offset + block.start];
          if (author) article.add(byline({ author }), [], start);
          article.add(block.element, [block], start);
        }
      }
    }
  }

  #render() {
    const { editor } = this;
    const span = this.sheets.length ? this.#toReveal : undefined;
    this.#toReveal = undefined;
    for (let post = span && editor.thread.post(span.post).parent; post; post = post.parent)
      editor.folded.delete(post.id);
    this.#fold([...editor.folded]);
    // Marks take no room, so measuring before they change spares the browser a layout.
    if (span) this.#scrollTo(span);
    this.#fresh.clear();
    if (!this.#paintSeen()) this.#highlight();
  }

  /** Says whether it painted any. */
  #paintSeen() {
    for (const pane of this.#moved) pane.survey();
    this.#moved.clear();
    const stale = this.panes.flatMap(({ seen }) => seen).filter((block) => !this.#fresh.has(block));
    for (const block of stale) this.#paint(block);
    if (stale.length) this.#highlight();
    this.#paintNearLater();
    return stale.length > 0;
  }

  #paintNear() {
    const stale = this.panes.flatMap(({ unseen }) => unseen).filter((block) => !this.#fresh.has(block));
    let left = MARKS_A_FRAME;
    for (const block of stale) if (left) left -= this.#paint(block, left);
    if (stale.length) this.#highlight();
    if (!left) this.#paintNearLater();
  }

  /** @param {Block} block */
  #paint(block, most = Infinity) {
    const changed = paintMarks(this.editor, block, this.decorate, most);
    if (changed < most) this.#fresh.add(block);
    return changed;
  }

  /** It has to follow painting, which replaces the nodes that its ranges are in. */
  #highlight() {
    const { cursor, layer, suggestions, on } = this.editor;
    const head = cursor && on !== "text" && (layer.mentions.get(cursor.key) ?? suggestions.at(cursor)).head;
    highlight("selected", cursor && on === "text" ? this.rangesOf(cursor.post, cursor.ranges) : []);
    highlight("head", head ? this.rangesOf(cursor.post, [head]) : []);
  }

  #fold = whenChanged((/** @type {string[]} */ ids) => {
    showFolded(this.editor.thread.posts, this.#comments, new Set(ids));
    for (const pane of this.panes) this.#moved.add(pane);
  });

  /** The sheets around it take their real height only on coming near, hence the second look. @param {Span} span */
  #scrollTo(span) {
    const sheet = this.sheetOf(span);
    const { pane } = sheet;
    for (let look = 0; look < 2; look++) {
      if (!pane.isNear(sheet)) this.#moved.add(pane);
      pane.bringNear(sheet);
      if (this.#isWithin(span, MARGIN)) return;
      const [frame, before] = [pane.element.getBoundingClientRect(), pane.element.scrollTop];
      const to = Math.max(before + (this.#boxOf(span)?.top ?? frame.top) - frame.top - 0.25 * frame.height, 0);
      if (to === before) return;
      pane.element.scrollTop = to;
      this.#moved.add(pane);
      if (!look) pane.survey();
    }
  }

  /** @param {Span} span @param {number} margin A share of the pane's height. */
  #isWithin(span, margin) {
    const sheet = this.sheetOf(span);
    const box = sheet?.pane.isNear(sheet) && this.#boxOf(span);
    if (!box) return false;
    const { top, bottom, height } = sheet.pane.element.getBoundingClientRect();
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
