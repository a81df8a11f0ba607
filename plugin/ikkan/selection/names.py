"""Finding a heading, header or label by its text."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from ikkan.text.fold import fold

Named = TypeVar("Named")


def named(wanted: str, candidates: Sequence[tuple[str, Named]]) -> list[Named]:
    """The candidates with this folded text. Only if there is none, those that differ in case or a closing colon."""
    wanted = fold(wanted)
    exact = [thing for text, thing in candidates if text == wanted]
    return exact or [thing for text, thing in candidates if _loosely(text) == _loosely(wanted)]


def named_any(wanted: Iterable[str], candidates: Sequence[tuple[str, Named]]) -> list[Named]:
    return [thing for name in wanted for thing in named(name, candidates)]


def _loosely(text: str) -> str:
    return text.rstrip(": ").casefold()
