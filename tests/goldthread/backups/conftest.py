import sys
from itertools import count

import pytest
from django.db import connection

from goldthread.backups import backup_file
from goldthread.backups.restoring import restore
from goldthread.backups.tables import query
from goldthread.home import Home
from goldthread.services import migrating

NEXT_MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("corpus", "0001_initial")]
    operations = [
        migrations.RunSQL("ALTER TABLE corpus_project ADD motto text; UPDATE corpus_project SET motto = upper(slug)"),
        migrations.RunSQL("CREATE TABLE goldthread_note (project_id bigint REFERENCES corpus_project)"),
    ]
"""
_numbers = count()


def _switch_to(name):
    connection.close()
    connection.settings_dict["NAME"] = name


def _switch_to_new(template):
    name = f"backups_{next(_numbers)}"
    _switch_to("postgres")
    query(f"CREATE DATABASE {name} TEMPLATE {template}")
    _switch_to(name)
    return name


@pytest.fixture(scope="session")
def migrated_database(django_db_setup, django_db_blocker):
    shared = connection.settings_dict["NAME"]
    with django_db_blocker.unblock():
        name = _switch_to_new("template0")
        migrating.run_migrate()
        _switch_to(shared)
    return name


@pytest.fixture
def home(migrated_database, django_db_blocker, tmp_path):
    """A data folder, with Django on a migrated database that is this test's alone."""
    shared = connection.settings_dict["NAME"]
    with django_db_blocker.unblock():
        _switch_to_new(migrated_database)
        yield Home(tmp_path)
        _switch_to(shared)


@pytest.fixture
def switch_to_empty_database(home):
    return lambda: _switch_to_new("template0")


@pytest.fixture
def restore_from(home):
    def run(path, replace=False):
        with backup_file.opened(path) as backup:
            return restore(backup, home, replace=replace)

    return run


@pytest.fixture
def use_next_release(settings, tmp_path, monkeypatch):
    """The next release has one more migration. `use_next_release(False)` goes back."""
    (tmp_path / "next_release").mkdir()
    (tmp_path / "next_release/__init__.py").touch()
    (tmp_path / "next_release/0001_motto.py").write_text(NEXT_MIGRATION)
    monkeypatch.syspath_prepend(tmp_path)
    yield lambda on=True: setattr(settings, "MIGRATION_MODULES", {"goldthread": "next_release"} if on else {})
    sys.modules.pop("next_release", None)
