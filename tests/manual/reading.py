"""The manual's pages, and the commands and links in them."""

import re
import shlex
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_LINKS = ("link_open", "image")
_PROGRAM = re.compile(r"(?:^|(?<=[\s=]))(?:goldthread (?=[a-z-])|(?:\S*/)?scripts/run\b)")


@dataclass(frozen=True)
class Command:
    page: str
    line: str
    arguments: tuple[str, ...]

    def __str__(self):
        return f"{self.page}: {self.line}"


@cache
def _tokens(page):
    """Blocks, each followed by what it holds."""
    blocks = MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))
    return [token for block in blocks for token in [block, *(block.children or [])]]


def commands(*kinds):
    """Each use of `goldthread` or `scripts/run` in Markdown's tokens of these kinds, in reading order."""
    for page in PAGES:
        for token in _tokens(page):
            for line in token.content.splitlines() if token.type in kinds else []:
                if found := _PROGRAM.search(line):
                    yield Command(page.name, line.partition(" #")[0].strip(), _arguments(line, found))


def _arguments(line, program):
    """As the shell passes them, and with the `serve` that `scripts/run` supplies."""
    words = shlex.split(re.split(r" [>|]|' <", line[program.end() :])[0], comments=True)
    serves = program[0].endswith("scripts/run") and (not words or words[0].startswith("-"))
    return ("serve", *words) if serves else tuple(words)


def links(page):
    return [token.attrs.get("href") or token.attrs["src"] for token in _tokens(page) if token.type in _LINKS]


def anchors(page):
    """As GitHub makes them from headings."""
    tokens = _tokens(page)
    headings = [tokens[n + 1].content for n, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}
