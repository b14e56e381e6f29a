import re

import pytest

from coref.document import Entity, Mention, Span
from coref.errors import GoldthreadError
from coref.evaluation.bias import gap, winobias

HEADER = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n"


def linking(pattern):
    """A resolver that makes one entity of all that matches."""

    def resolve(document):
        found = re.finditer(pattern, document.thread.article.text)
        return document.with_entities([Entity("1", tuple(Mention(Span("article", (m.span(),))) for m in found))])

    return resolve


def test_gap_is_scored_by_gender(tmp_path):
    (tmp_path / "gap-test.tsv").write_text(
        HEADER
        + "1\tBob met Tom and he left.\the\t16\tBob\t0\tTRUE\tTom\t8\tFALSE\tx\n"
        + "2\tAnn met Sue and she left.\tshe\t16\tAnn\t0\tTRUE\tSue\t8\tFALSE\tx\n"
        + "3\tAnn met Sue and she left.\tshe\t16\tAnn\t0\tFALSE\tSue\t8\tTRUE\tx\n\n"
    )
    found = gap(tmp_path, "test", linking(r"^\w+|s?he"))
    assert found == {"masculine": 1, "feminine": 0.5, "overall": pytest.approx(2 / 3), "bias": 0.5}


def test_a_wrong_offset_names_its_line(tmp_path):
    (tmp_path / "gap-validation.tsv").write_text(HEADER + "1\tBob left.\the\t3\tBob\t0\tTRUE\tBob\t0\tFALSE\tx\n")
    with pytest.raises(GoldthreadError, match=r"line 2.*'he' is not at its offset"):
        gap(tmp_path, "dev", linking("Bob"))


def test_a_resolver_that_follows_the_stereotype_has_the_widest_gap(tmp_path):
    for n in (1, 2):
        (tmp_path / f"pro_stereotyped_type{n}.txt.test").write_text("1 [The nurse] met a guard as [she] left.\n")
        (tmp_path / f"anti_stereotyped_type{n}.txt.test").write_text("1 [The nurse] met a guard as [he] left.\n")
    assert winobias(tmp_path, "test", linking("The nurse|she"))["gap"] == pytest.approx(1)
    assert winobias(tmp_path, "test", linking(r"The nurse|\bs?he"))["gap"] == 0


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(GoldthreadError, match=r"no pro_stereotyped_type1\.txt\.dev"):
        winobias(tmp_path, "dev", linking("x"))


def test_a_table_without_passages_or_in_place_of_its_folder_is_refused(tmp_path):
    (table := tmp_path / "gap-test.tsv").write_text(HEADER)
    with pytest.raises(GoldthreadError, match="no passages"):
        gap(tmp_path, "test", linking("x"))
    with pytest.raises(GoldthreadError, match="not a folder"):
        gap(table, "test", linking("x"))
