"""Use the editor as an annotator does, and read back what the database holds."""

from collections import defaultdict

from playwright.sync_api import expect

from annotator.records import parse_span

expect.set_options(timeout=30_000)

RANGE = """([words, nth]) => {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const places = [];
    let text = "";
    for (let node; (node = walker.nextNode()); text += node.data) {
        for (let at = 0; at < node.length; at++) places.push([node, at]);
    }
    let start = -1;
    while (nth-- >= 0) start = text.indexOf(words, start + 1);
    const range = new Range();
    const [node, at] = places[start + words.length - 1];
    range.setStart(...places[start]);
    range.setEnd(node, at + 1);
    return range;
}"""
BOXES = """(range) => {
    range.startContainer.parentElement.scrollIntoView({block: "nearest"});
    return [...range.getClientRects()].map((box) => box.toJSON());
}"""


class Editor:
    def __init__(self, page, url, user=None):
        self.page, self.user = page, user
        page.goto(url)
        self.url = page.url
        self.wait_until_ready()

    def wait_until_ready(self):
        expect(self.page.locator("body[data-ready]")).to_be_attached()

    def reload(self):
        self.page.reload()
        self.wait_until_ready()

    def another_tab(self):
        return Editor(self.page.context.new_page(), self.url, self.user)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self

    def select(self, words, nth=0):
        """By the DOM's Selection API."""
        self._range(words, nth).evaluate(
            "(range) => (getSelection().removeAllRanges(), getSelection().addRange(range))"
        )
        return self

    def boxes(self, words, nth=0):
        return self._range(words, nth).evaluate(BOXES)

    def click(self, words, nth=0, **options):
        box = self.boxes(words, nth)[0]
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, **options)
        return self

    def drag(self, words, nth=0):
        first, *_, last = self.boxes(words, nth) * 2
        self.page.mouse.move(first["left"] + 1, first["y"] + first["height"] / 2)
        self.page.mouse.down()
        self.page.mouse.move(last["right"] - 1, last["y"] + last["height"] / 2, steps=2)
        self.page.mouse.up()
        return self

    def button(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        return self

    def expect_state(self, state):
        expect(self.page.locator("#save-state")).to_have_attribute("data-state", state)

    def saved_records(self):
        self.expect_state("saved")
        records = self.page.request.get(self.url.replace("/layers/", "/api/layers/")).json()["records"]
        return {kind: dict(pairs) for kind, pairs in records.items()}

    def saved_chains(self):
        """Each entity in the database as its mentions' words, cut from the text by code points, in reading order."""
        texts = dict(self.page.evaluate("goldthread.page.posts.map(({id, text}) => [id, text])"))
        mentions = [(parse_span(key), value["entity"]) for key, value in self.saved_records()["mention"].items()]
        chains = defaultdict(list)
        for span, entity in sorted(mentions, key=lambda each: (list(texts).index(each[0].post), each[0].ranges)):
            chains[entity].append(span.words(texts[span.post]))
        return list(chains.values())

    def _range(self, words, nth):
        return self.page.evaluate_handle(RANGE, [words, nth])
