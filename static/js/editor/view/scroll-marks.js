// Ticks beside each scrollbar for the mentions of the current entity. A click goes to the nearest.

import { colourOf } from "../state/colours.js";

/** @import {Editor} from "../state/editor.js" */
/** @import {Span} from "../state/spans.js" */
/** @import {TextView} from "./text.js" */

/** Returns the function that draws them. @param {Editor} editor @param {TextView} text */
export function scrollMarks(editor, text) {
  const strips = text.panes.filter((pane) => pane.isConnected).map((pane) => strip(editor, text, pane));
  return () => strips.forEach((draw) => draw());
}

/** @param {Editor} editor @param {TextView} text @param {HTMLElement} pane */
function strip(editor, text, pane) {
  const canvas = /** @type {HTMLCanvasElement} */ (pane.nextElementSibling);
  /** @type {{span: Span, y: number}[]} */
  let ticks = [];

  canvas.addEventListener("click", ({ offsetY }) => {
    const { chosen } = editor;
    const [nearest] = ticks.toSorted((a, b) => Math.abs(a.y - offsetY) - Math.abs(b.y - offsetY));
    if (nearest) editor.moveTo(nearest.span);
    editor.choose(chosen);
  });

  return () => {
    const { entity, entities, thread } = editor;
    const scale = pane.clientHeight / pane.scrollHeight;
    // Most sheets are not laid out, so a mention's height within its sheet is estimated from its offset.
    ticks = (entity ? entities.summary(entity).spans : []).flatMap((span) => {
      const { pane: its, element, start, blocks } = text.sheetOf(span);
      const last = blocks.at(-1);
      if (its !== pane || !last) return [];
      const share = (thread.position(span) - start) / (last.post.offset + last.end - start);
      return [{ span, y: (element.offsetTop + share * element.offsetHeight) * scale }];
    });
    canvas.height = pane.clientHeight;
    const context = canvas.getContext("2d");
    if (!entity || !context) return;
    canvas.className = `ticks c${colourOf(entity)}`;
    context.fillStyle = getComputedStyle(canvas).color;
    for (const { y } of ticks) context.fillRect(0, Math.round(y), canvas.width, 3);
  };
}
