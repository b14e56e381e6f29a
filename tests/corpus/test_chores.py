from contextlib import closing

from django.db import connection

from corpus import chores
from corpus.locks import CHORES_LOCK
from corpus.tasks import run_chores


def test_every_chore_runs_though_one_before_it_fails(db, monkeypatch, caplog):
    ran = []
    monkeypatch.setattr("corpus.uploads.delete_forgotten_uploads", lambda: ran.append(True))
    monkeypatch.setattr(chores, "CHORES", ["corpus.no_such_chore", *chores.CHORES])
    run_chores()
    assert ran == [True]
    assert caplog.messages == ["corpus.no_such_chore failed"]


def test_nothing_runs_while_another_worker_is_at_it(db, monkeypatch, caplog):
    monkeypatch.setattr(chores, "CHORES", ["corpus.no_such_chore"])
    with closing(connection.copy()) as other, other.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s, 0)", [CHORES_LOCK])
        run_chores()
    assert caplog.messages == []
