import pytest

from coref import downloads
from coref.errors import GoldthreadError


def test_an_interrupted_download_is_explained_and_then_made_again_once(tmp_path, monkeypatch):
    attempts = []

    async def unpack(folder):
        model = folder / "site-packages/en_core_web_sm/en_core_web_sm-3.8.0"
        model.mkdir(parents=True)
        attempts.append(model)
        if len(attempts) == 1:
            raise ConnectionError("connection\nreset")

    monkeypatch.setattr(downloads, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(downloads, "_unpack_english_model", unpack)
    with pytest.raises(GoldthreadError, match=r"Could not download spaCy's English model .*connection reset"):
        downloads.english_model()
    assert downloads.english_model() == downloads.english_model() == attempts[1]
    assert len(attempts) == 2
