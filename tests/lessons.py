"""Threads with a link that `rules` never makes, so that learning it shows: "the animal" is the article's."""

from tests.marked import comment, doc

NAMES = ("Zorbina", "Quillon", "Vexley", "Marnock", "Tibbald", "Oswina", "Prewitt", "Yarrow")
ANIMALS = ("goose", "horse", "dog", "cat", "cow", "goat", "pig", "sheep")


def lesson(n):
    name, animal = NAMES[n], ANIMALS[n]
    return doc(
        f"[A {animal}]1 blocked the road. [The animal]1 ate an apple. [Mrs {name}]2 called the police. [She]2 waited.",
        comment(f"[I]3 saw [the animal]1. [I]3 met [Mrs {name}]2.", "snowy_owl"),
        comment(f"[The animal]1 likes the park. [Mrs {name}]2 does not.", "Ann"),
        comment("[I]3 fed [the animal]1.", "snowy_owl", parent="c2"),
        id=f"lesson-{n}",
    )


def lessons(count):
    return [lesson(n) for n in range(count)]
