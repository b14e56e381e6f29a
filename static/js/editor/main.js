import { Outbox } from "./saving/outbox.js";
import { HttpServer } from "./saving/server.js";
import { followResolver, keepInStep } from "./saving/watching.js";
import { Session } from "./session.js";
import { part } from "./view/dom.js";

/** @type {import("./session.js").Page} */
const page = JSON.parse(part("page").textContent);
const server = new HttpServer(page.api);

/** Scripts that drive the editor can import this. */
export const session = new Session(page, server, new Outbox(page.outbox ? storage() : undefined, page.outbox ?? ""));

await session.show(page.mode ? await (await import(page.mode.module)).start(session, page.mode.data) : {});
keepInStep(session.editor.store);
session.progress.start();
void followResolver(session.editor, server, page.suggested);
// So that undo reaches back before this visit even if the connection then goes. It asks again if this fails.
if (!page.readOnly) session.editor.store.loadEarlier().catch(() => {});

/** A browser that is set to keep no site data refuses even to look. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}
