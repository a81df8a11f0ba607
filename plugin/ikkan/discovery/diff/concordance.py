"""Which of a file's statements have some text. An edit of many rows would otherwise read every row for each."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from ikkan.discovery.diff.statements import Statement
from ikkan.text.occurrences import Occurrences


class Concordance:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self._statements = statements
        texts = [_encoded(f"{statement.text}\n") for statement in statements]
        self._occurrences, self._ends = Occurrences(b"".join(texts)), list(accumulate(map(len, texts)))
        self._found: dict[str, frozenset[int]] = {}

    def having(self, *groups: Iterable[str]) -> list[Statement]:
        """In order, those with all the parts of one of these groups, in any case and also within a word."""
        found = set[int]()
        for group in groups:
            if not (each := sorted(map(self._having, filter(None, group)), key=len)):
                return list(self._statements)
            found |= each[0].intersection(*each[1:])
        return [self._statements[index] for index in sorted(found)]

    def _having(self, part: str) -> frozenset[int]:
        if part not in self._found:
            self._found[part] = frozenset(bisect_right(self._ends, at) for at in self._occurrences.of(_encoded(part)))
        return self._found[part]


def _encoded(text: str) -> bytes:
    return text.casefold().encode("utf-8", "replace")
