from hypothesis import given
from hypothesis import strategies as st

from ikkan.text.fold import CLOSE, EDGE, OPEN, fold, folding
from ikkan.text.patterns import Pattern
from ikkan.text.traced import Traced
from ikkan.text.words import Tokeniser

AWKWARD = ["a", "e\u0301", " ", "\n", "\xa0", "　", "ｶﾞ", "か\u3099", "日", "Ｄ", "“", "ﬁ", "㈱", "\u200b", "´", "한"]
TEXTS = st.lists(st.sampled_from([*AWKWARD, OPEN, CLOSE, EDGE, "X"])).map("".join)


@given(TEXTS)
def test_the_quick_fold_equals_the_traceable_one(text):
    slowly = text
    for pattern, replace in folding():
        slowly = pattern.sub(replace, slowly)
    assert fold(text) == slowly


@given(TEXTS)
def test_a_match_leads_back_to_its_text(text):
    replaced = Pattern("a+").replace(Traced(text, 10).folded(), "long")
    spans = [found.text.span() for found in Pattern("X").matches(replaced)]
    assert spans == [(10 + index, 11 + index) for index, character in enumerate(text) if character == "X"]


def test_words():
    assert Tokeniser().words("max_size: 3.10, Éclair (हिन्दी) 한국어 문서") == [
        *("max", "size", "3", "10", "éclair", "हिन्दी", "한국어", "문서")
    ]
    assert Tokeniser("morphemes").words("APIで地図を作る") == ["api", "で", "地図", "を", "作る"]
    assert Tokeniser("bigrams").words("古い地図、API") == ["古い", "い地", "地図", "api"]
    assert Tokeniser().tokens("A, b", "word-3-grams") == ["a b"]
    assert Tokeniser().tokens("A, bc", "char-2-grams") == ["ab", "bc"]


def test_a_very_long_japanese_text_is_cut_whole():
    text = "地図を作る" * 250_000
    assert "".join(Tokeniser("morphemes").words(text)) == text
