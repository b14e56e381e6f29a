from tests import chromium


def test_markup_that_reaches_a_page_cannot_run_and_browser_tests_notice_it(server, browser):
    errors = []
    page = chromium.new_page(browser, server.url, errors)
    page.goto("/")
    with page.context.expect_event("weberror"):
        page.evaluate("""document.body.innerHTML = '<img src="data:," onerror="window.ran = true">'""")
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in errors[0]
    page.context.close()
