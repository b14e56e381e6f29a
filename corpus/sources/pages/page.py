"""What reading a page gives, and what a manager may say about how to read it."""

from dataclasses import asdict, dataclass
from typing import Literal

import soupsieve

from coref.errors import GoldthreadError
from coref.thread import Thread


@dataclass(frozen=True, slots=True)
class Endpoint:
    """A documented public API that holds the page's comments.

    | platform   | url                                                          | id        |
    | wordpress  | the REST root: https://x/wp-json/ or https://x/?rest_route=/ | the post  |
    | discourse  | the topic: https://x/t/slug/12                               | the topic |
    | hackernews | the item's page                                              | the item  |
    """

    platform: Literal["wordpress", "discourse", "hackernews"]
    url: str
    id: str


@dataclass(frozen=True, slots=True)
class Page:
    thread: Thread
    printed_count: int | None = None  # how many comments the page says that there are
    more_urls: tuple[str, ...] = ()  # other pages of this thread's comments
    endpoint: Endpoint | None = None


@dataclass(frozen=True, slots=True)
class Selectors:
    """CSS selectors for one site. `text`, `author` and `time` are looked for inside each comment."""

    article: str | None = None
    title: str | None = None
    comment: str | None = None
    text: str | None = None
    author: str | None = None
    time: str | None = None

    def __post_init__(self) -> None:
        for field, selector in asdict(self).items():
            try:
                if selector:
                    soupsieve.compile(selector)
            except (soupsieve.SelectorSyntaxError, NotImplementedError, ValueError, RecursionError) as error:
                cause = str(error).partition("\n")[0]
                raise GoldthreadError(f"The {field} selector {selector!r} is not valid CSS: {cause}.") from error
