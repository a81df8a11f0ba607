from ikkan.discovery.copied_prose import Passages, copies
from ikkan.text.words import Tokeniser

TEXT = "the server keeps each request in its log for thirty days and then deletes it"


def found(*pages):
    passages = [Passages.of(texts, Tokeniser("bigrams")) for texts in pages]
    every = copies(passages, run=3, ratio=0.6, least_words=5)
    return {pair: round(copy.share, 2) for copy in every for pair in copy.pairs()}


def test_equal_and_near_copies_are_found_within_a_page_and_across_pages():
    pairs = found(["Short.", TEXT, TEXT.title() + "."], [], ["Short.", TEXT.replace("thirty", "ten")])
    assert pairs[(0, 1), (0, 2)] == 1
    assert pairs[(2, 1), (0, 1)] == pairs[(0, 2), (2, 1)] == 0.77
    assert len(pairs) == 6


def test_a_site_with_no_text_has_no_copies():
    assert not found([], ["..."])
