// What the editor knows of words: English pronouns, and forgiving comparison in any language.

const PRONOUNS = {
  I: "i me my mine myself",
  you: "you your yours yourself yourselves",
  we: "we us our ours ourselves",
  he: "he him his himself",
  she: "she her hers herself",
  it: "it its itself",
  they: "they them their theirs themselves",
};

const PERSON = new Map(
  Object.entries(PRONOUNS).flatMap(([person, forms]) => forms.split(" ").map((form) => [form, person])),
);

/** A letter of a script that is written without spaces, and so has no word edges to go by. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

const RIGHT_TO_LEFT = /[\u05d0-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\ud802\ud803\ud83a\ud83b]/;
const ASCII = /^[ -~]*$/;

const SMALL_WORDS = new Set("the a an this that these those of and in on for to s mr mrs ms".split(" "));

/** "he" for "His", and nothing for what is no personal pronoun. @param {string} words */
export function personOf(words) {
  return words === "US" ? undefined : PERSON.get(words.toLowerCase());
}

/**
 * The direction of most words, handles and addresses aside. The browser would go by the first letter, which in a reply
 * is often a Latin handle's.
 * @param {string} text
 */
export function directionOf(text) {
  if (!RIGHT_TO_LEFT.test(text)) return "ltr";
  const words = text.split(/\s+/).filter((word) => /\p{L}/u.test(word) && !/@|:\/\//.test(word));
  return 2 * words.filter((word) => RIGHT_TO_LEFT.test(word)).length >= words.length ? "rtl" : "ltr";
}

/**
 * The digits that begin a number in any of some names.
 * @param {string[]} names
 */
export function leadingDigits(names) {
  return new Set(names.join(" ").match(/(?<![\p{L}\p{N}]|\d[.,])\d/gu));
}

/** Without letter case and accents. @param {string} text */
export function fold(text) {
  if (ASCII.test(text)) return text.toLowerCase();
  return text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");
}

/** The words that tell one phrase from another. @param {string} text @returns {string[]} */
export function keywords(text) {
  const words =
    fold(text)
      .replace(/(?<=\b\p{L})\./gu, "")
      .match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  return words.filter((word) => !SMALL_WORDS.has(word) && (words.length === 1 || !PERSON.has(word) || word === "us"));
}

/** Whether two keywords are one, but for an ending or a slip of the finger. @param {string} a @param {string} b */
export function alike(a, b) {
  if (a[0] !== b[0] || Math.min(a.length, b.length) < 4 || Math.abs(a.length - b.length) > 3) return a === b;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (same === a.length || same === b.length) return true;
  const slips = [
    [1, 1],
    [1, 0],
    [0, 1],
  ].some(([m, n]) => a.slice(same + m) === b.slice(same + n));
  return slips || (a[same] === b[same + 1] && a[same + 1] === b[same] && a.slice(same + 2) === b.slice(same + 2));
}

/** @param {string} text @param {number} limit */
export function shorten(text, limit = 40) {
  const letters = [...text.slice(0, 4 * limit).replace(/\s+/g, " ")];
  return letters.length > limit ? `${letters.slice(0, limit - 1).join("")}…` : letters.join("");
}

/** Without its middle, because two long mentions often differ only at the end. @param {string} text */
export function abridge(text, limit = 40) {
  const letters = [...text.replace(/\s+/g, " ")];
  if (letters.length <= limit) return letters.join("");
  return `${letters.slice(0, limit / 2).join("")}…${letters.slice(1 - limit / 2).join("")}`;
}

/** @param {string} text */
export function quoted(text) {
  return `“${abridge(text)}”`;
}

/**
 * "1 mention", "2 mentions".
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many = `${one}s`) {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? one : many}`;
}
