// An entity's colour comes from its key, so it is the same in every tab and after a reload, and is never stored.

export const COLOURS = 12;

/** @param {string} key */
export function colourOf(key) {
  let hash = 0;
  for (let at = 0; at < key.length; at++) hash = (hash * 31 + key.charCodeAt(at)) % 1_000_003;
  return hash % COLOURS;
}

/** A random key for a new entity, one that has the given colour. @param {number} colour */
export function newEntityKey(colour = Math.floor(Math.random() * COLOURS)) {
  for (;;) {
    const key = Math.random().toString(36).slice(2, 10);
    if (key.length === 8 && colourOf(key) === colour) return key;
  }
}
