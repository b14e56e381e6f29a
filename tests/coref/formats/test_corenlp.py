from tests.marked import chains


def test_chains_and_heads_are_read(read):
    tokens = "".join(f"<token><word>{word}</word></token>" for word in ("The", "mayor", "-LRB-", "he"))
    mentions = "".join(
        f"<mention><sentence>1</sentence><start>{start}</start><end>{end}</end><head>{end - 1}</head></mention>"
        for start, end in ((1, 3), (4, 5))
    )
    [document] = read(
        "a.xml",
        f"<root><document><sentences><sentence><tokens>{tokens}</tokens></sentence></sentences>"
        f"<coreference><coreference>{mentions}</coreference></coreference></document></root>",
    )
    assert document.thread.article.text == "The mayor ( he"
    assert chains(document) == [["The mayor", "he"]]
    assert document.entities[0].mentions[0].head == (4, 9)
