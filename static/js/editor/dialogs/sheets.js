// The large dialogs, by name. The page fetches them after its first paint.

export { finish } from "./finish.js";
export { guidelines, help } from "./help.js";
export { history } from "./history.js";
export { refused } from "./refused.js";
