import assert from "node:assert/strict";
import { test } from "node:test";
import { directionOf, leadingDigits, quoted } from "../../static/js/editor/state/words.js";

test("a paragraph runs the way that most of its words do, whichever comes first", () => {
  assert.equal(directionOf("@sam_1 @kim https://example.org شكرا"), "rtl");
  assert.equal(directionOf("Obama אמר את זה"), "rtl");
  assert.equal(directionOf("شكرا is how they say it"), "ltr");
});

test("only a digit that begins a number in a name is kept for the search", () => {
  assert.deepEqual([...leadingDigits(["3M", "the 2016 vote", "MP4", "1,500 jobs"])], ["3", "2", "1"]);
});

test("a long mention is quoted with both of its ends", () => {
  assert.equal(
    quoted("the largest collection of free courses that is available online"),
    "“the largest collecti…is available online”",
  );
});
