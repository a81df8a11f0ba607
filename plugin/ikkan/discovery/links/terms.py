"""What a label says, with its wording, case and inflection set aside."""

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from ikkan.discovery.weights import Links
from ikkan.text.distance import weight
from ikkan.text.lexicon import FUNCTION_WORDS, PAGE_PARTS, POINTING_WORDS
from ikkan.text.scripts import is_japanese
from ikkan.text.synonyms import Synonyms
from ikkan.text.terms import stem, stems
from ikkan.text.words import words

Terms = tuple[str, ...]

_STEPS = re.compile(r" [-–—>»›|] |: ")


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
        counts = Counter(term for title in titles for term in set(stems(title)))
        least = max(Links.LEAST_TITLES_WITH_COMMON_WORD, Links.COMMON_WORD_SHARE * len(titles))
        self._fillers = {
            *map(stem, FUNCTION_WORDS | POINTING_WORDS),
            *(term for term in counts if counts[term] > least),
        }

    def terms(self, label: str) -> Terms:
        """Empty for "here", "this page" and こちら."""
        if label not in self._terms:
            self._terms[label] = tuple(term for term in stems(self._synonyms.unify(label)) if term not in self._fillers)
        return self._terms[label]

    def key(self, label: str) -> str:
        """Equal for "BasicAuth", "basic auth" and "the Basic Auth page"."""
        return stem("".join(self.terms(label)))

    def keys(self, label: str) -> list[str]:
        """The label's key and, for one such as "Tutorial - Security - OAuth2", those of its runs of steps."""
        steps = steps_of(label)
        runs = (steps[start:end] for start in range(len(steps)) for end in range(len(steps), start, -1))
        return list(filter(None, dict.fromkeys(self.key(" ".join(run)) for run in runs)))

    def is_generic(self, label: str) -> bool:
        """Whether any page might have a part of this name."""
        return set(self.terms(label)) <= set(map(stem, PAGE_PARTS))

    def is_specific(self, label: str) -> bool:
        """Two words or more, or Japanese of about as much."""
        terms = self.terms(label)
        if is_japanese(label):
            return weight("".join(terms)) > Links.LIGHTEST_SPECIFIC
        return not self.is_generic(label) and len(label.split()) > 1

    def names(self, *names: str) -> Names:
        known = frozenset(term for name in names for term in (*self.terms(name), *stems(name)))
        return Names(known, " ".join([*("".join(stems(name)) for name in names), *map(str.casefold, names), *known]))

    def lacking(self, label: str, names: Names) -> list[str]:
        """The label's terms that the names don't have."""
        unified = [term for term in self.terms(label) if not names.has(term)]
        if not unified:
            return []
        return min(
            unified, [term for term in stems(label) if term not in self._fillers and not names.has(term)], key=len
        )


def is_shortened(label: str, title: str) -> bool:
    """Whether the title has each of the label's words, as it is written."""
    title, label = (text.casefold().replace("_", " ") for text in (title, label))
    written = (word for word in words(label) if stems(word))
    return all(word in (title if is_japanese(word) else words(title)) for word in written)


def steps_of(label: str) -> list[str]:
    return _STEPS.split(label, maxsplit=5)
