from ikkan.discovery.repeats.blocks import blocks
from ikkan.readers.files import file_page
from ikkan.readers.html.content import ContentRules
from ikkan.text.words import Tokeniser


def found(markup, min_words, tokens="words"):
    page = file_page("a.html", markup.encode, ContentRules())
    result = blocks(page, Tokeniser(), min_words, tokens)
    tags = [page.flow.elements[index].tag for index in result.index]
    return list(zip(tags, result.elements.sizes.tolist(), strict=True))


def test_inline_and_short_elements_are_left_out():
    assert found("<p>one <b>two three four</b></p><p>five six</p>", 3) == [("body", 6), ("p", 4)]


def test_wrappers_of_the_same_words_are_one_block():
    markup = "<ul><li><div><hr><p>one two</p> ! </div></li><li>one two</li></ul>"
    assert found(markup, 2) == [("ul", 4), ("p", 2), ("li", 2)]


def test_the_least_size_is_in_words_whatever_the_tokens():
    assert found("<p>one two</p><p>extraordinarily</p>", 2, "char-3-grams") == [("body", 19), ("p", 4)]


def test_an_empty_page_has_no_blocks():
    assert found("", 0) == []
