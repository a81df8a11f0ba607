"""What the CRF sees of each token.

Five examples can't teach which words make a title, so most features describe the stretch between two punctuation
marks or tags that the token stands in, and where that stands in the line.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, groupby

from ikkan.learning.layout import Labelled
from ikkan.learning.lines import Token
from ikkan.learning.separators import INITIAL_DOT, WORD, Separators
from ikkan.text.fold import JAPANESE

_SMALL_WORDS = re.compile(
    "an|the|of|for|in|on|to|with|by|at|from|as|is|are|be|via|over|into|using|through|without|not|how|what|we|our|this"
    "|that|these|you|your|it|its|or|can"
)
_SHAPES = (
    *(("year", r"(?:19|20)\d\d"), ("number", r"\d+"), ("kana", "[ぁ-ゟ]"), ("katakana", "[ァ-ヺー]")),
    *(("kanji", f"[{JAPANESE}]"), ("mixed", r"\w*\d\w*"), ("letter", r"[^\W_]")),
)
_CLOSERS = {"(": ")", "[": "]", '"': '"', "「": "」", "『": "』", "【": "】", "<": ">"}
_STOPS = (".", "。")
_COMMON = 0.04
_FARTHEST = 3


@cache
def shape(text: str) -> str:
    """A symbol is its own shape."""
    if _SMALL_WORDS.fullmatch(text.lower()):
        return "small"
    if text.lower() in ("and", "&"):
        return "and"
    if found := next((name for name, pattern in _SHAPES if re.fullmatch(pattern, text)), None):
        return found
    return text if not text[0].isalpha() else "UPPER" if text.isupper() else "Capital" if text[0].isupper() else "lower"


def stretches(tokens: Sequence[Token], separators: Sequence[str]) -> list[range]:
    """The line cut at separators and tags. Each separator is a stretch of its own."""
    keys = [index if mark not in (WORD, INITIAL_DOT) else tokens[index].tags for index, mark in enumerate(separators)]
    ends = list(accumulate((len(list(group)) for _, group in groupby(keys)), initial=0))
    return list(map(range, ends, ends[1:]))


class Features:
    """`lines` are those of the example pages that may hold values. What recurs in them is a fixed phrase."""

    def __init__(self, labelled: Sequence[Labelled], lines: Sequence[Sequence[Token]]) -> None:
        self._separators = Separators(labelled, lines)
        counts: Counter[str] = Counter()
        for tokens in lines:
            whole = ("|" + _text(tokens, stretch) for stretch in stretches(tokens, self._separators.marks(tokens)))
            counts.update(
                {*whole, *(_text(tokens, range(i, i + n)) for n in (1, 2) for i in range(len(tokens) - n + 1))}
            )
        self._common = {text for text, count in counts.items() if count >= max(3, _COMMON * len(lines))}

    def of(self, tokens: Sequence[Token], context: Sequence[str], *, rare_words: bool = True) -> list[list[str]]:
        """`context` describes the line as a whole."""
        separators, words = self._separators.marks(tokens), [token.text.lower() for token in tokens]
        shapes = [mark or shape(token.text) for token, mark in zip(tokens, separators, strict=True)]
        near = ["^", "^", *shapes, "$", "$"]
        named = ["^", *(word if word in self._common else "" for word in words), "$"]
        rows = []
        for i, token in enumerate(tokens):
            after = tokens[i + 1] if i + 1 < len(tokens) else token
            row = [*context, f"s={near[i + 2]}", f"s-1={near[i + 1]}", f"s+1={near[i + 3]}"]
            row += [f"mark={separators[i]}", f"s-2={near[i]} {near[i + 1]}", f"s+2={near[i + 3]} {near[i + 4]}"]
            row += [f"ss={near[i + 1]} {token.spaced} {near[i + 2]}", f"ss+={near[i + 2]} {after.spaced} {near[i + 3]}"]
            row += [f"w-1={named[i]}", f"w+1={named[i + 2]}", f"w={words[i] if rare_words else named[i + 1]}"]
            row += [
                f"in={'>'.join(token.tags[:1])}",
                *(f"tag={tag}" for tag in token.tags),
                f"tags={'>'.join(token.tags)}",
            ]
            row += [f"pair={self._pair(words, i - 1)}", f"pair+={self._pair(words, i)}"]
            rows.append(row)
        self._add_stretches(rows, tokens, separators, shapes)
        _add_places(rows, tokens, separators, shapes)
        return rows

    def _pair(self, words: list[str], index: int) -> str:
        pair = " ".join(words[max(0, index) : index + 2])
        return pair if pair in self._common else ""

    def _add_stretches(
        self, rows: list[list[str]], tokens: Sequence[Token], separators: list[str], shapes: list[str]
    ) -> None:
        cut = stretches(tokens, separators)
        traits = [self._traits(tokens, stretch, shapes) if separators[stretch[0]] == WORD else [] for stretch in cut]
        worded = [index for index, each in enumerate(traits) if each]
        edges = ["^", *(separators[stretch[0]] or ">".join(tokens[stretch[0]].tags[:1]) for stretch in cut), "$"]
        passed = 0
        for index, stretch in enumerate(cut):
            before = traits[worded[passed - 1]] if passed else ["^"]
            passed += bool(traits[index])
            after = traits[worded[passed]] if passed < len(worded) else ["$"]
            side = "" if traits[index] else edges[index + 1]
            shared = [*traits[index], f"from={edges[index]}", f"to={edges[index + 2]}"]
            shared += [f"between={edges[index]} {edges[index + 2]}", f"left={min(len(worded) - passed, _FARTHEST)}"]
            shared += [*(f"{side}<{trait}" for trait in before), *(f"{side}>{trait}" for trait in after)]
            chunks = list(accumulate(tokens[i].spaced and i > stretch[0] for i in stretch))
            for i, chunk in zip(stretch, chunks, strict=True):
                rows[i] += [*shared, f"first={i == stretch[0]}", f"last={i == stretch[-1]}"]
                rows[i] += [f"chunk={min(chunk, _FARTHEST)}", f"chunks-left={min(chunks[-1] - chunk, _FARTHEST)}"]

    def _traits(self, tokens: Sequence[Token], stretch: range, shapes: list[str]) -> list[str]:
        kinds = {shapes[index] for index in stretch if shapes[index][0].isalpha()}
        length = sum(
            shapes[index] not in ("letter", INITIAL_DOT) and (tokens[index].spaced or index == stretch[0])
            for index in stretch
        )
        common = sum(tokens[index].text.lower() in self._common for index in stretch)
        return [
            f"length={next((limit for limit in (1, 2, 3, 5) if length <= limit), 'long')}",
            f"fixed={'|' + _text(tokens, stretch) in self._common}",
            f"common={2 * common // len(stretch)}",
            *(f"has={kind}" for kind in sorted(kinds)),
        ]


def _add_places(rows: list[list[str]], tokens: Sequence[Token], separators: list[str], shapes: list[str]) -> None:
    """Within which brackets a token stands, and how many landmarks are on each side of it."""
    closers: list[str] = []
    landmarks = []
    for row, mark in zip(rows, separators, strict=True):
        closes = mark in closers
        row.append(f"within={''.join(closers[:1])}" + (" closing" if closes and len(closers) == 1 else ""))
        landmarks.append("" if closers and not (closes and len(closers) == 1) else "." if mark in _STOPS else mark)
        if closes:
            del closers[closers.index(mark) :]
        elif mark in _CLOSERS:
            closers.append(_CLOSERS[mark])
    counted = {
        **{mark: [each == mark for each in landmarks] for mark in (".", '"', ")", ":", "」")},
        "year": [each == "year" for each in shapes],
        "tag": [
            bool(token.tags) and not (index and tokens[index - 1].tags[:1] == token.tags[:1])
            for index, token in enumerate(tokens)
        ],
    }
    for name, flags in counted.items():
        total, passed = sum(flags), 0
        for row, flag in zip(rows, flags, strict=True) if total else ():
            row += [f"{name} before={min(passed, _FARTHEST)}", f"{name} after={min(total - passed - flag, _FARTHEST)}"]
            passed += flag


def _text(tokens: Sequence[Token], stretch: range) -> str:
    return " ".join(tokens[index].text for index in stretch).lower()
