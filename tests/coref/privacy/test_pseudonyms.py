from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coref.document import Document, Sentence
from coref.privacy import pseudonyms
from coref.privacy.pseudonyms import pseudonym, pseudonymised
from coref.report import Report
from coref.speakers import speakers
from coref.thread import make_thread
from coref.tokens import tokenised
from tests.marked import chains, comment, doc, partition

SECRET = b"one project's"
JANE = pseudonym(SECRET, "user", "Jane Q. Public")


def hidden(document, **options):
    return pseudonymised(document, SECRET, Report(), **options)


def authors(document):
    return [post.author for post in document.thread.comments]


def test_a_name_has_one_pseudonym_in_every_document_and_another_under_another_secret():
    one, other = (doc("Text.", comment("Hi.", "Jane Q. Public"), id=name) for name in "ab")
    assert authors(hidden(one)) == authors(hidden(other)) == [JANE]
    assert authors(pseudonymised(one, b"another's", Report())) != [JANE]


def test_the_text_and_the_layer_stay_as_they_are():
    original = doc("[Brown]1 quit.", comment("[He]1 did.", "Jane Q. Public"), "Jane Q. Public is right.")
    assert hidden(original).texts() == original.texts()
    assert partition(hidden(original)) == partition(original)


def test_the_same_posts_share_a_speaker_as_before():
    names = ["Ann", "ann", "Ann", "Anonymous", "Anonymous", None, None, "Writer", "[deleted]"]
    original = doc("Text.", *(comment("Hi.", name) for name in names), author="Writer")

    def groups(document):
        found = speakers(document.thread)
        return {frozenset(post for post in found if found[post] == name) for name in found.values()}

    assert groups(hidden(original)) == groups(original)
    assert not {post.author for post in hidden(original).thread.posts} & set(filter(None, names))


def test_speakers_whose_short_pseudonyms_coincide_stay_apart(monkeypatch):
    monkeypatch.setattr(pseudonyms, "_LENGTH", 1)
    original = doc("Text.", *(comment("Hi.", f"name {n}") for n in range(40)))
    assert len(set(authors(hidden(original)))) == 40


def test_a_flat_files_speakers_are_replaced():
    sentences = [Sentence([(0, 2)], "Jane Q. Public"), Sentence([(3, 5)])]
    flat = Document(make_thread("flat", text="Hi ho"), sentences={"article": sentences})
    assert [sentence.speaker for sentence in hidden(flat).sentences["article"]] == [JANE, None]


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"name": "Jane Q. Public"}, JANE),
        ({"name": "jane q public"}, JANE),
        ({"name": "Jane"}, JANE),
        ({"name": "Jane Q. Public's cat"}, f"{JANE}'s cat"),
        ({"name": "Janey", "speaker": "c1"}, JANE),
        ({"name": "Gordon Brown"}, "Gordon Brown"),
    ],
)
def test_an_entitys_name_gives_no_commenter_away(fields, name):
    original = doc("[Gordon Brown]1 quit.", comment("Hi.", "Jane Q. Public"), comment("Ho.", "Brown"))
    named = replace(original, entities=(replace(original.entities[0], kb_id="Q1", **fields),))
    [entity] = hidden(named).entities
    assert (entity.name, entity.kb_id) == (name, "Q1" if name == "Gordon Brown" else None)


def test_notes_stay_behind_and_are_reported():
    original, report = doc("[Brown]1 quit."), Report()
    [entity] = original.entities
    noted = replace(entity, note="ask Jane", mentions=(replace(entity.mentions[0], note="Jane's"),))
    assert pseudonymised(replace(original, entities=(noted,)), SECRET, report) == original
    assert report.counts() == {"notes left out": 1}


@pytest.mark.parametrize(
    ("author", "text", "result"),
    [
        ("Jane Q. Public", "Jane Q. Public is right.", "X is right."),
        ("Jane Q. Public", "@janeqpublic: no. @Jane, no.", "@X: no. @X, no."),
        ("Jane Q. Public", "The public is right.", "The public is right."),
        ("cool_cat99", "Thanks, Cool_Cat99! And u/cool_cat99.", "Thanks, X! And u/X."),
        ("dave", "Dave, no. Davenport is.", "X, no. Davenport is."),
        ("Will", "Will, you will see.", "X, you will see."),
        ("Brown", "Brown quit, @Brown.", "Brown quit, @X."),
        ("me", "Not me, @me.", "Not me, @X."),
        ("Anonymous", "Anonymous is right.", "Anonymous is right."),
        ("山田太郎", "山田太郎さんに賛成", "Xさんに賛成"),
    ],
)
def test_handles_are_replaced_in_the_text_on_request(author, text, result):
    replaced = hidden(doc("Brown quit.", comment("Hi.", author), text), in_text=True)
    assert replaced.texts()["c2"] == result.replace("X", pseudonym(SECRET, "user", author))


def test_mentions_and_tokens_move_with_a_replaced_handle():
    original = doc("[Brown]1 quit.", comment("[I]2 agree.", "Jane Q. Public"), "[Jane]2 Q. Public likes [him]1.")
    replaced = hidden(tokenised(original), in_text=True)
    assert chains(replaced) == [["Brown", "him"], ["I", JANE]]
    tokens = [replaced.texts()["c2"][a:b] for sentence in replaced.sentences["c2"] for a, b in sentence.tokens]
    assert tokens == [JANE, "likes", "him", "."]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(["Jane Q. Public", "@Jane", "bob7", "[it]1", "[bob7]2", ". ", " ", "\n\n", "-"])))
def test_tokens_still_cover_the_text_once(pieces):
    original = doc("Text.", comment("A.", "Jane Q. Public"), comment("B.", "bob7"), "".join(pieces))
    replaced = hidden(tokenised(original), in_text=True)
    text = replaced.texts()["c3"]
    tokens = [text[a:b] for sentence in replaced.sentences["c3"] for a, b in sentence.tokens]
    assert "".join(tokens) == "".join(text.split())


@pytest.mark.parametrize(("name", "shown"), [("Jane", JANE), ("Jane’s dog", f"{JANE}’s dog"), ("Jane Eyre",) * 2])
def test_a_first_name_in_an_entitys_name_is_the_commenters_unless_another_name_follows(name, shown):
    original = doc("Janet quit.", comment("[It]1 barks.", "Jane Q. Public"))
    named = replace(original, entities=(replace(original.entities[0], name=name),))
    assert hidden(named).entities[0].name == shown
