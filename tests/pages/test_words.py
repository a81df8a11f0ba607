import html
import random

import pytest

from ikkan.document.words import hashes, page_letters, page_words
from ikkan.readers.files import file_page
from ikkan.readers.html.content import ContentRules
from ikkan.text.fold import fold
from ikkan.text.words import Tokeniser

PIECES = [
    *(
        "Port",
        "port",
        "8080",
        "a_b",
        " ",
        " ",
        "\n",
        ", ",
        "it’s",
        "—",
        "…",
        "\xa0",
        "¶",
        "&",
        "<",
        "ＡＢＣ",
        "soft\xadly",
    ),
    *(
        "cafe\u0301",
        "café",
        "Straße",
        "İ",
        "大学生",
        "設定\nファイル",
        "か\u3099",
        "ｶﾞ",
        "한국어",
        "𠮷",
        "😀",
        "①",
        "x²",
        "हिन्दी",
    ),
]


def page_of(markup):
    return file_page("a.html", markup.encode, ContentRules())


def random_markup(rng, depth):
    text = html.escape("".join(rng.choices(PIECES, k=rng.randrange(5))))
    tag = rng.choice(["div", "b", "span", "section"])
    children = (f"<{tag}>{random_markup(rng, depth - 1)}</{tag}>{text}" for _ in range(rng.randrange(4) * bool(depth)))
    return text + "".join(children)


@pytest.mark.parametrize("japanese", ["morphemes", "bigrams"])
@pytest.mark.parametrize("seed", range(25))
def test_each_element_is_the_words_of_its_text_nodes(seed, japanese):
    page, tokeniser = page_of(random_markup(random.Random(seed), 4)), Tokeniser(japanese)
    elements = page_words(page.flow, tokeniser)
    assert len(elements) == len(page.flow.elements)
    for number, element in enumerate(page.flow.elements):
        expected = [word for text in element.itertext() for word in tokeniser.words(fold(text))]
        assert elements.tokens_of(number).tolist() == hashes(expected).tolist()


def test_letters_are_folded_and_need_no_dictionary():
    letters = page_letters(page_of("<p>before</p><p>To <b>BE</b>, ｏｒ 設定\nと ¶</p>after").flow)
    assert "".join(map(chr, letters.tokens_of(2).tolist())) == "tobeor設定と"


def test_different_words_have_different_hashes():
    words = [f"{number:x}" for number in range(300_000)] + ["ab" * 2048, "ba" * 2048, "a" * 5000, "a" * 5001]
    assert len(set(hashes(words).tolist())) == len(words)
