"""A number, version, date or setting that was changed, and is still stated elsewhere of the same thing."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import combinations

from ikkan.discovery.diff.changed_values import Changed, distinct_changes, is_setting, takes_other_values
from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import File
from ikkan.discovery.diff.leads import Lead, Spot, clues
from ikkan.discovery.diff.letters import A_PHRASE, A_SECTION, A_SENTENCE, Phrase
from ikkan.discovery.diff.quiet import dates_something, may_be_a_version, speaks_of_the_past
from ikkan.discovery.diff.rules.targets import within_addresses
from ikkan.discovery.diff.stated import SELDOM_EQUAL, Stated, stated_in
from ikkan.discovery.diff.statements import Statement
from ikkan.discovery.diff.surroundings import Surroundings, is_next_entry
from ikkan.discovery.weights import Diff
from ikkan.text.tokens import is_name

_MONTHS = 12


def leads(edit: Edit) -> Iterator[Lead]:
    for changed, is_repeated in distinct_changes(edit):
        cause = changed.cause
        found = clues(changed_value=True, telling_value=changed.old.is_telling, changed_again=is_repeated)
        for spot, more in (*_statements(edit, changed), *within_addresses(edit, changed)):
            yield Lead(cause, spot, more if "certain" in more else found | more)


def _statements(edit: Edit, changed: Changed) -> Iterator[tuple[Spot, frozenset[str]]]:
    change, old, new = changed
    restated = list(_restated(edit, changed))
    found = [stated for stated in restated if _may_be_behind(changed, stated)]
    others = (each for each in restated if each.statement.kind == change.old.kind == "line")
    is_kept = any(
        each.statement.file.name != change.old.file.name and each.path == old.path and each.key == old.key
        for each in others
    )
    related = [(stated, relation) for stated in found if (relation := _relation(edit, old, stated, len(found)))]
    around = Surroundings(change, old.text, new.text)
    varies = any(stated.frame == old.frame for stated, _ in related) and takes_other_values(edit, changed)
    for stated, relation in related:
        place = stated.statement
        is_data, is_translation = "line" in (place.kind, change.old.kind), "translation" in relation
        of_the_place = clues(
            example_setting=_is_an_example(old, stated) or _is_an_example(old, old),
            still_in_data=is_kept,
            stated_by_data=is_data and "same_key" in relation,
            only_a_floor=stated.is_floor and not (old.is_floor or is_data),
            varies_by_place=varies and stated.frame == old.frame and not is_translation,
            one_of_several=_is_one_of_several(stated) and not is_translation,
            many_copies=len(related) > Diff.FEW_COPIES and not (is_data or (old.owner and stated.owner)),
            next_entry=is_next_entry(change.new, place),
            past_tense=speaks_of_the_past(place),
        )
        yield stated.spot, of_the_place | relation | (frozenset() if is_translation else around.clues(place))


def _relation(edit: Edit, old: Stated, other: Stated, places: int) -> frozenset[str]:
    """The signs that two equal values are of one thing. Empty if there are none."""
    if edit.translates(old.statement.file, other.statement.file):
        is_in_step = old.statement.kind == other.statement.kind and _position(old) == _position(other)
        return clues(translation=is_in_step and old.value)
    same_key = other.speaks_of(old.key) or old.speaks_of(other.key)
    if is_name(old.key_name) and is_name(other.key_name) and not (old.key <= other.key or other.key <= old.key):
        same_key = False
    if old.value is None and not (old.key == other.key or is_name(old.key_name) or old.path):
        return frozenset()  # `false` stands near any word
    is_otherwise_named = other.owner or (old.key and other.key and old.kind not in SELDOM_EQUAL)
    is_a_rival = old.kind != "version" and (old.is_rivalled_by(other) or other.is_rivalled_by(old))
    if is_a_rival or (is_otherwise_named and not same_key):
        return frozenset()
    shared = old.beside & other.beside
    is_precise = old.kind in ("time", "price") or (old.kind == "version" and old.text.count(".") > 1 and not old.key)
    return clues(
        same_key=same_key,
        word_beside=shared and not same_key,
        words_beside=len(shared) > 1 and not same_key,
        same_sentence=len(shared) == 1 and not same_key and len(old.sentence & other.sentence) > 2,
        same_topic=not (same_key or shared) and is_precise and old.sentence & other.sentence,
        precise_value=is_precise and places <= Diff.FEW_COPIES and not (same_key or shared),
        rare_value=old.kind in SELDOM_EQUAL and places <= Diff.FEW_COPIES,
    )


def _is_one_of_several(stated: Stated) -> bool:
    """As `CUDA 12.4` is, in a list or among tabs that have `CUDA 12.6` too."""
    place = stated.statement
    if not may_be_a_version(stated.kind, stated.text) or place.kind not in ("item", "row", "label", "term"):
        return False
    entries = (
        each
        for each in place.neighbours(Diff.SECTION_REACH)
        if each.kind == place.kind and each.section == place.section
    )
    others = (each for entry in entries for each in stated_in(entry) if may_be_a_version(each.kind, each.text))
    return any(
        each.beside & stated.beside and each.owner == stated.owner and not each.agrees(stated) for each in others
    )


def _position(stated: Stated) -> tuple[int, int]:
    """Its section's number, and which of the section's statements with this value it is in."""
    statement = stated.statement
    earlier = (each for each in statement.file.statements[: statement.index] if stated.text in each.text)
    return statement.section, sum(each.section == statement.section for each in earlier)


def _may_be_behind(changed: Changed, stated: Stated) -> bool:
    """Two data files, or two pages' fields, may differ by design. A place with both values tells of the change."""
    place = stated.statement
    if place.kind == changed.old.statement.kind and place.kind in ("line", "field"):
        return False
    if stated.value is None:
        return is_setting(stated) or (changed.new.text not in place.texts and place.is_set_as_code(stated.text))
    return not dates_something(stated.spot, stated.kind) and not any(
        each.agrees(changed.new) for each in stated_in(place)
    )


def _restated(edit: Edit, changed: Changed) -> Iterator[Stated]:
    old = changed.old
    partners = edit.partners(old.statement.file)
    is_in_vain = _is_an_example(old, old) and not edit.wants_guesses
    for file in dict.fromkeys((*partners, *(() if is_in_vain else edit.audience(changed.change.new)))):
        if file in partners or _may_state(edit, file, old):
            for place in file.remembered(_Values).that_may_agree(old):
                text = place.text.lower()
                if place not in edit.written and any(spelling in text for spelling in old.spellings):
                    words = (Stated(place, *token[1:]) for token in place.tokens) if old.value is None else None
                    stated = [*(words or stated_in(place)), *_short_dates(old, place)]
                    yield from [each for each in stated if each.agrees(old)][:1]


class _Values:
    """A file's statements by their values. Each of an edit's thousand numbers may be spelt with a 5, as in 5k."""

    def __init__(self, file: File) -> None:
        self._concordance = file.concordance
        self._read = set[Statement]()
        self._spellings = set[str]()
        self._by_mark = defaultdict[str, set[Statement]](set)

    def that_may_agree(self, old: Stated) -> list[Statement]:
        if not old.marks:
            return self._concordance.having(*([spelling] for spelling in old.spellings))
        for place in self._concordance.having(*([spelling] for spelling in old.spellings - self._spellings)):
            for stated in () if place in self._read else stated_in(place):
                for mark in stated.marks:
                    self._by_mark[mark].add(place)
            self._read.add(place)
        self._spellings |= old.spellings
        return sorted({place for mark in old.marks for place in self._by_mark[mark]}, key=lambda place: place.index)


def _short_dates(old: Stated, place: Statement) -> Iterator[Stated]:
    """`2/13` could be anything, unless the date is known."""
    if old.value and old.kind == "date" and "/" in place.text and "?" not in old.value.meaning[1:].partition("-")[2]:
        month, day = (int(part) for part in old.value.meaning.split("-")[1:])
        orders = f"0?{month}/0?{day}" + (f"|{day}/0?{month}" if day > _MONTHS else "")
        for found in re.finditer(rf"(?<![\d/])(?:{orders})(?![\d/])", place.text):
            yield Stated(place, *found.span(), old.value)


def _may_state(edit: Edit, file: File, old: Stated) -> bool:
    """Its key may be in a heading some way above, where the words beside it are close."""
    near = partial(file.letters.has_near, old.spellings)
    if old.stands_out:
        return near([()], 0)
    if old.key and near([old.key], A_SECTION if file.letters.has(Phrase.of(old.key_name)) else A_SENTENCE):
        return True
    is_one_enough = old.is_telling and not (old.key and old.kind == "number")
    needed = 1 if edit.wants_guesses or is_one_enough else 2
    return old.value is not None and near(combinations(sorted(old.beside), needed), A_PHRASE)


def _is_an_example(old: Stated, place: Stated) -> bool:
    """An example may set and require what it likes, but the version that it names is meant to be used."""
    if place.statement.kind == "code" and place is old and old.is_floor:
        return True
    return place.statement.kind == "code" and not (
        place.is_default or old.kind == "version" or old.is_floor or old.owner
    )
