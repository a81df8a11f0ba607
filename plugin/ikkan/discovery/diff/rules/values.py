"""A number, version, date or setting that was changed, and is still stated elsewhere of the same thing."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import NamedTuple

from ikkan.discovery.diff.changes import Rewording
from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import File, PlainFile
from ikkan.discovery.diff.leads import Cause, Lead, Spot, clues
from ikkan.discovery.diff.letters import Phrase
from ikkan.discovery.diff.quiet import dates_something, speaks_of_the_past
from ikkan.discovery.diff.stated import Stated, stated_in
from ikkan.discovery.diff.statements import Statement
from ikkan.discovery.diff.surroundings import Surroundings, is_next_entry
from ikkan.discovery.weights import Diff
from ikkan.text.values import values_in

_DIGITS = re.compile(r"\d+")
_A_PHRASE, _A_SENTENCE, _A_SECTION = 50, 120, 800
"""In bytes."""
_MONTHS = 12
_SELDOM_EQUAL = ("phone", "ip", "date")


class Changed(NamedTuple):
    change: Rewording
    old: Stated
    new: Stated


def leads(edit: Edit) -> Iterator[Lead]:
    alike: dict[object, list[Changed]] = defaultdict(list)
    for change in (*edit.changes.reworded, *edit.code_changes.reworded):
        is_sample = isinstance(change.old.file, PlainFile) and change.old.file.is_sample
        for each in () if is_sample else changed_values(change):
            if not dates_something(each.old.spot, each.old.kind):
                alike[each.old.text, each.new.text, each.old.key or each.old.beside].append(each)
    for some in alike.values():
        yield from _follow(edit, some[0], is_repeated=len(some) > 1)
        if some[0].old.kind == "phone":
            yield from _dialled(edit, some[0])


def changed_values(change: Rewording) -> Iterator[Changed]:
    old, new = change.old, change.new
    went, came = [], []
    is_one_word = len(change.swaps) == 1 and len(change.swaps[0].old) == len(change.swaps[0].new) == 1
    if is_one_word or any(
        _DIGITS.search(" ".join(old.texts[slice(each.old.start, each.old.stop)])) for each in change.swaps
    ):
        before, after = stated_in(old), stated_in(new)
        went, came = _surplus(before, after), _surplus(after, before)
    for stated in went:
        own, others = ([each for each in some if _family(each) == _family(stated)] for some in (went, came))
        if len(own) == len(others) and stated.owner == (successor := others[own.index(stated)]).owner:
            yield Changed(change, stated, successor)
    if not went and is_one_word and old.key == new.key:
        was, now = (
            Stated(each, *each.tokens[part.start][1:]) for each, part in zip((old, new), change.swaps[0], strict=True)
        )
        if was.key and _is_setting(was):
            yield Changed(change, was, now)


def _is_setting(word: Stated) -> bool:
    """A data file's value, a cell of its own, or a default; not any word of a description."""
    statement = word.statement
    is_cell = any(cell.strip("\"'") == word.text for cell in statement.cells)
    is_assigned = statement.is_code and re.search(r"[:=] ?[\"']?$", statement.text[: word.start]) is not None
    return is_assigned or is_cell or word.is_default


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


def _follow(edit: Edit, changed: Changed, *, is_repeated: bool) -> Iterator[Lead]:
    change, old, new = changed
    if old.statement.kind == "line" and not old.key:
        return
    found = [stated for stated in _restated(edit, changed) if _may_be_behind(changed, stated)]
    related = [(stated, relation) for stated in found if (relation := _relation(edit, old, stated, len(found)))]
    cause = Cause("value", old.text, new.text, new.spot, change.old)
    around = Surroundings(change, cause.old, cause.new)
    of_the_change = clues(
        changed_value=True,
        telling_value=_is_telling(old),
        changed_again=is_repeated,
    )
    varies = any(stated.frame == old.frame for stated, _ in related) and takes_other_values(edit, changed)
    for stated, relation in related:
        place, kinds = stated.statement, (stated.statement.kind, old.statement.kind)
        of_the_place = clues(
            example_setting=_is_an_example(old, place) or _is_an_example(old, old.statement),
            stated_by_data="line" in kinds and "same_key" in relation,
            only_a_floor=stated.is_floor and not old.is_floor and "line" not in kinds,
            varies_by_place=varies and stated.frame == old.frame and "translation" not in relation,
            many_copies=len(related) > Diff.FEW_COPIES and "line" not in kinds and not (old.owner and stated.owner),
            next_entry=is_next_entry(change.new, place),
            past_tense=speaks_of_the_past(place),
        )
        nearby = around.clues(place) if "translation" not in relation else frozenset()
        yield Lead(cause, stated.spot, of_the_change | of_the_place | relation | nearby)
    yield from _in_addresses(edit, changed, cause, of_the_change)


def _relation(edit: Edit, old: Stated, other: Stated, places: int) -> frozenset[str]:
    """The signs that two equal values are of one thing. Empty if there are none."""
    if edit.translates(old.statement.file, other.statement.file):
        is_in_step = old.statement.kind == other.statement.kind and _position(old) == _position(other)
        return clues(translation=is_in_step and old.value)
    same_key = other.speaks_of(old.key) or old.speaks_of(other.key)
    if (other.owner and not same_key) or (
        old.kind != "version" and (old.is_rivalled_by(other) or other.is_rivalled_by(old))
    ):
        return frozenset()
    if old.key and other.key and not same_key and old.kind not in _SELDOM_EQUAL:
        return frozenset()
    shared = old.beside & other.beside
    is_precise = old.kind in ("time", "price") or (old.kind == "version" and old.text.count(".") > 1 and not old.key)
    return clues(
        same_key=same_key,
        word_beside=shared and not same_key,
        words_beside=len(shared) > 1 and not same_key,
        same_topic=not (same_key or shared) and is_precise and old.sentence & other.sentence,
        precise_value=is_precise and places <= Diff.FEW_COPIES and not (same_key or shared),
        rare_value=old.kind in _SELDOM_EQUAL and places <= Diff.FEW_COPIES,
    )


def _position(stated: Stated) -> tuple[int, int]:
    """Its section's number, and which of the section's statements with this value it is in."""
    statement = stated.statement
    section = statement.block.section.index if statement.block else 0
    earlier = (each for each in statement.file.statements[: statement.index] if stated.text in each.text)
    return section, sum(bool(each.block and each.block.section.index == section) for each in earlier)


def _may_be_behind(changed: Changed, stated: Stated) -> bool:
    """Two data files, or two pages' fields, may differ by design. A place with both values tells of the change."""
    place = stated.statement
    if place.kind == changed.old.statement.kind and place.kind in ("line", "field"):
        return False
    if stated.value is None:
        return _is_setting(stated) or (changed.new.text not in place.texts and place.is_set_as_code(stated.text))
    return not dates_something(stated.spot, stated.kind) and not any(
        each.agrees(changed.new) for each in stated_in(place)
    )


def _restated(edit: Edit, changed: Changed) -> Iterator[Stated]:
    old = changed.old
    partners = edit.partners(old.statement.file)
    is_in_vain = _is_an_example(old, old.statement) and not edit.wants_guesses
    for file in dict.fromkeys((*partners, *(() if is_in_vain else edit.audience(changed.change.new)))):
        if file in partners or _may_state(edit, file, old):
            for place in edit.untouched(file):
                text = place.text.lower()
                if any(spelling in text for spelling in old.spellings):
                    words = (Stated(place, *token[1:]) for token in place.tokens) if old.value is None else None
                    stated = [*(words or stated_in(place)), *_short_dates(old, place)]
                    yield from [each for each in stated if each.agrees(old)][:1]


def _short_dates(old: Stated, place: Statement) -> Iterator[Stated]:
    """`2/13` could be anything, unless the date is known."""
    if old.value and old.kind == "date" and "/" in place.text and "?" not in old.value.meaning[1:].partition("-")[2]:
        month, day = (int(part) for part in old.value.meaning.split("-")[1:])
        orders = f"0?{month}/0?{day}" + (f"|{day}/0?{month}" if day > _MONTHS else "")
        for found in re.finditer(rf"(?<![\d/])(?:{orders})(?![\d/])", place.text):
            yield Stated(place, *found.span(), old.value)


def _stands_out(old: Stated) -> bool:
    return old.kind in _SELDOM_EQUAL or (old.kind == "version" and old.text.count(".") > 1)


def _may_state(edit: Edit, file: File, old: Stated) -> bool:
    """Its key may be in a heading some way above, where the words beside it are close."""
    near = partial(file.letters.has_near, old.spellings)
    if _stands_out(old):
        return near([()], 0)
    if old.key and near([old.key], _A_SECTION if file.letters.has(Phrase.of(old.key_name)) else _A_SENTENCE):
        return True
    needed = (
        1
        if edit.wants_guesses or (_is_telling(old) and (not old.key or old.kind != "number")) or old.kind == "version"
        else 2
    )
    return old.value is not None and near(combinations(sorted(old.beside), needed), _A_PHRASE)


def _is_telling(old: Stated) -> bool:
    return old.kind not in ("number", "word") or (
        old.kind == "number" and len(old.text) > 2 and old.text[0].isdecimal()
    )


def _is_an_example(old: Stated, statement: Statement) -> bool:
    """An example may set what it likes, but the version that it names is meant to be used."""
    return statement.kind == "code" and not (old.kind == "version" or old.is_floor or old.owner)


def takes_other_values(edit: Edit, changed: Changed) -> bool:
    """Whether the same words stand elsewhere with a third value. Then each place has its own, by design."""
    change, old, new = changed
    statement = old.statement
    before = [token.text for token in statement.tokens if token.end <= old.start]
    lead = statement.key if statement.kind == "row" else " ".join(before[-3:])
    if old.value is None or old.owner or len(lead) < Diff.SHORT_STATEMENT:
        return False
    for file in edit.files_with(change.new, lead):
        for place in file.statements:
            if place.kind == statement.kind and all(text in place.text for text in lead.split()):
                framed = (
                    each for each in stated_in(place) if each.frame == old.frame and _family(each) == _family(old)
                )
                if any(not each.agrees(old) and not each.agrees(new) for each in framed):
                    return True
    return False


def _in_addresses(edit: Edit, changed: Changed, cause: Cause, of_the_change: frozenset[str]) -> Iterator[Lead]:
    """A version in a link's target, after the name that it is of; and a port after a host."""
    old = changed.old
    value = rf"{re.escape(old.text.removeprefix('v'))}(?!\.?\d)"
    is_own_page = old.kind == "version" and not old.key and _stands_out(old)
    if old.kind == "version" and (old.key or is_own_page):
        names, pattern = old.key, re.compile(rf"(?<![\d.]){value}")
    elif old.kind == "number" and "port" in old.key | old.beside:
        names, pattern = frozenset(), re.compile(rf"(?:(?<=localhost:)|(?<=\.\d:)){value}")
    else:
        return
    for file in [changed.new.statement.file] if is_own_page else edit.audience(changed.change.new):
        is_there = file.letters.has_near(old.spellings, [names], _A_PHRASE) and pattern.search(file.source.text)
        for place in edit.untouched(file) if is_there else ():
            for spot in _spots(place, pattern, names):
                yield Lead(cause, spot, of_the_change | clues(word_beside=True, past_tense=speaks_of_the_past(place)))


def _spots(place: Statement, pattern: re.Pattern[str], names: frozenset[str]) -> Iterator[Spot]:
    for address in place.addresses:
        if (found := pattern.search(address.href)) and all(
            name in address.href[: found.start()].lower() for name in names
        ):
            yield Spot(place, address)
    if ("://" in place.text or "localhost" in place.text) and (found := pattern.search(place.text)) and not names:
        yield Spot(place, found.span())


def _dialled(edit: Edit, changed: Changed) -> Iterator[Lead]:
    """A link's target is a place of its own, also under the label that was edited."""
    change, old, new = changed
    cause = Cause("value", old.text, new.text, new.spot, change.old)
    for file in edit.audience(change.new):
        for statement in file.statements if "tel:" in file.source.text else ():
            for address in statement.addresses:
                if address.href.startswith("tel:") and any(
                    old.value and old.value.agrees(each) for each in values_in(address.href)
                ):
                    yield Lead(cause, Spot(statement, address), clues(certain=True))
