"""Two places that a constraint says must agree: which of them is behind, and the edits that bring it up to date."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ikkan.constraints.model import Constraint
from ikkan.discovery.diff.changes import Rewording, changes_in
from ikkan.discovery.diff.files import DATA, File, PageFile
from ikkan.discovery.diff.leads import Spot
from ikkan.discovery.diff.statements import Statement
from ikkan.findings import Location, TextEdit
from ikkan.repair.copies import carried
from ikkan.repair.differences import Difference, differences
from ikkan.repair.past import Past
from ikkan.repair.rewriting import Change, rewritten
from ikkan.repair.scalars import scalars
from ikkan.repair.sheets import Sheet, Sheets, UncertainError
from ikkan.repair.values import revalued
from ikkan.selection.model import Item
from ikkan.text.fold import fold, without_full_stop
from ikkan.text.traced import Span
from ikkan.text.values import same_value, whole_value

_UNKNOWN = "neither the edit nor history shows which side is right"
_ALWAYS = 10**9
"""The age of what has stood since its file began."""


class Said(NamedTuple):
    item: Item
    location: Location
    is_count: bool

    @property
    def text(self) -> str:
        return fold(self.item.typed)


class _Story(NamedTuple):
    """Ages, in commits."""

    since: int
    """Of the change that made it say what it says."""
    left: int | None
    """Of the change by which it stopped saying what the other side says."""


class Differing:
    def __init__(self, sheets: Sheets, constraint: Constraint, one: Said, other: Said) -> None:
        self._sheets, self._constraint, self.sides = sheets, constraint, (one, other)

    def behind(self, past: Past) -> int:
        """The side that still says what the other one said before, and has not changed since that one did."""
        stories = [self._story(past, own, other) for own, other in (self.sides, self.sides[::-1])]
        for side, (own, other) in enumerate((stories, stories[::-1])):
            # A number that never was today's count can't have been changed away from it.
            is_outgrown = self.sides[1 - side].is_count and not self.sides[side].is_count and own.left is None
            if is_outgrown or (other.left is not None and other.left < own.since):
                return side
        raise UncertainError(_UNKNOWN)

    def _story(self, past: Past, own: Said, other: Said) -> _Story:
        if own.is_count:  # it follows its list, and has had the other's value at the latest when that last changed
            older = past.versions(own.location.file)
            text = self._sheets(own.location.file).text
            age = next((past.age(each.ended_by) for each in older if each.sheet.text != text), _ALWAYS)
            return _Story(age, age if age < _ALWAYS else None)
        since = None
        for texts, commit in _earlier(past, self._spots(own)):
            said = " ".join(texts or ())
            if texts is None or not self._agree(said, own.text):
                since = past.age(commit) if since is None else since
                if texts and self._agree(said, other.text):
                    return _Story(since, past.age(commit))
        return _Story(_ALWAYS if since is None else since, None)

    def _agree(self, one: str, other: str) -> bool:
        one, other = without_full_stop(one), without_full_stop(other)
        return one == other or (self._goes_by_meaning and same_value(one, other, "version" * ("." in one)))

    @property
    def _goes_by_meaning(self) -> bool:
        rule = self._constraint
        is_rewritten = rule.every.rewriting.replace or rule.other.rewriting.replace
        return rule.compare in ("values", "records") or bool(is_rewritten) or any(one.is_count for one in self.sides)

    def edits(self, side: int) -> tuple[TextEdit, ...]:
        """Those that make this side say what the other does."""
        own, other = self.sides[side], self.sides[1 - side]
        if own.is_count:
            raise UncertainError("the number is newer than the list that it counts")
        spots = self._spots(own)
        if not isinstance(file := spots[0].statement.file, PageFile) and not DATA.search(file.name):
            raise UncertainError("the side that is behind is source code")
        if self._goes_by_meaning and len(spots) == 1 and whole_value(own.text) and whole_value(other.text):
            return revalued(self._sheets, spots[0], own.text, other.text, alone=True)
        if any(side.item.text and side.text.casefold() != side.item.value.casefold() for side in self.sides):
            raise UncertainError  # what is compared is not what is written
        try:
            models = self._spots(other)
        except UncertainError:  # on another site, or printed by a program
            models = []
        if len(spots) == 1 and not (models and _are_written_alike(spots[0], models[0], other.text)):
            return rewritten(self._sheets, spots[0].statement, [Change.to(_span(spots[0]), other.item.typed)])
        if len(spots) != len(models):
            raise UncertainError
        return tuple(edit for pair in zip(spots, models, strict=True) for edit in self._copied(*pair))

    def _copied(self, spot: Spot, model: Spot) -> tuple[TextEdit, ...]:
        change, start, first = Rewording(spot.statement, model.statement), spot.start, model.start
        changes = [
            carried(change, Difference((start + a, start + b), (first + c, first + d)), 0, spot.statement)
            for (a, b), (c, d) in differences(spot.text, model.text, joined=True)
        ]
        return rewritten(self._sheets, spot.statement, changes) if changes else ()

    def _spots(self, said: Said) -> list[Spot]:
        """Where its source has an item: within one statement, or as several whole ones."""
        at, text = said.location, said.text
        file = self._sheets(at.file).file
        if not at.exact or said.is_count:
            raise UncertainError("it is generated")
        found = [spot for statement in file.statements for spot in _occurrences(statement, text)]
        places = [(spot, spot.location) for spot in found]
        # A field's place is its whole value, and a rendered page's may be a little off.
        on_the_line = [spot for spot, place in places if place.file == at.file and place.line == at.line]
        if exact := [spot for spot, place in places if place == at] or on_the_line:
            if len(exact) > 1:
                raise UncertainError
            return exact
        if escaped := _escaped(self._sheets(at.file), at, text):
            return [escaped]
        lines = range(at.line, (at.end_line or at.line) + 1)
        several = [
            Spot(each) for each in file.statements if each.text in f"{text}." and file.locate(each).line in lines
        ]
        if without_full_stop(" ".join(spot.text for spot in several)) != without_full_stop(text):
            raise UncertainError
        return several


def settled(pairs: Sequence[Differing], past: Past | None) -> tuple[TextEdit, ...]:
    """One item's pairs: it is ahead of all its counterparts, or behind them all while they agree."""
    if past is None:
        raise UncertainError(_UNKNOWN)
    sides = {pair.behind(past) for pair in pairs}
    if len(sides) > 1 or (sides == {0} and len({pair.sides[1].text for pair in pairs}) > 1):
        raise UncertainError(_UNKNOWN)
    return pairs[0].edits(0) if sides == {0} else tuple(edit for pair in pairs for edit in pair.edits(1))


def _escaped(sheet: Sheet, at: Location, text: str) -> Spot | None:
    """A string in a data file, between its quotes."""
    start = sheet.span(at)[0]
    for (first, last), value, _ in (scalars(sheet.text, sheet.data_format) if sheet.data_format else None) or ():
        if first <= start < last and without_full_stop(fold(value)) == without_full_stop(text):
            for line in (each for each in sheet.file.statements if each.span[0] <= first and last <= each.span[1]):
                return next(_occurrences(line, fold(sheet.text[first + 1 : last - 1])), None)
    return None


def _are_written_alike(spot: Spot, model: Spot, text: str) -> bool:
    """Both as code or both as prose, and with no escape that belongs to the model's format."""
    return spot.statement.is_code == model.statement.is_code and model.text == text


def _span(spot: Spot) -> Span:
    return spot.start, spot.start + len(spot.text)


def _occurrences(statement: Statement, text: str) -> Iterator[Spot]:
    start = -1
    while text and (start := statement.text.find(text, start + 1)) >= 0:
        yield Spot(statement, (start, start + len(text)))


def _earlier(past: Past, spots: Sequence[Spot]) -> Iterator[tuple[list[str] | None, str]]:
    """What the places said before each commit that changed them, newest first. None before they were written."""
    file = spots[0].statement.file
    written = _lines(file, spots)
    for older, commit in past.versions(file.name):
        if older.text.count(written) == file.source.text.count(written):
            continue  # which spares parsing most versions
        changes = changes_in([(older.file, file)])
        formers = {pair.new: pair.old for pair in changes.reworded}
        moved = [_former(spot, formers.get(spot.statement), older.file) for spot in spots]
        if any(spot.statement in changes.added for spot in spots) or None in moved:
            yield None, commit
            return
        spots, file = [spot for spot in moved if spot], older.file
        written = _lines(file, spots)
        yield [spot.text for spot in spots], commit


def _lines(file: File, spots: Sequence[Spot]) -> str:
    first, last = (file.locate(spot.statement) for spot in (spots[0], spots[-1]))
    return "\n".join(file.source.text.split("\n")[first.line - 1 : last.end_line or last.line])


def _former(spot: Spot, was: Statement | None, older: File) -> Spot | None:
    statement = spot.statement
    if was is None:
        same = (each for each in older.statements if each.text == statement.text)
        was = min(same, key=lambda each: abs(each.index - statement.index), default=None)
        return Spot(was, spot.part) if was else None
    start, end = _span(spot)
    first, last = start, end
    for (a, b), (c, d) in differences(statement.text, was.text):
        # What changed at an edge of the spot is part of it, unless it only came or went beside it.
        if b <= start and (a < b or was.text[c:d].endswith(" ")):
            first = start + d - b
        elif a <= start:
            first = c
        if b < end or (b == end and (a < b or not was.text[c:d].startswith(" "))):
            last = end + d - b
        elif a < end:
            last = d
    return Spot(was, (first, max(first, last)))
