import os
import time

import pytest

from goldthread.backups.automatic import DAY, back_up_daily, daily_is_due
from goldthread.backups.tables import query
from goldthread.home import Home


def aged(path, days):
    path.parent.mkdir(exist_ok=True)
    path.touch()
    os.utime(path, (time.time() - days * DAY,) * 2)
    return path


@pytest.mark.parametrize(
    ("installed", "last_backup", "is_due"),
    [(0, None, False), (0.1, None, True), (9, 0.9, False), (9, 1.1, True), (9, -400, True)],
)
def test_one_is_due_each_day(tmp_path, installed, last_backup, is_due):
    home = Home(tmp_path)
    aged(home.secret_key_file, installed)
    if last_backup:
        aged(home.backups / "daily-2030-01-01T000000Z.zip", last_backup)
    assert daily_is_due(home) == is_due


def test_ours_go_after_two_weeks_unless_the_database_is_younger(home):
    old = ["daily-2020-01-01T000000Z.zip", "before-migration-2020-01-01T000000Z.zip", ".daily-2020-01-02T000000Z.zip.a"]
    expired = [aged(home.backups / name, 14.1) for name in old]
    kept = [aged(home.backups / "daily-2020-01-03T000000Z.zip", 13.9), aged(home.backups / "thesis.zip", 400)]
    back_up_daily(home)
    assert all(path.exists() for path in expired + kept)
    assert not daily_is_due(home)

    query("UPDATE django_migrations SET applied = now() - interval '15 days'")
    back_up_daily(home)
    assert [path.exists() for path in expired + kept] == [False, False, False, True, True]
