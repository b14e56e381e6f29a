// Everything around the text. After an edit, whether it is saved is shown with the text; the rest follows a frame later,
// so that a key's effect on the text is painted first.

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
  const showSaveState = saveState(editor.store, page.urls.signIn, () => commands.ask.show("refused"));
  const panels = [
    dock(editor, commands),
    commandButtons(commands, "toolbar", part("tools")),
    showText("notice", () => editor.notice),
    showText("pending", () =>
      editor.suggestions.pending.size ? `${counted(editor.suggestions.pending.size, "suggestion")} left` : "",
    ),
    entityCard(editor, commands),
    entityList(editor, () => pointer.clearSelection()),
  ];
  const renderPanels = () => panels.forEach((render) => render());
  const drawTicks = scrollMarks(editor, text);
  // The ticks measure the text, which is cheap until something else has changed.
  const renderLater = coalesced(afterPaint, () => (drawTicks(), renderPanels()));
  editor.changed.listen(renderLater);
  editor.store.changed.listen(coalesced(queueMicrotask, showSaveState));
  addEventListener("resize", renderLater);
  showSaveState();
  renderPanels();
  text.start();
  drawTicks();
}

/** @param {string} id @param {() => string} text */
function showText(id, text) {
  const show = whenChanged((/** @type {string} */ value) => (part(id).textContent = value));
  return () => show(text());
}
