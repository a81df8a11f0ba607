"""Where two texts differ, by whole words. Unlike `diff`, a repair minds every sign between them too."""

from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from ikkan.text.fold import JAPANESE
from ikkan.text.lazy import lazy_pattern
from ikkan.text.traced import Span

_PART = lazy_pattern(rf"(?s)[^\W{JAPANESE}]+|.")


class Difference(NamedTuple):
    old: Span
    new: Span


def differences(old: str, new: str, *, joined: bool = False) -> list[Difference]:
    """With `joined`, those that only a space, a sign or one Japanese letter keeps apart are one."""
    found: list[Difference] = []
    for step, one, other in _steps(old, new):
        if step == "equal":
            continue
        between = old[found[-1].old[1] : one[0]] if found else ""
        if joined and found and (not any(map(str.isalnum, between)) or (len(between) == 1 and between > "\u3000")):
            last = found.pop()
            one, other = (last.old[0], one[1]), (last.new[0], other[1])
        found.append(Difference(one, other))
    return found


def agreements(old: str, new: str) -> list[Difference]:
    """The stretches between the differences."""
    return [Difference(one, other) for step, one, other in _steps(old, new) if step == "equal"]


def _steps(old: str, new: str) -> list[tuple[str, Span, Span]]:
    parts = _PART.findall(old), _PART.findall(new)
    mine, theirs = (list(accumulate(map(len, some), initial=0)) for some in parts)
    steps = SequenceMatcher(None, *parts, autojunk=len(old) > 5000).get_opcodes()
    return [(step, (mine[a], mine[b]), (theirs[c], theirs[d])) for step, a, b, c, d in steps]
