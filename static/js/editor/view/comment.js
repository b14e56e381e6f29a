import { counted } from "../state/words.js";
import { element } from "./dom.js";

/** @import {Post} from "../state/thread.js" */

// Replies deeper than this are not indented further, and say whom they answer.
const DEEPEST = 5;
/** By the number of replies. @type {HTMLElement[]} */
const foldButtons = [];

/** A comment's frame, ready for its paragraphs. @param {Post} post @param {number} replies At any depth. */
export function commentElement(post, replies) {
  const header = byline(post);
  if (post.depth > DEEPEST)
    header.append(element("span", "", "to ", element("bdi", "", post.parent?.author ?? "Anonymous")));
  if (replies) header.appendChild(foldButton(replies).cloneNode(true));
  const comment = element("article", `comment depth${Math.min(post.depth, DEEPEST)}`);
  comment.setAttribute("data-post", post.id);
  comment.appendChild(header);
  if (post.deleted && !post.text) comment.append(element("div", "muted small", "This comment was removed."));
  return comment;
}

/** One to copy, which is quicker than making each. @param {number} replies */
function foldButton(replies) {
  const properties = { className: "fold", tabIndex: -1, ariaExpanded: "true" };
  return (foldButtons[replies] ??= element("button", properties, counted(replies, "reply", "replies")));
}

/** @param {Partial<Post>} post */
export function byline({ author, published, isComment }) {
  const line = element("header", "byline");
  if (author || isComment) line.appendChild(element("bdi", "author", author ?? "Anonymous"));
  if (published) line.appendChild(element("time", "", published.slice(0, 16).replace("T", " ")));
  return line;
}

/**
 * Hide the replies under some comments, and show all others.
 * @param {Post[]} posts
 * @param {Map<string, HTMLElement>} comments
 * @param {Set<string>} folded
 */
export function showFolded(posts, comments, folded) {
  for (const { id, parent } of posts) {
    const comment = comments.get(id);
    if (!comment) continue;
    const hidden = Boolean(parent && (folded.has(parent.id) || comments.get(parent.id)?.hidden));
    if (comment.hidden !== hidden) comment.hidden = hidden;
    if (comment.className.endsWith("folded") === folded.has(id)) continue;
    comment.classList.toggle("folded");
    comment.querySelector(".fold")?.setAttribute("aria-expanded", String(!folded.has(id)));
  }
}

/** How many replies lie under each post, by its index. @param {Post[]} posts */
export function replyCounts(posts) {
  const counts = posts.map(() => 0);
  for (const { parent, index } of posts.toReversed()) if (parent) counts[parent.index] += counts[index] + 1;
  return counts;
}
