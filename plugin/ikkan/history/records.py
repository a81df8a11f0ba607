"""Each record's field changes over time. Extracting the records is not done here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ikkan.history.timeline import date_of


class Record(NamedTuple):
    """A record in one version of a page."""

    name: str
    """The value that identifies it, such as a table row's first cell."""
    fields: Mapping[str, str]
    place: str = ""
    """The heading above it, which tells apart records of one name."""


@dataclass(frozen=True)
class FieldChange:
    date: str
    field: str
    before: str | None
    after: str | None


@dataclass
class RecordHistory:
    page: str
    record: str
    place: str
    added: str
    removed: str | None
    fields: dict[str, str]
    """As they last stood."""
    changes: list[FieldChange] = field(default_factory=list)


def follow_records(page: str, versions: Iterable[tuple[int, Sequence[Record]]]) -> list[RecordHistory]:
    """The records that a page has had, given the time and the records of each version."""
    histories: list[RecordHistory] = []
    living: list[RecordHistory] = []
    for time, records in versions:
        date = date_of(time)
        former = _match(living, records)
        for index in set(range(len(living))) - set(former.values()):
            living[index].removed = date
        continued = []
        for index, record in enumerate(records):
            if index in former:
                history = living[former[index]]
                history.changes += _differences(history.fields, record.fields, date)
                history.record, history.place, history.fields = record.name, record.place, dict(record.fields)
            else:
                history = RecordHistory(page, record.name, record.place, date, None, dict(record.fields))
                histories.append(history)
            continued.append(history)
        living = continued
    return histories


def _match(living: Sequence[RecordHistory], records: Sequence[Record]) -> dict[int, int]:
    """The position that each record had before. The surest likeness is tried first; rows may move, or be renamed."""
    before = [_likenesses(Record(each.record, each.fields, each.place)) for each in living]
    after = [_likenesses(record) for record in records]
    former: dict[int, int] = {}
    for level in range(len(after[0]) if after else 0):
        waiting = defaultdict(list)
        for index in sorted(set(range(len(living))) - set(former.values()), reverse=True):
            waiting[before[index][level]].append(index)
        for index, likenesses in enumerate(after):
            if index not in former and likenesses[level] and waiting[likenesses[level]]:
                former[index] = waiting[likenesses[level]].pop()
    return former


def _likenesses(record: Record) -> tuple[tuple[object, ...], ...]:
    fields = tuple(sorted(record.fields.items()))
    others = tuple(item for item in fields if item[1] != record.name)
    # Two records that share no more than "string" and "no" are not one record renamed.
    renamed = (record.place, others) if sum(len(value) for _, value in others) >= 20 else ()
    name, place = record.name, record.place
    return (name, place, fields), (name, place), (name, fields), (name, tuple(sorted(record.fields))), renamed


def _differences(before: Mapping[str, str], after: Mapping[str, str], date: str) -> Iterator[FieldChange]:
    for name in {**before, **after}:
        if before.get(name) != after.get(name):
            yield FieldChange(date, name, before.get(name), after.get(name))
