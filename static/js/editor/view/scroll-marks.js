// Ticks beside each scrollbar for the mentions of the current entity. A click goes to the nearest.

import { colourOf } from "../state/colours.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {Span} from "../state/spans.js" */
/** @import {Pane} from "./pane.js" */
/** @import {TextView} from "./text.js" */

/** Returns the function that draws them. @param {Editor} editor @param {TextView} text */
export function scrollMarks(editor, text) {
  const strips = text.panes.map((pane) => strip(editor, text, pane));
  return () => {
    // All are measured before any is changed, which spares the browser a layout.
    for (const draw of strips.map((measure) => measure())) draw();
  };
}

/** @param {Editor} editor @param {TextView} text @param {Pane} pane */
function strip(editor, text, pane) {
  const track = /** @type {HTMLElement} */ (pane.element.nextElementSibling);
  // The ticks are the shadows of one element, which is far cheaper to show than a canvas or an element for each.
  const caster = /** @type {HTMLElement} */ (track.firstElementChild);
  /** @type {{span: Span, y: number}[]} */
  let ticks = [];

  track.addEventListener("click", ({ offsetY }) => {
    const { chosen } = editor;
    const [nearest] = ticks.toSorted((a, b) => Math.abs(a.y - offsetY) - Math.abs(b.y - offsetY));
    if (nearest) editor.moveTo(nearest.span);
    editor.choose(chosen);
  });

  return () => {
    const { entity } = editor;
    ticks = entity ? heights(text, pane, editor.entities.summary(entity).spans) : [];
    const shadows = Array.from(new Set(ticks.map(({ y }) => 2 * Math.round(y / 2))), (y) => `0 ${y + 3}px`);
    return () => {
      if (entity) caster.className = `tick c${colourOf(entity)}`;
      caster.style.boxShadow = shadows.join();
    };
  };
}

/**
 * Most sheets are not laid out, so a mention's height within its sheet is estimated from its offset.
 * @param {TextView} text
 * @param {Pane} pane
 * @param {Span[]} spans
 */
function heights(text, pane, spans) {
  const { scrollTop, scrollHeight, clientHeight } = pane.element;
  const origin = pane.element.getBoundingClientRect().top - scrollTop;
  return spans.flatMap((span) => {
    const sheet = text.sheetOf(span);
    const last = sheet.blocks.at(-1);
    if (sheet.pane !== pane || !last) return [];
    const share = (text.editor.thread.position(span) - sheet.start) / (last.post.offset + last.end - sheet.start);
    const { top, height } = pane.placeOf(sheet);
    return [{ span, y: ((top - origin + share * height) * clientHeight) / scrollHeight }];
  });
}
