"""Which symbols set values apart. Only those that do so in the examples: any other is part of a value."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ikkan.learning.layout import Labelled
from ikkan.learning.lines import Token

WORD, INITIAL_DOT = "", "initial-dot"
_JOINING = ".-/–:"
_OFTEN = 2


class Separators:
    """`lines` are those of the example pages that may hold values."""

    def __init__(self, labelled: Sequence[Labelled], lines: Iterable[Sequence[Token]]) -> None:
        gaps = [(each.line.tokens, index) for each in labelled if each.values for index in each.gaps]
        symbols = [(tokens, index) for tokens, index in gaps if not tokens[index].text[0].isalnum()]
        self._spaced = {tokens[index].text for tokens, index in symbols if tokens[index].spaced or not index}
        self._symbols = {tokens[index].text for tokens, index in symbols}
        self._joining = {tokens[index].text for tokens, index in symbols if _joins(tokens, index)}
        openers = {value.line.tokens[value.first].text for each in labelled for value in each.values}
        self._abbreviations = _abbreviations(lines, openers | {tokens[index].text for tokens, index in gaps})

    def marks(self, tokens: Sequence[Token]) -> list[str]:
        """For each token, the separator that it is, or WORD."""
        return [
            self._mark(tokens, index) if token.text in self._symbols else WORD for index, token in enumerate(tokens)
        ]

    def _mark(self, tokens: Sequence[Token], index: int) -> str:
        text, before = tokens[index].text, tokens[index - 1].text if index else ""
        if tokens[index].spaced:
            return text if text in self._spaced or not text.isascii() else WORD
        if text == "." and len(before) == 1 and before.isalpha() and before < "\u3000":
            return INITIAL_DOT
        if _joins(tokens, index) and text not in self._joining:
            return WORD
        return WORD if text == "." and _around(tokens, index) in self._abbreviations else text


def _joins(tokens: Sequence[Token], index: int) -> bool:
    """As in "3.11" and "Jean-Luc"."""
    if tokens[index].text not in _JOINING or not 0 < index < len(tokens) - 1:
        return False
    word = "".join(_around(tokens, index))
    return word.isascii() and word.isalnum() and not tokens[index].spaced and not tokens[index + 1].spaced


def _around(tokens: Sequence[Token], index: int) -> tuple[str, ...]:
    return tuple(token.text for token in tokens[max(0, index - 1) : index + 2 : 2])


def _abbreviations(lines: Iterable[Sequence[Token]], openers: set[str]) -> set[tuple[str, ...]]:
    """Pairs such as "Trans. Database": the first word is never seen but before a dot and the second."""
    words: Counter[str] = Counter()
    pairs: Counter[tuple[str, ...]] = Counter()
    for tokens in lines:
        words.update(token.text for token in tokens)
        pairs.update(_around(tokens, index) for index in range(1, len(tokens) - 1) if tokens[index].text == ".")
    return {
        pair
        for pair, count in pairs.items()
        if count >= _OFTEN and count == words[pair[0]] and "".join(pair).isalpha() and pair[1] not in openers
    }
