import { showWaitingEdits } from "../waiting-edits.js";
import { Outbox } from "./saving/outbox.js";
import { HttpServer } from "./saving/server.js";
import { followResolver, keepInStep } from "./saving/watching.js";
import { readPage, Session } from "./session.js";
import { spanOf } from "./state/spans.js";
import { afterPaint, part } from "./view/dom.js";

/** @import {Mode} from "./session.js" */

/** @param {(session: Session, data: any) => Mode} [startMode] */
export async function openPage(startMode) {
  const page = readPage();
  const server = new HttpServer(page.api);
  // A reload fetches the page before the old one has told the server where it was, so the tab remembers that too.
  const [position, tab] = [`goldthread-cursor:${page.outbox ?? page.api.url}`, storage("sessionStorage")];
  page.cursor = tab?.getItem(position) || page.cursor;
  addEventListener("pagehide", () => tab?.setItem(position, session.editor.cursor?.key ?? ""));

  const outbox = new Outbox(page.outbox ? storage("localStorage") : undefined, page.outbox ?? "", location.pathname);
  const session = new Session(page, server, outbox);
  const { layer, store, thread } = session.editor;
  // Another tab may be working on comments that were imported after this page was made.
  layer.changed.listen((records) => {
    if (records.some(({ kind, key }) => kind === "mention" && !thread.has(spanOf(key).post))) location.reload();
  });

  showWaitingEdits(part("banners"), "banner bad", outbox.prefix);
  session.show(startMode?.(session, page.modeData) ?? {});
  session.progress.start();
  // Requests would hold up the first frame.
  await new Promise(afterPaint);
  keepInStep(store);
  void followResolver(session.editor, server, page.suggested);
  // So that undo reaches back before this visit even if the connection then goes. It asks again if this fails.
  if (!page.readOnly) store.loadEarlier().catch(() => {});
}

/** A browser that is set to keep no site data refuses even to look. @param {"localStorage" | "sessionStorage"} name */
function storage(name) {
  try {
    return window[name];
  } catch {
    return undefined;
  }
}
