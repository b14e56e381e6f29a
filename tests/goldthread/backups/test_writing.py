import errno
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from coref.errors import GoldthreadError
from goldthread.backups import tables
from goldthread.backups.writing import back_up
from tests import stored
from tests.marked import doc


def rows(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.startswith("tables/")}


def test_only_its_owner_reads_it_and_it_lets_nobody_in(home, client):
    client.force_login(stored.person("alice"))
    back_up(path := home.path / "backup.zip")
    assert path.stat().st_mode & 0o777 == 0o600
    assert client.session.session_key.encode() not in b"".join(rows(path).values())


def test_it_is_one_moment_though_people_go_on_working(home, monkeypatch):
    def work():
        stored.layer(doc("[Ann]1 left.", "[She]1 did.", id="second"), "bob")
        connection.close()

    def copy_out_and_let_them_work(*arguments):
        monkeypatch.undo()
        tables.copy_out(*arguments)
        with ThreadPoolExecutor(1) as elsewhere:
            elsewhere.submit(work).result(timeout=60)

    stored.layer(doc("[Brown]1 quit.", "[He]1 left."), "alice")
    back_up(quiet := home.path / "quiet.zip")
    monkeypatch.setattr(tables, "copy_out", copy_out_and_let_them_work)
    back_up(busy := home.path / "busy.zip")
    assert rows(busy) == rows(quiet)
    assert stored.project().documents.count() == 2


def test_a_full_disk_leaves_the_earlier_backup_and_no_draft(home, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (path := home.path / "backup.zip").write_text("yesterday's")
    monkeypatch.setattr(tables, "copy_out", full)
    with pytest.raises(GoldthreadError, match="No space left on device"):
        back_up(path)
    assert [(each.name, each.read_text()) for each in home.path.iterdir()] == [("backup.zip", "yesterday's")]


@pytest.mark.parametrize(("name", "message"), [(".", "is not a file"), ("missing/backup.zip", "No such file")])
def test_a_path_that_cannot_be_a_file_is_refused(home, name, message):
    with pytest.raises(GoldthreadError, match=message):
        back_up(home.path / name)


def test_a_new_database_does_not_overwrite_a_backup(home, switch_to_empty_database):
    switch_to_empty_database()
    with pytest.raises(GoldthreadError, match="nothing to back up"):
        back_up(home.path / "backup.zip")
