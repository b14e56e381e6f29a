from coref.formats import write_documents
from coref.report import Report
from tests.marked import comment, doc
from tests.zips import unzipped

THREAD = doc("[Brown]1 quit.", comment("[He]1 smuggled zucchini.", "Zebedee"), comment("So [he]1 did.", "Al"))


def download(page, target):
    with page.expect_download() as started:
        target.click()
    return "".join(unzipped(started.value.path().read_bytes()).values())


def test_a_manager_exports_releases_and_erases(server, sign_in, tmp_path):
    write_documents([THREAD], tmp_path / "gold.jsonl", "goldthread", Report())
    server.run("import", tmp_path / "gold.jsonl", "--project", "releasing", "--as", "gold", "--resolver", "rules")
    server.run("shell", "-c", "from tests import stored; stored.person('publisher', 'manager', slug='releasing')")
    page = sign_in("publisher")

    page.goto("/projects/releasing/export/")
    exported = download(page, page.get_by_role("button", name="Download zip"))
    assert ("zucchini" in exported, "Zebedee" in exported) == (True, False)

    page.get_by_role("link", name="Releases").click()
    page.get_by_label("Name", exact=True).fill("v1")
    page.get_by_role("button", name="Freeze and build").click()
    assert "zucchini" in download(page, page.get_by_role("link", name="Download"))

    page.goto("/projects/releasing/documents/")
    page.get_by_role("link", name="thread", exact=True).click()
    page.get_by_role("link", name="Erase").first.click()
    page.get_by_role("button", name="Erase for good").click()
    page.get_by_text("The comment is erased.").wait_for()

    page.goto("/projects/releasing/export/releases/")
    revision = download(page, page.get_by_role("row", name="v1+r2").get_by_role("link", name="Download"))
    assert ("zucchini" in revision, "did" in revision) == (False, True)
