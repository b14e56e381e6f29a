"""Items of the official Hacker News API. Each stands alone, and a comment names only its parent."""

from collections.abc import Iterator, Sequence
from typing import Any

from coref.json_fields import Fields
from corpus.sources.dumps import read_dumps
from corpus.sources.files import SourceFile
from corpus.sources.grouping import Grouping
from corpus.sources.kinds.hacker_news import read_comment, read_story
from corpus.sources.options import Options
from corpus.sources.results import Result


def read(files: Sequence[SourceFile], options: Options) -> Iterator[Result]:
    return read_dumps(files, _add, trace_threads=True)


def _add(grouping: Grouping, record: dict[str, Any], file: int) -> None:
    item = Fields(record)
    kind = item.required_name("type")
    if kind == "comment":
        grouping.add_comment("", read_comment(item, item.required_name("parent")), file)
    elif kind != "pollopt":
        grouping.add_article(read_story(item), file)
