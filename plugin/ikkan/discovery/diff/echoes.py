"""Where else the text at a place is said: the same target, the same name or value, or the same words."""

import re
from collections.abc import Iterator

from ikkan.discovery.diff.changes import Rewording, Swap
from ikkan.discovery.diff.edit import Snapshot
from ikkan.discovery.diff.files import File
from ikkan.discovery.diff.leads import Spot, span_of
from ikkan.discovery.diff.letters import Phrase
from ikkan.discovery.diff.matches import PROBE, match
from ikkan.discovery.diff.statements import Statement
from ikkan.findings import Location
from ikkan.text.tokens import is_name, is_number


def echoes(snapshot: Snapshot, file: File, cursor: Location) -> Iterator[Spot]:
    """The place itself is among them."""
    around = [each for each in file.statements if each.tokens and file.locate(each).holds(cursor)]
    for statement in around:
        under = [
            index for index, token in enumerate(statement.tokens) if Spot(statement, token[1:]).location.holds(cursor)
        ]
        if under:
            token = statement.texts[under[-1]]  # between two, the cursor is on the second
            if is_name(token) or is_number(token) or (not statement.is_code and statement.is_set_as_code(token)):
                return _with_token(snapshot, token)
            return _with_words(snapshot, statement, range(under[-1], under[-1] + 1))
    addresses = (Spot(each, address) for each in file.statements for address in each.addresses)
    link = next((spot for spot in addresses if spot.location.holds(cursor)), None)
    return _linking_to(snapshot, snapshot.target(file, link.text)) if link else iter(())


def _with_token(snapshot: Snapshot, token: str) -> Iterator[Spot]:
    """Also within a path or an image's name, but `3.4` is not in `3.4.1`, nor `--tls` in `--tls-key`."""
    pattern = re.compile(rf"(?<![\w-])(?<!\d[.,]){re.escape(token)}(?!\w|-\w|[.,]\d)", re.ASCII)
    for statement in _statements(snapshot, [token]):
        yield from (Spot(statement, found.span()) for found in pattern.finditer(statement.text))


def _with_words(snapshot: Snapshot, statement: Statement, word: range) -> Iterator[Spot]:
    """The copies that a change to this word would leave behind."""
    starts = range(max(0, word.stop - PROBE), word.stop)
    for place in _statements(snapshot, [" ".join(statement.texts[start : start + PROBE]) for start in starts]):
        if found := match(Rewording(statement, statement), Swap(word, word), place):
            shared, shift = found[0], found[1].start - word.start
            yield Spot(place, span_of(place, range(shared.start + shift, shared.stop + shift)))


def _linking_to(snapshot: Snapshot, target: str) -> Iterator[Spot]:
    for file in snapshot.files.values():
        for statement in file.statements:
            yield from (
                Spot(statement, each) for each in statement.addresses if snapshot.target(file, each.href) == target
            )


def _statements(snapshot: Snapshot, texts: list[str]) -> Iterator[Statement]:
    phrases = list(map(Phrase.of, texts))
    return (each for file in snapshot.files.values() if any(map(file.letters.has, phrases)) for each in file.statements)
