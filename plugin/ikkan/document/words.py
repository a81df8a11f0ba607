"""A page's words as one array of hashes, in which every element is a slice."""

import re
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ikkan.document.flow import Flow
from ikkan.inclusion.elements import Elements, Numbers, Tokens, ranges, scramble
from ikkan.text.fold import CLOSE, EDGE, LINE, OPEN, fold
from ikkan.text.words import Tokeniser, letters_of

Characters = NDArray[np.uint32]

# Not ASCII, but common, and as sure to end a word as a space is.
_SEPARATORS = f"{OPEN}{CLOSE}{EDGE}{LINE}\xa0‘’“”–—…¶"
_BEYOND_ASCII = re.compile(f"[^\x00-\x7f{_SEPARATORS}][^{OPEN}{CLOSE}]*")


def page_words(flow: Flow, tokeniser: Tokeniser) -> Elements:
    """The words of each of `flow.elements`. Each text node is cut alone, so a parent has its children's words."""
    return _words(flow.text, tokeniser)


def text_words(texts: Sequence[str], tokeniser: Tokeniser) -> Elements:
    """The words of each of some texts, such as a page's blocks."""
    return _words("".join(f"{OPEN}{text}{CLOSE}" for text in ("", *texts)), tokeniser).select(slice(1, None))


def word_lists(lists: Sequence[Sequence[str]]) -> Elements:
    """Words that are cut already, as the join takes them."""
    words = [word for some in lists for word in some]
    return Elements.end_to_end(hashes(words) if words else [], [len(some) for some in lists])


def _words(marked: str, tokeniser: Tokeniser) -> Elements:
    characters = _characters(_cut_beyond_ascii(marked, lambda text: " ".join(tokeniser.words(text))))
    letters = _as_letter().take(characters)
    in_word = letters != 0
    edges = np.flatnonzero(in_word[1:] != in_word[:-1]) + 1  # the text starts and ends with a mark
    first, lengths = edges[::2], edges[1::2] - edges[::2]
    return Elements.of_page(_hash(letters[in_word], lengths), *np.searchsorted(first, _element_spans(characters)))


def page_letters(flow: Flow) -> Elements:
    """The letters and digits of each of `flow.elements`, for character n-grams."""
    characters = _characters(_cut_beyond_ascii(flow.text, letters_of))
    letters = _as_letter().take(characters)
    places = np.flatnonzero(letters)
    return Elements.of_page(letters[places], *np.searchsorted(places, _element_spans(characters)))


def hashes(cut: Sequence[str]) -> Tokens:
    """The numbers that stand for these words in any page's array. No word may be empty."""
    return _hash(_characters("".join(cut)), np.array([len(word) for word in cut], np.int64))


def _cut_beyond_ascii(text: str, cut: Callable[[str], str]) -> str:
    """Replace each text node that needs folding or a dictionary with its words. NumPy cuts the rest."""
    pieces, done = [], 0
    for found in _BEYOND_ASCII.finditer(text):
        start = max(text.rfind(OPEN, done, found.start()), text.rfind(CLOSE, done, found.start())) + 1
        pieces += [text[done:start], cut(fold(text[start : found.end()]))]
        done = found.end()
    return "".join([*pieces, text[done:]])


def _characters(text: str) -> Characters:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


@cache
def _as_letter() -> Characters:
    """For each code point: itself, with ASCII in lower case, or 0 if it separates words."""
    table = np.arange(0x110000, dtype=np.uint32)
    table[:128] = [ord(character.lower()) if character.isalnum() else 0 for character in map(chr, range(128))]
    table[_characters(_SEPARATORS)] = 0
    return table


def _hash(letters: Characters, lengths: Numbers) -> Tokens:
    """The sum of a word's letters, each times a fixed random number for its place."""
    weights = scramble(np.arange(1, lengths.max(initial=0) + 1, dtype=np.uint64)) | np.uint64(1)
    terms = weights.take(ranges(np.zeros_like(lengths), lengths))
    terms *= letters
    return np.add.reduceat(terms, lengths.cumsum() - lengths)


def _element_spans(characters: Characters) -> Numbers:
    """The position of each element's OPEN (first row) and of its CLOSE, in document order."""
    marks = np.flatnonzero((characters == ord(OPEN)) | (characters == ord(CLOSE)))
    opens = characters.take(marks) == ord(OPEN)
    depth = np.where(opens, 1, -1).cumsum() - opens
    # At one depth, the marks alternate. Pages nest less deep than 16 bits count, and those sort by radix.
    spans = marks.take(np.argsort(depth.astype(np.int16), kind="stable")).reshape(-1, 2)
    return spans.take(np.argsort(spans[:, 0], kind="stable"), axis=0).T
