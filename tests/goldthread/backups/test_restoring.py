import json
import zipfile
from contextlib import closing
from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection
from django.utils import timezone

from annotator.deletion.documents import delete_documents, restore_document
from annotator.deletion.projects import delete_project, restore_project
from annotator.deletion.purging import purge
from annotator.erasure.erasing import erase_comment
from coref.errors import GoldthreadError
from corpus.documents import load_thread
from corpus.members import invite
from corpus.models import ApiToken, Document, Invitation, Project, UploadChunk
from goldthread.backups import tables
from goldthread.backups.tables import query
from goldthread.backups.writing import back_up
from goldthread.services import migrating
from tests import stored
from tests.marked import comment, doc

THREAD = doc("[Émile 🧵]1 quit.\n\n\\N\ta \\. \\", comment("[He]1 owes me eleven pounds.", "Ann"), "[He]1 left.")


def contents():
    """Every row of every table, as PostgreSQL itself lists them."""
    names = set(connection.introspection.table_names()) - {"django_migrations", "django_session"}
    return {name: query(f"SELECT t::text FROM {name} t ORDER BY 1") for name in names}


def slugs():
    return sorted(Project.objects.values_list("slug", flat=True))


@pytest.fixture
def backup(home):
    stored.layer(THREAD, "alice")
    UploadChunk.objects.create(batch=stored.project().batches.create(), name="all", content=bytes(range(256)))
    stored.project("gone").delete()
    back_up(path := home.path / "backup.zip")
    return path


def test_an_empty_database_gets_every_row_the_key_and_the_next_ids(
    home, backup, switch_to_empty_database, restore_from
):
    before, next_id = contents(), stored.project("next").pk
    switch_to_empty_database()
    assert restore_from(backup).replaced is None
    assert contents() == before
    assert stored.project("next").pk == next_id
    assert (home.secret_key(), home.secret_key_file.stat().st_mode & 0o777) == (settings.SECRET_KEY, 0o600)


def test_projects_are_replaced_only_on_request_and_then_saved_first(backup, restore_from):
    later = stored.project("later")
    with pytest.raises(GoldthreadError, match=r"already has 2 projects.*--replace"):
        restore_from(backup)
    assert slugs() == ["later", "news"]

    replaced = restore_from(backup, replace=True).replaced
    assert slugs() == ["news"]
    assert stored.project("another").pk > later.pk
    assert b"later" in zipfile.ZipFile(replaced).read("tables/corpus_project.tsv")


def test_a_comment_erased_since_the_backup_does_not_come_back(backup, restore_from):
    erase_comment(Document.objects.get(), "c1")
    assert restore_from(backup, replace=True).erased_again == 1
    assert [each.text for each in load_thread(Document.objects.get()).comments] == ["He left."]
    assert "eleven" not in str(contents())


def test_an_erasure_is_repeated_though_its_project_has_had_to_take_another_slug(backup, restore_from):
    delete_project(project := stored.project())
    stored.project()
    restore_project(project)
    erase_comment(project.documents.get(), "c1")
    assert (project.slug, restore_from(backup, replace=True).erased_again) == ("news-2", 1)
    assert "eleven" not in str(contents())


def test_a_token_or_link_revoked_since_the_backup_stays_so(home, switch_to_empty_database, restore_from):
    for name in ("kept", "leaked"):
        ApiToken.issue(stored.person("alice"), name)
    invitation, _ = invite(stored.project(), "", ["manager"])
    back_up(path := home.path / "backup.zip")
    ApiToken.objects.get(name="leaked").delete()
    invitation.delete()

    restore_from(path, replace=True)
    assert ([token.name for token in ApiToken.objects.all()], Invitation.objects.count()) == (["kept"], 0)
    switch_to_empty_database()
    restore_from(path)
    assert (ApiToken.objects.count(), Invitation.objects.count()) == (2, 1)


def test_what_has_been_purged_can_be_had_from_an_older_backup(home, restore_from, monkeypatch):
    project, document = stored.project(), stored.layer(THREAD, "alice").document
    delete_documents(project, [document])
    delete_project(project)
    back_up(path := home.path / "backup.zip")
    later = timezone.now() + timedelta(days=35)
    monkeypatch.setattr(timezone, "now", lambda: later)
    purge()
    assert not Document.objects.exists()

    restore_from(path)
    purge()
    restore_project(project)
    restore_document(Document.objects.get())
    assert project.documents.get().layers.count() == 1


def test_a_backup_of_an_older_release_is_migrated(backup, switch_to_empty_database, restore_from, use_next_release):
    switch_to_empty_database()
    use_next_release()
    restore_from(backup)
    assert query("SELECT motto FROM corpus_project") == [("NEWS",)]
    assert migrating.is_current()


def test_an_upgrade_is_undone_with_the_backup_made_before_it(home, backup, restore_from, use_next_release):
    before = contents()
    use_next_release()
    migrating.migrate(home)
    back_up(newer := home.path / "newer.zip")

    use_next_release(False)
    with pytest.raises(GoldthreadError, match="A newer Goldthread has updated this database"):
        migrating.migrate(home)
    with pytest.raises(GoldthreadError, match="made by a newer Goldthread"):
        restore_from(newer, replace=True)
    [saved] = home.backups.glob("before-migration-*")
    restore_from(saved, replace=True)
    assert contents() == before


def test_a_failure_part_of_the_way_changes_nothing(backup, restore_from, monkeypatch):
    stored.project("later")
    before = contents()
    monkeypatch.setattr(tables, "copy_in", lambda *_: query("SELECT 1 / 0"))
    with pytest.raises(GoldthreadError, match="Could not restore the backup: division by zero"):
        restore_from(backup, replace=True)
    assert contents() == before


def test_a_database_that_another_process_uses_is_left_alone(backup, restore_from):
    with closing(connection.copy()) as other:
        other.connect()
        with pytest.raises(GoldthreadError, match="Another Goldthread process is using the database"):
            restore_from(backup, replace=True)


def test_another_programs_database_is_left_alone(home, backup, restore_from):
    query("UPDATE django_migrations SET app = 'shop' WHERE app = 'corpus'")
    for attempt in (lambda: restore_from(backup, replace=True), lambda: migrating.migrate(home)):
        with pytest.raises(GoldthreadError, match="another program's database"):
            attempt()


def test_a_file_that_is_no_whole_backup_is_refused(home, backup, restore_from):
    def zipped(name, text):
        with zipfile.ZipFile(home.path / "other.zip", "w") as archive:
            archive.writestr(name, text)
        return (home.path / "other.zip").read_bytes()

    whole, before = backup.read_bytes(), contents()
    inside = zipfile.ZipFile(backup).getinfo("tables/corpus_post.tsv").header_offset + 100
    for content, message in [
        (b"", "not a Goldthread backup"),
        (b"PGDMP\x01\x0e", "not a Goldthread backup"),
        (zipped("train.conll", "#begin document"), "not a Goldthread backup"),
        (whole[: len(whole) // 2], "damaged or cut short"),
        (whole[:-1], "damaged or cut short"),
        (whole[:inside] + bytes([whole[inside] ^ 1]) + whole[inside + 1 :], "damaged or cut short"),
        (zipped("goldthread-backup.json", "[]"), "damaged or cut short"),
        (zipped("goldthread-backup.json", json.dumps({"format": 2, "release": "9.0"})), r"newer Goldthread \(9.0\)"),
    ]:
        backup.write_bytes(content)
        with pytest.raises(GoldthreadError, match=message):
            restore_from(backup, replace=True)
    assert contents() == before
