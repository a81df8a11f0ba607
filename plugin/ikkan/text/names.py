"""Finding a heading, header or label by its text."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from ikkan.text.fold import fold

Named = TypeVar("Named")

_NUMBERING = r"(?i)^(?:(?:chapter |appendix )?(?:\d+|[A-Z])(?:\.|(?:\.\d+)+\.?) |第 ?\d+ ?[章節] ?)"


def named(wanted: str, candidates: Sequence[tuple[str, Named]]) -> list[Named]:
    """The candidates with this folded text. Only if there is none, those that differ in case or a closing colon."""
    wanted = fold(wanted)
    exact = [thing for text, thing in candidates if text == wanted]
    return exact or [thing for text, thing in candidates if _loosely(text) == _loosely(wanted)]


def named_any(wanted: Iterable[str], candidates: Sequence[tuple[str, Named]]) -> list[Named]:
    return [thing for name in wanted for thing in named(name, candidates)]


def named_heading(wanted: str, candidates: Sequence[tuple[str, Named]]) -> list[Named]:
    """As `named`; failing that, without the numbers that Sphinx and DocBook put before headings and keep changing."""
    return named(wanted, candidates) or named(
        wanted, [(re.sub(_NUMBERING, "", text), thing) for text, thing in candidates]
    )


def _loosely(text: str) -> str:
    return text.rstrip(": ").casefold()
