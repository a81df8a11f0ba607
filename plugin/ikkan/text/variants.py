"""When two spellings are of one word."""

from ikkan.text.lazy import lazy_pattern
from ikkan.text.scripts import KANJI

_OKURIGANA = lazy_pattern(f"(?<=[{KANJI}])[いきぎしちびみりえけげせめれわ]{{1,2}}|^[おご](?=[{KANJI}])")
_FARTHEST_OKURIGANA = 3
_SHORTEST_MISSPELT = 6
_PHRASAL = lazy_pattern(r" (?:up|in|out|on|off|back|over)\b")
"""To "set up" and a "setup" are both right."""

_KATAKANA_RULES = (
    *(("ヴァ", "バ"), ("ヴィ", "ビ"), ("ヴェ", "ベ"), ("ヴォ", "ボ"), ("ヴ", "ブ"), ("ヂ", "ジ"), ("ヅ", "ズ")),
    *(("(?<=[エケセテネヘメレゲゼデベペェ])イ", ""), ("(?<=[オコソトノホモヨロゴゾドボポ])ウ(?![ァィェォ])", "")),
    *(("(?<=[イキシチニヒミリィ])ヤ", "ア"), ("ァ", "ア"), ("ィ", "イ"), ("ゥ", "ウ"), ("ェ", "エ"), ("ォ", "オ")),
    ("[ー・]", ""),
)
_ENGLISH_RULES = (
    (r"(?<=\w{3})([iy])s(?=(?:e[drs]?|ers|ing|ations?)$)", r"\1z"),
    (r"(?<=\w{3})our(?=(?:s|ed|ing|al|ites?)?$)", "or"),
    (r"(?<=\w{2}[tb])re(?=s?$)", "er"),
    (r"(?<=\w{3})ogue(?=s?$)", "og"),
    (r"(?<=\w{3}e)ll(?=(?:ed|ing)$)", "l"),
    (r"^(lic|def|off)ence", r"\1ense"),
    (r"^artefact", "artifact"),
    (r"(?<=\w)-(?=\w)", ""),
)
_RULES = {
    is_ascii: [(lazy_pattern(pattern), replacement) for pattern, replacement in rules]
    for is_ascii, rules in ((True, _ENGLISH_RULES), (False, _KATAKANA_RULES))
}
_SHORTEST_KATAKANA = 3
"""Below this the long vowel tells words apart: ビル and ビール, ロール and ロル."""


def spelling_key(word: str) -> str:
    """Equal for ユーザ and ユーザー, colour and color, e-mail and email. The word is folded and in lower case."""
    if not word.isascii() and len(word.replace("ー", "")) < _SHORTEST_KATAKANA:
        return word.removesuffix("ー") if len(word) > _SHORTEST_KATAKANA else word
    for pattern, replacement in _RULES[word.isascii()]:
        word = pattern.sub(replacement, word)
    return word


def are_variants(one: str, other: str) -> bool:
    """Whether two labels, in lower case, differ only in okurigana, in a space within a word, or by a slip."""
    from ikkan.text.distance import distance  # slow to load, and stemming doesn't need it

    if not (one + other).isascii():
        # 追加モデル and 追加のモデル are two wordings, where 問合せ and 問い合わせ are two spellings.
        return _OKURIGANA.sub("", one) == _OKURIGANA.sub("", other) and 0 < distance(one, other) <= _FARTHEST_OKURIGANA
    ours, theirs = one.split(), other.split()
    if len(ours) != len(theirs):
        return (
            "".join(ours) == "".join(theirs)
            and one.replace(" ", "").isalpha()
            and _PHRASAL.search(f"{one}|{other}") is None
        )
    differing = [(word, rival) for word, rival in zip(ours, theirs, strict=True) if word != rival]
    return len(differing) == 1 and _is_slip(*differing[0])


def _is_slip(word: str, other: str) -> bool:
    """One letter added, dropped or transposed inside a long word. A change at either end makes another word."""
    from rapidfuzz.distance import OSA

    return (
        (word + other).isalpha()
        and min(len(word), len(other)) >= _SHORTEST_MISSPELT
        and (word[:2], word[-2:]) == (other[:2], other[-2:])
        and OSA.distance(word, other) == 1
        and (len(word) != len(other) or sorted(word) == sorted(other))
    )
