"""Reading the zips that pages and the API answer with."""

from io import BytesIO
from zipfile import ZipFile


def unzipped(content):
    """Each file's text, by its path. `content` is bytes or a response."""
    if not isinstance(content, bytes):
        assert content.status_code == 200, content.content
        content = b"".join(content.streaming_content)
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}
