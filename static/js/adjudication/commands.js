// Adjudication's rows in the editor's table of commands.

import { showDisputes } from "./dispute-list.js";

/** @import {Command} from "../editor/commands/table.js" */
/** @import {Walk} from "./walk.js" */

/** @param {Walk} walk @returns {Command[]} */
export function commandsOf(walk) {
  const { gold, plan } = walk;
  const asked = () => (walk.isAsking ? walk.current : undefined);
  const majority = () => {
    const dispute = asked();
    return dispute && !gold.decision(dispute) ? gold.majority(dispute) : undefined;
  };

  /** @type {Omit<Command, "group">[]} */
  const commands = [
    {
      id: "answer",
      keys: [..."123456789"],
      shownAs: "1–9",
      label: "Answer the question",
      when: asked,
      run(editor, _ask, key) {
        const option = walk.current && gold.choices(walk.current)[Number(key) - 1];
        if (option) walk.answer(option);
        else editor.say(`This question has no answer ${key}.`);
      },
    },
    {
      id: "keep",
      keys: ["0"],
      label: "Settle it as the gold has it now",
      when: () => walk.current,
      run: () => walk.keep(),
    },
    {
      id: "majority",
      keys: ["Enter"],
      label: "Accept the majority",
      button: "dock",
      when: majority,
      run() {
        const option = majority();
        if (option) walk.answer(option, "majority");
      },
    },
    {
      id: "resume",
      keys: ["Enter"],
      label: "Back to the question",
      button: "dock",
      when: ({ resizing }) => !resizing && !walk.isAsking && walk.open.length,
      run: () => walk.ask(walk.current && !gold.decision(walk.current) ? walk.current : walk.nextOpen(walk.current)),
    },
    {
      id: "majorities",
      keys: ["a"],
      label: "Accept every majority",
      when: ({ on }) =>
        (walk.isAsking || on !== "text") &&
        walk.open.some((dispute) => gold.isReady(dispute) && gold.majority(dispute)),
      run: () => walk.acceptMajorities(),
    },
    {
      id: "next-dispute",
      keys: ["s"],
      label: "Skip to the next dispute",
      reads: true,
      when: ({ on }) => plan.disputes.length && (walk.isAsking || on !== "text"),
      run: () => walk.ask(walk.nextOpen(walk.current) ?? walk.neighbour(1)),
    },
    {
      id: "previous-dispute",
      keys: ["p"],
      label: "Previous dispute, settled or not",
      reads: true,
      when: ({ on }) => plan.disputes.length && (walk.isAsking || on !== "text"),
      run: () => walk.ask(walk.neighbour(-1)),
    },
    {
      id: "disputes",
      keys: ["d"],
      label: "All disputes, with their notes…",
      reads: true,
      when: ({ on }) => plan.disputes.length && (walk.isAsking || on !== "text"),
      run: () => showDisputes(walk),
    },
    {
      id: "dispute-note",
      keys: [";"],
      label: "Note on the dispute…",
      when: asked,
      async run(_editor, ask) {
        const dispute = asked();
        const note = dispute && (await ask.text("Note on this dispute", gold.note(dispute)));
        if (dispute && note !== undefined) walk.setNote(dispute, note);
      },
    },
    {
      id: "edit-freely",
      keys: ["Escape"],
      label: "Edit freely",
      button: "dock",
      when: asked,
      run: () => walk.stopAsking(),
    },
  ];
  return commands.map((command) => ({ ...command, group: "Adjudicate" }));
}
