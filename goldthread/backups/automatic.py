"""The backups that an installation makes by itself, in its data folder: daily, and before a migration or a restore.

`serve` imports this, and must not load Django's models. `python -m goldthread.backups.automatic` makes the daily one.
"""

import os
import sys
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from coref.errors import GoldthreadError
from goldthread.home import Home

HOUR = 60 * 60
DAY = 24 * HOUR
KEPT_DAYS = 14  # which is also how long an erased comment outlives its erasure
# With a leading dot, a draft that a killed process left. Files that users put in the folder are theirs.
_OURS = ("daily-2*Z.zip*", "before-migration-2*Z.zip*", "before-restore-2*Z.zip*")


def back_up(home: Home, occasion: str) -> Path:
    from goldthread.backups import writing

    home.backups.mkdir(mode=0o700, exist_ok=True)
    while (path := home.backups / f"{occasion}-{datetime.now(UTC):%Y-%m-%dT%H%M%S}Z.zip").exists():
        time.sleep(0.1)
    writing.back_up(path)
    return path


def daily_is_due(home: Home) -> bool:
    """The first is due when the installation is an hour old."""
    made = [path.stat().st_mtime for path in home.backups.glob("daily-2*Z.zip")]
    if not made:
        return time.time() - home.secret_key_file.stat().st_mtime > HOUR
    return all(abs(time.time() - moment) > DAY for moment in made)  # `abs`, for a clock that was once wrong


def back_up_daily(home: Home) -> None:
    """Old backups go only once there is a new one."""
    from django.db.migrations.recorder import MigrationRecorder

    back_up(home, "daily")
    expiry = time.time() - KEPT_DAYS * DAY
    # A young database may be standing in for one that was lost, whose backups are then all that is left.
    if MigrationRecorder.Migration.objects.filter(applied__lt=datetime.fromtimestamp(expiry, UTC)).exists():
        for path in (path for ours in _OURS for dot in ("", ".") for path in home.backups.glob(dot + ours)):
            with suppress(FileNotFoundError):
                if path.stat().st_mtime < expiry:
                    path.unlink()


if __name__ == "__main__":
    from goldthread.services import connected

    os.nice(10)
    try:
        with connected(migrate=False) as installation:
            back_up_daily(installation.home)
    except (GoldthreadError, OSError) as error:
        sys.exit(f"The daily backup failed, and will be tried again in an hour. {error}")
