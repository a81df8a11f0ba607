"""The values that an edit changed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ikkan.discovery.diff.changes import Rewording
from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import PlainFile
from ikkan.discovery.diff.leads import Cause, span_of
from ikkan.discovery.diff.quiet import dates_something, numbers_its_entry
from ikkan.discovery.diff.stated import Stated, stated_in
from ikkan.discovery.diff.statements import Statement
from ikkan.discovery.weights import Diff

_DIGITS = re.compile(r"\d+")


class Changed(NamedTuple):
    change: Rewording
    old: Stated
    new: Stated

    @property
    def cause(self) -> Cause:
        return Cause("value", self.old.text, self.new.text, self.new.spot, self.change.old)


def distinct_changes(edit: Edit) -> list[tuple[Changed, bool]]:
    """One of each kind, and whether the edit made it again. An example's file and a date of the past make none."""
    alike: dict[object, list[Changed]] = defaultdict(list)
    for change in (*edit.changes.reworded, *edit.code_changes.reworded):
        is_sample = isinstance(change.old.file, PlainFile) and change.old.file.is_sample
        for each in () if is_sample else changed_values(change):
            is_about_something = (each.old.key or change.old.kind != "line") and not numbers_its_entry(each.old.spot)
            if is_about_something and not dates_something(each.old.spot, each.old.kind):
                alike[each.old.text, each.new.text, each.old.key or each.old.beside].append(each)
    return [(first, bool(others)) for first, *others in alike.values()]


def changed_values(change: Rewording) -> Iterator[Changed]:
    old, new = change.old, change.new
    went, came = [], []
    is_one_word = len(change.swaps) == 1 and len(change.swaps[0].old) == len(change.swaps[0].new) == 1
    if is_one_word or any(_DIGITS.search(old.texts[index]) for swap in change.swaps for index in swap.old):
        before, after = (_swapped(each, [swap[side] for swap in change.swaps]) for side, each in enumerate((old, new)))
        went, came = _surplus(before, after), _surplus(after, before)
    for stated in went:
        own, others = ([each for each in some if _family(each) == _family(stated)] for some in (went, came))
        if len(own) == len(others) and stated.owner == (successor := others[own.index(stated)]).owner:
            yield Changed(change, stated, successor)
    if not went and is_one_word and old.key == new.key:
        was, now = (
            Stated(each, *each.tokens[part.start][1:]) for each, part in zip((old, new), change.swaps[0], strict=True)
        )
        if was.key and is_setting(was) and not was.agrees(now):
            yield Changed(change, was, now)


def is_setting(word: Stated) -> bool:
    """A data file's value, a cell of its own, or a default; not any word of a description."""
    statement = word.statement
    is_cell = any(cell.strip("\"'") == word.text for cell in statement.cells)
    is_assigned = statement.is_code and re.search(r"[:=] ?[\"']?$", statement.text[: word.start]) is not None
    return is_assigned or is_cell or word.is_default


def _swapped(statement: Statement, parts: list[range]) -> list[Stated]:
    """Those that the change touched come last, so of two equal values it is that one which is left over."""
    spans = [span_of(statement, part) for part in parts if part]
    return sorted(
        stated_in(statement), key=lambda each: any(each.start < end and start < each.end for start, end in spans)
    )


def _surplus(these: list[Stated], those: list[Stated]) -> list[Stated]:
    spare, surplus = list(those), []
    for stated in these:
        if match := next((each for each in spare if each.agrees(stated)), None):
            spare.remove(match)
        else:
            surplus.append(stated)
    return surplus


def _family(stated: Stated) -> str:
    return "number" if stated.kind == "version" else stated.kind


def takes_other_values(edit: Edit, changed: Changed) -> bool:
    """Whether the same words stand elsewhere with a third value. Then each place has its own, by design."""
    change, old, new = changed
    statement = old.statement
    before = [token.text for token in statement.tokens if token.end <= old.start]
    lead = statement.key if statement.kind == "row" else " ".join(before[-3:])
    if old.value is None or old.owner or len(lead) < Diff.SHORT_STATEMENT:
        return False
    for file in edit.files_with(change.new, lead):
        for place in file.concordance.having(lead.split()):
            if place.kind == statement.kind and all(text in place.text for text in lead.split()):
                framed = (
                    each for each in stated_in(place) if each.frame == old.frame and _family(each) == _family(old)
                )
                if any(not each.agrees(old) and not each.agrees(new) for each in framed):
                    return True
    return False
