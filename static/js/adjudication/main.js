// Adjudication, as a mode of the editor.

import { spanOf } from "../editor/state/spans.js";
import { commandsOf } from "./commands.js";
import { highlights } from "./highlights.js";
import { Panel } from "./panel.js";
import { Plan } from "./plan.js";
import { Walk } from "./walk.js";

/** @import {Mode, Session} from "../editor/session.js" */
/** @import {PlanData} from "./plan.js" */

/**
 * What `annotator.adjudication.pages` adds to the plan.
 * @typedef {object} Setting
 * @property {string[]} letters What the layers are called while names are hidden.
 * @property {string[]} unseen The comments that no layer covers.
 * @property {string[]} news
 * @property {boolean} canTakeIn
 * @property {string} api
 * @property {string} layersPage
 *
 * @typedef {PlanData & Setting} Data
 */

/** @param {Session} session @param {Data} data @returns {Mode} */
export function start(session, data) {
  const walk = new Walk(session.editor, new Plan(data));
  const panel = new Panel(session, walk, data);
  walk.begin();
  // When the server changes the gold, as on taking in news in another tab, the disputes are no longer these.
  const { store } = session.editor;
  store.changed.listen(() => {
    if (store.history().some(({ fixed, version = 0 }) => fixed && version > session.page.version)) location.reload();
  });
  const openDisputes = {
    title: "Open disputes",
    advice: "The gold can be made final once each is settled.",
    find: () => walk.open.map(({ spans }) => spanOf(spans[0])),
    blocks: true,
  };
  return { panel: panel.element, commands: commandsOf(walk), checks: [openDisputes], decorate: highlights(walk) };
}
