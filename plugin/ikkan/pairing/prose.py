"""How two texts that are nearly the same differ."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from ikkan.text.lexicon import JAPANESE_NEGATIONS, NEGATIONS, NUMBERED_PARTS, OPPOSITES
from ikkan.text.numerals import NUMBERS
from ikkan.text.terms import is_function_word, stem
from ikkan.text.values import is_literal, same_value
from ikkan.text.words import cut, words

_STARTS_NUMBER = re.compile(r"-?\d|v\d+(?:\.|$)")
_THOUSANDS = re.compile(r"(?<=\d)(?<!\b0)[.,](?=000\b)")
"""As in 50.000 and 50,000."""
_ACRONYM = re.compile("[A-Z]{3,}")
_MOST_WORDS, _MOST_EDITS = 2, 4

Kind = Literal["number", "meaning", "word"]


class Change(NamedTuple):
    """The one thing that two texts differ in. Either side may be empty."""

    kind: Kind
    one: str
    other: str


def _is_number(word: str) -> bool:
    return bool(_STARTS_NUMBER.match(word))


def sole_change(one: str, other: str) -> Change | None:
    """None if the texts say the same, or differ in more than one word or number."""
    if other < one:  # so that the answer is the same either way round
        change = sole_change(other, one)
        return change and Change(change.kind, change.other, change.one)
    edits = [edit for edit in Levenshtein.opcodes(words(one), words(other)) if edit.tag != "equal"]
    if not edits or len(edits) > _MOST_EDITS:
        return None
    first, second = cut(one), cut(other)
    pairs = [(first[edit.src_start : edit.src_end], second[edit.dest_start : edit.dest_end]) for edit in edits]
    if any(len(side) > _MOST_WORDS for pair in pairs for side in pair):
        return None
    before = [first[edit.src_start - 1].casefold() if edit.src_start else "" for edit in edits]
    found = [_change(*pair, word) for pair, word in zip(pairs, before, strict=True)]
    changes = list(dict.fromkeys(filter(None, found)))
    if len(changes) == 2 and all(change.kind == "number" for change in changes):
        return changes[0]
    # Among other small edits, one more is likely to be rewording too.
    return changes[0] if len(changes) == 1 and (changes[0].kind != "word" or all(found)) else None


def _change(one: Sequence[str], other: Sequence[str], before: str) -> Change | None:
    first, second = ([word.casefold() for word in side] for side in (one, other))
    kind = _kind(first, second) or ("word" if _are_other_acronyms(one, other) else None)
    if kind is None or (kind == "number" and before in NUMBERED_PARTS):
        return None
    # One more adjective contradicts nothing, and two words for two are a rewording. Names are another matter.
    are_names = bool(before) and all(word[0].isupper() for word in (*one, *other))
    if kind == "word" and not (are_names or len(one) == len(other) == 1):
        return None
    return Change(kind, " ".join(one), " ".join(other))


def _are_other_acronyms(one: Sequence[str], other: Sequence[str]) -> bool:
    """HTTPS is no plural of HTTP."""
    return len(one) == len(other) == 1 and bool(_ACRONYM.fullmatch(one[0]) and _ACRONYM.fullmatch(other[0]))


def _kind(one: list[str], other: list[str]) -> Kind | None:
    if one and other and any({*one, *other} <= group for group in OPPOSITES):
        return "meaning"
    if is_negated(one) != is_negated(other):
        rest = [
            {stem(word) for word in side if not is_function_word(word) and not is_negated([word])}
            for side in (one, other)
        ]
        return "meaning" if rest[0] == rest[1] else None
    first, second = (
        [NUMBERS.get(word, word) if len(side) == 1 else word for word in side if not is_function_word(word)]
        for side in (one, other)
    )
    if any(map(_is_number, first)) and any(map(_is_number, second)):
        # Unless it is a unit, another word beside the number makes it another statement.
        others = [[word for word in side if not _is_number(word)] for side in (first, second)]
        if (len(first) != len(second) or others[0] != others[1]) and not any(
            map(is_literal, map(" ".join, (first, second)))
        ):
            return None
        return "number" if _differ_in_amount(first, second) else None
    stems = ["".join(map(stem, side)) for side in (first, second)]
    if is_negated(one) or sorted(first) == sorted(second) or "".join(first) == "".join(second):
        return None
    # One spelling for another, as in colour and color. One kanji for another makes another word.
    is_near = stems[0][:2] == stems[1][:2] and Indel.normalized_similarity(*stems) > 0.8
    is_respelt = stems[0] == stems[1] or (is_near and not any("\u3400" <= letter <= "\u9fff" for letter in stems[0]))
    return None if is_respelt or (one and other and not (first and second)) else "word"


def _differ_in_amount(one: list[str], other: list[str]) -> bool:
    """In running text, 3.1 against 3.10 is likelier two versions than one number."""
    about = "version" if any(re.fullmatch(r"v?[1-9]\d*\.[1-9]0", word) for word in (*one, *other)) else ""
    numbers = (" ".join(_THOUSANDS.sub("", word) for word in side if _is_number(word)) for side in (one, other))
    return not (same_value(" ".join(one), " ".join(other), about) or same_value(next(numbers), next(numbers), about))


def is_negated(side: Sequence[str]) -> bool:
    return any(word in NEGATIONS or any(ending in word for ending in ("n't", *JAPANESE_NEGATIONS)) for word in side)
