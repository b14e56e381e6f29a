import json
from dataclasses import MISSING, fields

import pytest
from jsonschema import Draft202012Validator

from coref.document import Document, Entity, Mention, Sentence
from coref.errors import GoldthreadError
from coref.formats.goldthread import SCHEMA
from coref.thread import Post, make_thread
from tests.coref.formats.layers import span
from tests.marked import chains

MENTION = Mention(
    span((0, 1), (4, 5)), (4, 5), {"form": "name"}, span((0, 2), post="c"), "hand", "Hm", True, 0.0, (("b", 0.25),)
)
ENTITY = Entity("a", (MENTION,), "Al", "person", "c", "Q1", ("b",), "Who?", True)
SENTENCE = Sentence([(0, 5)], "Jo", ["NN"], ["NOUN"], [-1], ["root"], ["O"], "s1")
EVERYTHING = Document(
    make_thread("t", title="T\u2028", text="a b c", comments=[Post("c", "No", "Jo")]),
    (ENTITY, Entity("b", (Mention(span((0, 2), post="c")),))),
    {"article": [SENTENCE]},
    "de",
    "(t); part 3",
)
PLAIN = {"id": 1, "text": "Ann left", "comments": [{"id": 2, "text": "She did"}]}


def with_mentions(*mentions):
    return PLAIN | {"entities": [{"mentions": list(mentions)}]}


def test_every_field_of_every_value_comes_back(read, write, report):
    for value in (EVERYTHING, ENTITY, MENTION, SENTENCE):  # so that a new field cannot be forgotten
        assert all(f.default is MISSING or getattr(value, f.name) != f.default for f in fields(value))

    [line] = write("goldthread", EVERYTHING).read_text().splitlines()
    assert read("a.jsonl", line) == [EVERYTHING]
    assert not report.entries


def test_the_schema_accepts_what_we_write_and_refuses_a_mention_without_a_place(write):
    schema = json.loads(SCHEMA.read_text())
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)

    validator.validate(json.loads(write("goldthread", EVERYTHING).read_text()))
    assert validator.is_valid(with_mentions({"post": 2, "start": 0, "end": 3}))
    assert not validator.is_valid(with_mentions({"post": "article", "start": 0}))


@pytest.mark.parametrize("spell", [json.dumps, lambda v: json.dumps(v, indent=2), lambda v: json.dumps([v], indent=1)])
def test_plain_entities_are_read_however_the_json_is_laid_out(spell, read):
    value = with_mentions({"post": "article", "start": 0, "end": 3}, {"post": 2.0, "start": 0.0, "end": 3})
    [document] = read("a.txt", spell(value))
    assert chains(document) == [["Ann", "She"]]
    assert {mention.origin for _, mention in document.mentions()} == {"import"}


def test_repeats_and_dangling_links_are_reported(read, report):
    place = {"post": "article", "start": 0, "end": 3}
    [document] = read("a.jsonl", json.dumps(with_mentions(place | {"apposition": place | {"end": 8}}, place)))
    assert chains(document) == [["Ann"]]
    assert report.counts() == {"repeated mention": 1, "link left out": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (json.dumps(PLAIN | {"version": 2}), "line 1: It is in version 2 .* Upgrade"),
        (json.dumps(with_mentions({"post": "c9", "start": 0, "end": 1})), r'"entities\[0\].mentions\[0\].post" must'),
        (json.dumps(with_mentions({"post": "article", "start": 0, "end": 9})), "within the post's 8 characters"),
        (json.dumps(PLAIN) + '\n\n{"id": ', "line 3: This is not valid JSON"),
        ("[" * 200_000, "nested too deeply"),
    ],
    ids=range(5),
)
def test_a_broken_file_gets_its_line_and_cause(text, message, read):
    with pytest.raises(GoldthreadError, match=message):
        read("a.jsonl", text)
