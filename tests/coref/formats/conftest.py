import pytest

from coref.alignment import transfer
from coref.formats import FORMATS, read_documents, write_documents
from coref.report import Report


@pytest.fixture
def report():
    return Report()


@pytest.fixture
def read(tmp_path, report):
    """`read("a.conll", text)` gives the documents. A dict as the text gives the files beside it too."""

    def read(name, text, **options):
        for each, content in (text if isinstance(text, dict) else {name: text}).items():
            (tmp_path / each).write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_documents(tmp_path / name, report, **options))

    return read


@pytest.fixture
def write(tmp_path, report):
    """`write("corefud", document, ...)` gives the output's path."""

    def write(format, *documents, **options):
        path = tmp_path / (format if FORMATS[format].folder else f"out{FORMATS[format].suffix}")
        write_documents(documents, path, format, report, **options)
        return path

    return write


@pytest.fixture
def through(write, report):
    """The document after it has been written, read and put on its own thread again."""

    def through(format, document):
        [back] = read_documents(write(format, document), report)
        return transfer(back, document.thread, report)

    return through
