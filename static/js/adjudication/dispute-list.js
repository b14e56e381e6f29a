// Every dispute on one sheet, to go back to one or to read the notes.

import { inContext } from "../editor/dialogs/concordance.js";
import { dialog } from "../editor/dialogs/dialog.js";
import { spanOf } from "../editor/state/spans.js";
import { button, element } from "../editor/view/dom.js";
import { questionOf } from "./wording.js";

/** @import {Dispute} from "./plan.js" */
/** @import {Walk} from "./walk.js" */

/** @param {Walk} walk */
export async function showDisputes(walk) {
  const { gold, editor, plan } = walk;
  /** @type {Dispute | undefined} */
  const chosen = await dialog("Disputes", "wide", (answer) => {
    /** @param {Dispute} dispute */
    const row = (dispute) =>
      element(
        "li",
        "",
        element(
          "span",
          `badge ${gold.decision(dispute) ? "good" : "accent"}`,
          gold.decision(dispute) ? "settled" : "open",
        ),
        element("span", "muted", questionOf(walk, dispute)),
        element(
          "div",
          "concordance",
          button("line", () => answer(dispute), ...inContext(editor, spanOf(dispute.spans[0]))),
        ),
        gold.note(dispute) && element("bdi", "note", gold.note(dispute)),
      );
    return [element("div", "findings", element("ol", "dispute-list", ...plan.disputes.map(row)))];
  });
  if (chosen) walk.ask(plan.waitsFor.get(chosen)?.find((earlier) => !gold.decision(earlier)) ?? chosen);
}
