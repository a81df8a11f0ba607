"""Each record's field changes over time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ikkan.document.records.model import Tree
from ikkan.history.timeline import date_of
from ikkan.pairing.entries import Entry, entries
from ikkan.pairing.succession import successors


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


def follow_records(page: str, versions: Iterable[tuple[int, Sequence[Tree]]]) -> list[RecordHistory]:
    """The records that a page has had, given the time and the trees of each version."""
    histories: list[RecordHistory] = []
    living: dict[Entry, RecordHistory] = {}
    for time, trees in versions:
        date = date_of(time)
        places = {
            entry: " > ".join([*tree.headings[1:], *(holder.name for holder in entry.above)])
            for tree in trees
            for entry in entries([tree])
        }
        former = successors({entry: history.place for entry, history in living.items()}, places)
        continued = {entry: living.pop(old) for entry, old in former.items()}
        for history in living.values():
            history.removed = date
        living = {}
        for entry, place in places.items():
            fields = {each.label: each.value for each in entry.record.fields}
            if entry not in continued:
                histories.append(RecordHistory(page, "", "", date, None, fields))
            history = living[entry] = continued.get(entry) or histories[-1]
            history.changes += _differences(history.fields, fields, date)
            history.record, history.place, history.fields = entry.name.value, place, fields
    return histories


def _differences(before: Mapping[str, str], after: Mapping[str, str], date: str) -> Iterator[FieldChange]:
    for name in {**before, **after}:
        if before.get(name) != after.get(name):
            yield FieldChange(date, name, before.get(name), after.get(name))
