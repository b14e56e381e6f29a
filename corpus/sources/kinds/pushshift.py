"""Pushshift's dumps of Reddit: submissions and comments, one a record, usually in separate files."""

from collections.abc import Iterator, Sequence
from typing import Any

from coref.json_fields import Fields
from corpus.sources.dumps import read_dumps
from corpus.sources.files import SourceFile
from corpus.sources.grouping import Grouping
from corpus.sources.kinds.reddit import bare_id, read_comment, read_submission
from corpus.sources.options import Options
from corpus.sources.results import Result


def read(files: Sequence[SourceFile], options: Options) -> Iterator[Result]:
    return read_dumps(files, _add)


def _add(grouping: Grouping, record: dict[str, Any], file: int) -> None:
    fields = Fields(record)
    if "title" in record and "link_id" not in record:
        grouping.add_article(read_submission(fields), file)
    else:
        grouping.add_comment(bare_id(fields.required_name("link_id")), read_comment(fields), file)
