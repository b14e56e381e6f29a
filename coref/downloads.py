"""What PyPI does not carry comes from conda-forge, once, into a cache that all installations share."""

import asyncio
import fcntl
import os
import shutil
import sys
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import platformdirs

from coref.errors import GoldthreadError

_ENGLISH_MODEL = "spacy-model-en_core_web_sm 3.8.*"


def cache_folder() -> Path:
    """Root's is outside its home, because PostgreSQL runs under another account, which cannot enter there."""
    if os.geteuid() == 0:
        return platformdirs.site_cache_path("goldthread")
    return platformdirs.user_cache_path("goldthread")


def english_model() -> Path:
    """The folder of spaCy's small English pipeline, for `spacy.load`."""
    folder = _cached("en_core_web_sm-3.8", "spaCy's English model", _unpack_english_model)
    return next(folder.glob("site-packages/en_core_web_sm/en_core_web_sm-*"))


def programs(package: str, version: str) -> Path:
    """The folder of a conda-forge package's programs, installed with the libraries that they need."""

    async def install(folder: Path) -> None:
        import rattler

        records = await rattler.solve(
            ["conda-forge"],
            [f"{package} {version}.*"],
            gateway=rattler.Gateway(cache_dir=cache_folder() / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, folder, cache_dir=cache_folder() / "packages", show_progress=False)

    return _cached(f"{package}-{version}", f"{package} {version}", install) / "bin"


async def _unpack_english_model(folder: Path) -> None:
    import rattler
    from rattler.package_streaming import download_and_extract

    # Not installed as a package, which would bring a second Python and a second spaCy.
    gateway = rattler.Gateway(cache_dir=cache_folder() / "index")
    [records] = await gateway.query(["conda-forge"], ["noarch"], [_ENGLISH_MODEL], recursive=False)
    newest = max(records)
    await download_and_extract(rattler.Client.default_client(), newest.url, folder, expected_sha=newest.sha256)


def _cached(name: str, description: str, download: Callable[[Path], Coroutine[None, None, None]]) -> Path:
    """A folder counts only once it is marked complete. It cannot be renamed into place: programs hold their path."""
    folder = cache_folder() / name
    complete = folder / ".complete"
    if complete.exists():
        return folder
    umask = os.umask(0o022)  # PostgreSQL's account must be able to run what root downloads.
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        with (cache_folder() / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not complete.exists():
                print(f"Downloading {description} from conda-forge (once only)…", file=sys.stderr, flush=True)
                shutil.rmtree(folder, ignore_errors=True)
                with ThreadPoolExecutor(1) as thread:  # the caller's, as in a notebook, may be running a loop already
                    thread.submit(asyncio.run, download(folder)).result()
                complete.touch()
    except Exception as error:  # rattler's errors share no base class.
        cause = " ".join(str(error).split())
        raise GoldthreadError(
            f"Could not download {description} from conda-forge into {cache_folder()} ({cause}). "
            "Check the network connection and try again."
        ) from error
    finally:
        os.umask(umask)
    return folder
