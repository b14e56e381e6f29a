// A button for every command that names a place for one.

import { button, element, whenChanged } from "./dom.js";
import { keyCap } from "./keys.js";

/** @import {Command, Commands} from "../commands/table.js" */

/**
 * Returns the function that brings the buttons up to date.
 * @param {Commands} commands
 * @param {Command["button"]} place
 * @param {HTMLElement} into
 */
export function commandButtons(commands, place, into) {
  const updates = commands.all
    .filter((command) => command.button === place)
    .map((command) => {
      const caption = element("span");
      const run = () => {
        if (into.popover) into.hidePopover();
        return commands.run(command.id);
      };
      const control = button(
        `command${command.keys[0] === "Enter" ? " primary" : ""}`,
        run,
        caption,
        command.keys.length > 0 && keyCap(command.keys[0]),
      );
      control.dataset.command = command.id;
      control.querySelector("kbd")?.setAttribute("aria-hidden", "true");
      into.append(control);
      const show = whenChanged((/** @type {string | false} */ text) => {
        control.hidden = !text;
        if (text) caption.textContent = text;
      });
      return (/** @type {Command[]} */ offered) =>
        show(
          offered.includes(command) &&
            commands.applies(command) &&
            (command.caption?.(commands.editor) ?? command.label),
        );
    });
  return () => {
    const offered = commands.offered();
    for (const update of updates) update(offered);
  };
}
