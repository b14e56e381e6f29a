// Everything around the text. What the next key depends on is rendered with the text; the rest follows after the paint.

import { counted } from "../state/words.js";
import { commandButtons } from "./controls.js";
import { dock } from "./dock.js";
import { afterPaint, coalesced, part, whenChanged } from "./dom.js";
import { entityCard } from "./entity-card.js";
import { entityList } from "./entity-list.js";
import { saveState } from "./save-state.js";
import { scrollMarks } from "./scroll-marks.js";

/** @import {Session} from "../session.js" */

/** @param {Session} session */
export function showPanels({ editor, commands, text, pointer, page }) {
  const atOnce = [
    dock(editor, commands),
    commandButtons(commands, "toolbar", part("tools")),
    saveState(editor.store, page.urls.signIn, () => commands.ask.show("refused")),
    showText("notice", () => editor.notice),
    showText("pending", () =>
      editor.suggestions.pending.size ? `${counted(editor.suggestions.pending.size, "suggestion")} left` : "",
    ),
  ];
  const later = [
    scrollMarks(editor, text),
    entityCard(editor, commands),
    entityList(editor, () => pointer.clearSelection()),
  ];
  const renderNow = coalesced(queueMicrotask, () => atOnce.forEach((render) => render()));
  const renderLater = coalesced(afterPaint, () => later.forEach((render) => render()));
  editor.changed.listen(renderNow);
  editor.changed.listen(renderLater);
  editor.store.changed.listen(renderNow);
  addEventListener("resize", renderLater);
  for (const render of [...atOnce, ...later]) render();
}

/** @param {string} id @param {() => string} text */
function showText(id, text) {
  const show = whenChanged((/** @type {string} */ value) => (part(id).textContent = value));
  return () => show(text());
}
