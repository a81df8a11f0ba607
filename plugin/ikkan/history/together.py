"""Whether two places were kept in step in the past: by the same edit at once, by the same edit later, or not at all."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ikkan.text.words import Tokeniser

_DAY = 86_400
_WITHIN = 0.7
"""The share of an edited line's words that a place must have, for the edit to have been made there."""
_AT_ONCE, _LATER = 0.3, 0.6
"""How much two edits must share to be the same. Among all later edits, chance has more tries."""
_SHORTEST_LINE = 4
"""In words. A shorter line may stand in the other place by chance."""

_words = Tokeniser("bigrams").words


class Hunk(NamedTuple):
    """Neighbouring lines that one commit changed in one file."""

    time: int
    commit: str
    old: str
    new: str
    files: int = 1
    """How many of the files that were asked for the commit changed."""


class Place(NamedTuple):
    file: str
    text: str
    """What stands there today: a paragraph, a list, a table or a whole page, with or without its markup."""


class Evidence(NamedTuple):
    together: int = 0
    """The commits that made the same edit in both places."""
    late: tuple[int, ...] = ()
    """For each time that one place followed the other: after how many days."""
    apart: int = 0
    """The commits that reworded one place, whose former words the other still has."""

    @property
    def kept(self) -> int:
        return self.together + len(self.late)


class _Change(NamedTuple):
    hunk: Hunk
    old: list[str]
    new: list[str]
    difference: frozenset[str]
    """The words that came, and with a minus those that went: the same however the lines are wrapped."""


class EditLog:
    """`hunks` gives a file's past edits, by its name of today."""

    def __init__(self, hunks: Callable[[str], Iterable[Hunk]]) -> None:
        self._changes = cache(lambda file: [change for hunk in hunks(file) if (change := _change(hunk)).difference])

    def evidence(self, one: Place, other: Place, skip: Callable[[Hunk], bool] = lambda _: False) -> Evidence:
        """`skip` accepts the edits that aren't to be known, such as those after some commit."""
        words = [_words(place.text) for place in (one, other)]
        first, second = (
            [change for change in self._changes(place.file) if not skip(change.hunk) and _is_in(change, have)]
            for place, have in zip((one, other), map(set, words), strict=True)
        )
        together, late = set(), dict[str, int]()
        for mine, theirs in _same_edits(first, second):
            if mine.commit == theirs.commit:
                together.add(mine.commit)
            else:
                follower, days = max(mine, theirs).commit, abs(mine.time - theirs.time) // _DAY
                late[follower] = min(days, late.get(follower, days))
        texts = [f" {' '.join(each)} " for each in words]
        apart = _left_behind(first, *texts) | _left_behind(second, *reversed(texts))
        delays = sorted(days for commit, days in late.items() if commit not in together)
        return Evidence(len(together), tuple(delays), len(apart - together))


def _change(hunk: Hunk) -> _Change:
    old, new = _words(hunk.old), _words(hunk.new)
    went, came = Counter(old) - Counter(new), Counter(new) - Counter(old)
    return _Change(hunk, old, new, frozenset((*came, *(f"-{word}" for word in went))))


def _is_in(change: _Change, place: set[str]) -> bool:
    words = change.new or change.old
    return sum(word in place for word in words) >= _WITHIN * len(words)


def _same_edits(first: list[_Change], second: list[_Change]) -> Iterator[tuple[Hunk, Hunk]]:
    by_word = defaultdict(list)
    for number, change in enumerate(second):
        for word in change.difference:
            by_word[word].append(number)
    for mine in first:
        shared = Counter(number for word in mine.difference for number in by_word.get(word, ()))
        for number, count in shared.items():
            theirs = second[number]
            needed = _AT_ONCE if mine.hunk.commit == theirs.hunk.commit else _LATER
            if theirs is not mine and count >= needed * (len(mine.difference) + len(theirs.difference) - count):
                yield mine.hunk, theirs.hunk


def _left_behind(changes: list[_Change], own: str, other: str) -> set[str]:
    reworded = (change for change in changes if change.new and len(change.old) >= _SHORTEST_LINE)
    former = ((change.hunk.commit, f" {' '.join(change.old)} ") for change in reworded)
    return {commit for commit, text in former if text in other and text not in own}
