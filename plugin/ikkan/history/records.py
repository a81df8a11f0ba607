"""Each record's field changes over time. Extracting the records is not done here."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ikkan.history.timeline import date_of

_ALIKE = 60
"""Percent."""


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
    before = [Record(each.record, each.fields, each.place) for each in living]
    former: dict[int, int] = {}
    for likeness in _LIKENESSES:
        taken = set(former.values())
        olds, news = _grouped(before, likeness), _grouped(records, likeness)
        for key in filter(olds.__contains__, news):
            old, new = [i for i in olds[key] if i not in taken], [i for i in news[key] if i not in former]
            if likeness is _whole or (len(olds[key]) == len(news[key]) == 1 and likeness is not _same_name):
                former |= zip(new, old, strict=False)
            elif likeness is not _all_but_name:
                former |= _most_alike({i: records[i] for i in new}, {i: before[i] for i in old})
    return former


def _whole(record: Record) -> Hashable:
    return record.name, record.place, tuple(record.fields.items())


def _same_name(record: Record) -> Hashable:
    return record.name


def _all_but_name(record: Record) -> Hashable:
    """Two records that share no more than "string" and "no" are not one record renamed."""
    rest = _rest(record)
    return (record.place, rest) if len(rest) >= 20 else object()


_LIKENESSES: tuple[Callable[[Record], Hashable], ...] = (
    _whole,
    lambda record: (record.name, record.place),
    lambda record: (record.name, tuple(record.fields)),
    _same_name,
    _all_but_name,
)


def _rest(record: Record) -> str:
    return " ".join(value for value in record.fields.values() if value != record.name)


def _grouped(records: Sequence[Record], likeness: Callable[[Record], Hashable]) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for index, record in enumerate(records):
        groups[likeness(record)].append(index)
    return dict(groups)


def _most_alike(new: Mapping[int, Record], old: Mapping[int, Record]) -> dict[int, int]:
    """Where a name is not enough to tell records apart, their values do."""
    from rapidfuzz.fuzz import ratio

    pairs: dict[int, int] = {}
    for score, one, other in sorted((-ratio(_rest(new[i]), _rest(old[j])), i, j) for i in new for j in old):
        if -score >= _ALIKE and one not in pairs and other not in pairs.values():
            pairs[one] = other
    return pairs


def _differences(before: Mapping[str, str], after: Mapping[str, str], date: str) -> Iterator[FieldChange]:
    for name in {**before, **after}:
        if before.get(name) != after.get(name):
            yield FieldChange(date, name, before.get(name), after.get(name))
