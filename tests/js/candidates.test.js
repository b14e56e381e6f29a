import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./harness.js";

const CROWD = Array.from({ length: 30 }, (_, n) => `[Thing${n}x]${n + 10} is here.`);

for (const words of ["Obama", "obmaa", "BARACK"]) {
  test(`${words} finds its name across many comments`, () => {
    const tab = open("[Barack Obama]1 spoke.", ...CROWD, `So ${words} did.`);
    tab.editor.select(tab.span(`(?<=So )${words}`));
    assert.equal(tab.digitFor("Barack Obama"), "1");
  });
}

test("an acronym finds its name", () => {
  const tab = open("[the European Union]1 met.", ...CROWD, "The E.U is slow.");
  assert.equal(tab.select("E.U").digitFor("the European Union"), "1");
});

test("“I” is its author's entity, and “you” the parent's author's", () => {
  const tab = open("News.", { text: "[I]1 agree.", author: "ann" }, { text: "[Me]2 too.", author: "bob" }, ...CROWD, {
    text: "And I thank you.",
    author: "ann",
    parent: "c2",
  });
  assert.equal(tab.select("I", 1).digitFor("I"), "1");
  assert.equal(tab.select("you").digitFor("Me"), "1");
});

test("a quoted “I” is the one who is quoted, not the quoter", () => {
  const quoting = { text: "I agree. [My]2 foot!", author: "bob", parent: "c1", quotes: [[0, 8]] };
  const tab = open("News.", { text: "[I]1 agree.", author: "ann" }, quoting);
  assert.equal(tab.select("I", 1).digitFor("I"), "1");
});

test("a pronoun looks to the parent before the comment printed above it", () => {
  const tab = open("News.", "[Ann]1 won.", { text: "Like [Eve]2.", parent: "c1" }, { text: "She did.", parent: "c1" });
  assert.equal(tab.select("She").digitFor("Ann"), "1");
});

test("the search finds an entity by any of its mentions", () => {
  const { entities } = open("[Zoë Brown]1 is [the mayor]1 of [Mayo]2.").editor;
  const labels = (query) => entities.search(query).map(({ label }) => label);
  assert.deepEqual([labels("zoe"), labels("may")], [["Zoë Brown"], ["Mayo", "Zoë Brown"]]);
});
