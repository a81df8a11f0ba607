"""What a label says, with its wording, case and inflection set aside."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cache, lru_cache
from typing import NamedTuple

from ikkan.discovery.links.spelling import KANJI, KATAKANA, spelling_key
from ikkan.text.distance import weight
from ikkan.text.fold import JAPANESE
from ikkan.text.scripts import is_japanese
from ikkan.text.synonyms import Synonyms

Terms = tuple[str, ...]

_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_TERM = re.compile(f"[{KANJI}]+|[{KATAKANA}]+|[^\\W_{JAPANESE}]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ions?|ments?|ings?|ies|ed|es|(?<!s)(?<!http)s|e|y)$")
_DOUBLED = re.compile(r"(?<=\w{2})(\w)\1$")
_LIGHT = 4
"""Two kanji, or four kana."""
_STEPS = re.compile(r" [-–—>»›|] |: ")
_COMMON_SHARE, _COMMON_LEAST = 0.2, 4
_FILLERS = """
a an the of in on for to and or with by at from as is are it its this that these those our your my their you we how
here there click see read more learn go visit view open check out about above below next previous prev back up top
return continue further also full all link page section chapter article doc documentation document guide manual
detail information info dedicated following related md html
詳細 詳 参照 覧 次 前 上 下 戻 続 読 見 章 節 項 先頭 上記 下記 以下 前述 後述 情報 説明 確認
ページ リンク セクション ドキュメント ガイド クリック トップ コチラ ココ
"""
_PARTS = "overview description intro example summary reference usage option basics note tutorial 概要 例 一覧 入門"


class Names(NamedTuple):
    """What a place is called."""

    terms: frozenset[str]
    letters: str

    def has(self, term: str) -> bool:
        """Also as part of a word, such as `basicauth`."""
        return term in self.terms or (term in self.letters and (len(term) > 2 or not term.isascii()))


class Vocabulary:
    """Cuts one site's labels and titles into terms. A word in many of the titles, such as the product's, is none."""

    def __init__(self, synonyms: Synonyms, titles: Collection[str] = ()) -> None:
        self._synonyms = synonyms
        self._terms: dict[str, Terms] = {}
        counts = Counter(stem for title in titles for stem in set(stems(title)))
        least = max(_COMMON_LEAST, _COMMON_SHARE * len(titles))
        self._fillers = {*stems(_FILLERS), *(stem for stem, count in counts.items() if count > least)}

    def terms(self, label: str) -> Terms:
        """Empty for "here", "this page" and こちら."""
        if label not in self._terms:
            self._terms[label] = tuple(stem for stem in stems(self._synonyms.unify(label)) if stem not in self._fillers)
        return self._terms[label]

    def key(self, label: str) -> str:
        """Equal for "BasicAuth", "basic auth" and "the Basic Auth page"."""
        return _stem("".join(self.terms(label)))

    def keys(self, label: str) -> list[str]:
        """The label's key and, for one such as "Tutorial - Security - OAuth2", those of its runs of steps."""
        steps = steps_of(label)
        runs = (steps[start:end] for start in range(len(steps)) for end in range(len(steps), start, -1))
        return list(filter(None, dict.fromkeys(self.key(" ".join(run)) for run in runs)))

    def is_generic(self, label: str) -> bool:
        """Whether any page might have a part of this name."""
        return set(self.terms(label)) <= set(stems(_PARTS))

    def is_specific(self, label: str) -> bool:
        """Two words or more, or Japanese of about as much."""
        terms = self.terms(label)
        if is_japanese(label):
            return weight("".join(terms)) > _LIGHT
        return not self.is_generic(label) and len(label.split()) > 1

    def names(self, *names: str) -> Names:
        words = frozenset(term for name in names for term in (*self.terms(name), *stems(name)))
        return Names(words, " ".join([*("".join(stems(name)) for name in names), *map(str.casefold, names), *words]))

    def lacking(self, label: str, names: Names) -> list[str]:
        """The label's terms that the names don't have."""
        unified = [term for term in self.terms(label) if not names.has(term)]
        if not unified:
            return []
        return min(
            unified, [stem for stem in stems(label) if stem not in self._fillers and not names.has(stem)], key=len
        )


def is_shortened(label: str, title: str) -> bool:
    """Whether the title has each of the label's words, as it is written."""
    title = title.casefold()
    words = set(_TERM.findall(title))
    return all(word in (title if is_japanese(word) else words) for word in _TERM.findall(label.casefold()))


def steps_of(label: str) -> list[str]:
    return _STEPS.split(label, maxsplit=5)


@lru_cache(maxsize=1 << 14)
def stems(text: str) -> Terms:
    """Words, and runs of kanji or katakana. Hiragana is mostly particles and endings, and is left out."""
    return tuple(map(_stem, _TERM.findall(_HUMP.sub(" ", text).casefold())))


@cache
def _stem(term: str) -> str:
    term = spelling_key(term)
    return _DOUBLED.sub(r"\1", _ENDING.sub("", _ENDING.sub("", term))) if term.isalpha() else term
