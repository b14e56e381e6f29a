"""A live part of a page changes under the reader's hands without taking anything from them."""

from playwright.sync_api import expect

PAGE = """<!doctype html><div id="report" {live}>
  {progress}
  <table><tbody>{rows}</tbody></table>
</div><script type="module" src="/static/js/page.js"></script>"""
ROW = '<tr><td><a href="#{0}">{0}</a></td></tr>\n'


def test_a_link_keeps_the_focus_while_rows_arrive_and_the_progress_goes(new_page):
    copies = [PAGE.format(live="data-live", progress='<label class="job">1 to go</label>', rows=ROW.format("one"))]
    page = new_page()
    page.route("**/live", lambda route: route.fulfill(body=copies[-1], content_type="text/html"))
    page.goto("/live")
    page.get_by_text("one").focus()
    copies.append(PAGE.format(live="", progress="", rows=ROW.format("one") + ROW.format("two")))
    expect(page.locator("#report:not([data-live])")).to_have_text("one two", use_inner_text=True, timeout=30_000)
    expect(page.get_by_text("one")).to_be_focused()
