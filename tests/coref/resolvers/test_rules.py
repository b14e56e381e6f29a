from dataclasses import replace

import pytest

from coref.document import Sentence
from coref.resolvers import resolve
from coref.schemes import SCHEMES
from tests.marked import chains, comment, doc, partition

ONTONOTES = SCHEMES["ontonotes"]


def assert_found(marked):
    """The resolver suggests exactly what is marked."""
    found = resolve(marked, ONTONOTES, "rules").without_singletons()
    assert chains(found) == chains(marked)
    assert partition(found) == partition(marked)


def with_quote(document, post_id, quoted):
    def quoting(post):
        start = post.text.index(quoted)
        return replace(post, quotes=((start, start + len(quoted)),))

    posts = tuple(quoting(post) if post.id == post_id else post for post in document.thread.posts)
    return replace(document, thread=replace(document.thread, posts=posts))


@pytest.mark.parametrize(
    "text",
    [
        "[Gordon Brown]1 resigned. [Brown]1 gave no reason.",
        "[The World Health Organization]1 met in May. [The WHO]1 said little.",
        "[The United States]1 agreed. Canada thanked [America]1.",
        "[Ann Lee]1 met [Bob Hill]2. [She]1 thanked [him]2.",
        "[Ann and Bob]1 left early. [They]1 were tired.",
        "[Ann Lee's]1 boat sank, and [she]1 swam.",
        "[The mayor of Harbury]1 resigned. [She]1 gave no reason.",
        "[Ann Lee, the mayor]1, resigned. [She]1 gave no reason.",
        "Workers opened [a new bridge]1 today. [The bridge]1 cost millions.",
        "[Chicago]1 lost money. [The city]1 blamed the weather.",
        "[Facebook]1 crashed, and [Facebook]1 users complained.",
        "[Ann Lee]1 sold [[her]1 boat]2. A farmer bought [[Lee's]1 boat]2.",
    ],
)
def test_names_nouns_and_pronouns_are_linked_with_their_whole_phrases(text):
    assert_found(doc(text))


@pytest.mark.parametrize(
    "text",
    [
        "The bridge fell. It is raining.",
        "The bridge fell. It seems that nobody cared.",
        "The bridge fell. It is hard to say why.",
        "Cyclists pay nothing. Cyclists are everywhere.",
        "The old bridge fell. The new bridge stood.",
        "Ann Lee is a pilot.",
        "Ann Lee saw her.",
        "Mary Clinton met Bill Clinton.",
        "The Bank of England met. England waited.",
    ],
)
def test_what_does_not_corefer_is_left_alone(text):
    assert_found(doc(text))


def test_one_authors_i_is_one_entity_and_the_quoted_i_is_not_the_quoter():
    assert_found(
        doc(
            "Taxes rose.",
            comment("[I]1 pay too much already.", "Ann"),
            comment("[I]1 will move away.", "Ann"),
            comment("[I]1 mean that.", "Ann"),
            comment('"I pay too much already" is nonsense. [I]2 pay more and [I]2 stay.', "Bob"),
        )
    )


def test_a_block_quoted_from_the_parent_is_not_annotated_twice():
    ann, bob = comment("[I]1 agree, [I]1 do.", "Ann"), comment("I agree\n\n[I]2 doubt that, [I]2 do.", "Bob", "c1")
    assert_found(with_quote(doc("Taxes rose.", ann, bob), "c2", "I agree"))


def test_a_block_quoted_from_elsewhere_has_its_own_speaker():
    text = "[I]1 came and [I]1 saw.\n\n[I]2 read that when [I]2 was ten."
    assert_found(with_quote(doc("Taxes rose.", comment(text, "Ann")), "c1", "I came and I saw."))


def test_reported_speech_belongs_to_its_sayer():
    assert_found(doc('[I]2 met the council. "[I]1 will resign," [Ann Lee]1 said. [I]2 was surprised.'))


def test_anonymous_commenters_are_different_people():
    assert_found(doc("Taxes rose.", comment("I agree.", "Anonymous"), comment("I object.", "Anonymous")))


def test_you_is_the_author_of_the_parent_not_of_the_comment_above():
    assert_found(
        doc(
            "Taxes rose.",
            comment("[I]1 object.", "Ann"),
            comment("I agree.", "Bob", "c1"),
            comment("Did [you]1 vote?", "Cy", "c1"),
        )
    )


def test_generic_you_is_left_alone():
    assert_found(doc("Taxes rose.", comment("I object.", "Ann"), comment("If you work, you pay.", "Bob", "c1")))


def test_a_handle_says_who_is_addressed_where_a_site_has_no_replies():
    assert_found(
        doc(
            "Taxes rose.",
            comment("[I]1 object.", "ann_lee"),
            comment("I agree.", "Bob"),
            comment("[@ann_lee]1 did [you]1 vote?", "Cy"),
        )
    )


def test_op_is_the_articles_author():
    assert_found(doc("[I]1 sold a boat.", comment("[OP]1 was robbed.", "Bob"), author="Ann"))


def test_an_author_without_letters_is_nobodys_handle():
    assert_found(doc("Taxes rose.", comment("I object.", "🦢"), comment("Dogs bark at cats.", "Bob")))


def test_a_misspelt_or_lower_case_name_is_still_the_articles():
    assert_found(
        doc("[Tobias Quillfeather]1 sued [Facebook]2.", "[Quilfeather]1 is right.", "Nobody trusts [facebook]2.")
    )


def test_a_misspelt_first_name_or_unfamiliar_surname_is_the_articles():
    assert_found(doc("[Gordon Brown]1 resigned on Monday.", "Nobody liked [Gorden]1.", "[Gorden]1 is useless."))
    assert_found(doc("[Odile Prakenham]1 opened the bridge. [She]1 thanked everyone.", "[Prakenhem]1 is useless."))


def test_a_pronoun_looks_to_the_parent_and_then_the_article():
    assert_found(
        doc(
            "[Gordon Brown]1 resigned. [He]1 gave no reason.",
            comment("[David Hill]2 would do better.", "Ann"),
            comment("[He]2 would not.", "Bob", "c1"),
            comment("[He]1 stayed too long.", "Cy"),
        )
    )


def test_sentences_speakers_decide_i_and_you_in_a_flat_file():
    marked = doc("[I]1 left . [You]1 left . [I]2 stayed . [You]2 stayed .")
    words = iter(
        [
            (0, 1),
            (2, 6),
            (7, 8),
            (9, 12),
            (13, 17),
            (18, 19),
            (20, 21),
            (22, 28),
            (29, 30),
            (31, 34),
            (35, 41),
            (42, 43),
        ]
    )
    sentences = [Sentence([next(words) for _ in range(3)], speaker) for speaker in ("Ann", "Bob", "Bob", "Ann")]
    assert_found(replace(marked, sentences={"article": sentences}))


def test_an_emoji_before_a_name_is_no_part_of_it():
    assert_found(doc("😀 [Ann]1 said [she]1 left."))
