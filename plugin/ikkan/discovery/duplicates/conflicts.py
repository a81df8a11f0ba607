"""Which of the differences between two trees are disagreements."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ikkan.discovery.duplicates.copies import Link
from ikkan.discovery.duplicates.subjects import Relation
from ikkan.discovery.weights import Paragraphs, Records
from ikkan.pairing.entries import Pair, is_list
from ikkan.pairing.matching import Cell
from ikkan.pairing.prose import Change, sole_change
from ikkan.text.attributes import DESCRIPTION, INCIDENTAL, NAME
from ikkan.text.scripts import is_japanese
from ikkan.text.terms import overlap
from ikkan.text.values import conflict, is_literal, is_telling, plain
from ikkan.text.words import words

_PARTS_PLAYED = ("role", "responsibility", "役割", "担当")
"""One person has another of these in each project."""
_SAME_THINGS = WeakKeyDictionary[Link, list[Pair]]()
_TRAILING = re.compile(r"[;,](?= ?[])}]|$)")
_PLACEHOLDER = re.compile(r"<[^<>]+>|\{\{.*\}\}|\.\.\.|…")


class Conflict(NamedTuple):
    pair: Pair
    cell: Cell
    weight: float
    change: Change | None = None
    """Within prose."""


def conflicts(link: Link) -> Iterator[Conflict]:
    pairs, identified = same_things(link), set(link.identified)
    cells = [(pair, cell) for pair in pairs for cell in link.matching.cells(pair) if cell.attribute not in INCIDENTAL]
    clashing = [(pair, cell) for pair, cell in cells if not cell.is_prose and _clash(link, pair, cell)]
    filled, clashes = (Counter(cell.attribute for _, cell in some) for some in (cells, clashing))
    for pair, cell in clashing:
        share = clashes[cell.attribute] / filled[cell.attribute]
        if clashes[cell.attribute] == 1 or share <= _most_in_conflict(link, clashes[cell.attribute]):
            yield Conflict(pair, cell, _weight(link, pair, pair in identified) * (1 - share / 4) * _clarity(cell))
    troubled = {pair for pair, _ in clashing}
    for pair, cell in cells:
        if cell.is_prose and pair not in troubled and (change := _reworded(link, pair, cell)):
            yield Conflict(
                pair, cell, _weight(link, pair, pair in identified) * Paragraphs.SURENESS[change.kind], change
            )
    if not link.is_translation:
        yield from _renamed(
            link, [pair for pair in pairs if pair not in troubled and pair not in link.matching.translated]
        )


def _most_in_conflict(link: Link, count: int) -> float:
    """A column that differs in a larger share of its rows is meant to. The surer the copy, the more that takes."""
    if link.identified:
        return Records.MOST_IN_CONFLICT["identified"]
    is_guide = link.one.subject.is_guide or link.other.subject.is_guide
    is_same = link.relation == Relation.SAME or (is_guide and link.is_whole and count == 2)
    return Records.MOST_IN_CONFLICT["same" if is_same else "unrelated"]


def same_things(link: Link) -> list[Pair]:
    """The paired records that describe one thing, and not two things with one name."""
    if link not in _SAME_THINGS:
        identified = set(link.identified)
        _SAME_THINGS[link] = [pair for pair in link.matching.pairs if _is_one_thing(link, pair, pair in identified)]
    return _SAME_THINGS[link]


def _is_one_thing(link: Link, pair: Pair, is_identified: bool) -> bool:
    short, long = sorted(len(entry.path) for entry in pair)
    is_plain = link.relation == Relation.SAME and short > 1
    if is_identified and (is_plain or short == long != 2):
        return True
    if link.relation == Relation.PARALLEL:
        return is_identified and _described_alike(link, pair) >= Records.COPIED
    if (short < long or link.relation == Relation.UNRELATED) and not (link.covers_one or is_identified):
        return False
    if link.agreement < Records.LEAST_AGREEMENT[link.relation.name.lower()] or (
        pair[0].is_phrase and pair[0].path != pair[1].path
    ):
        return False
    is_slight = len(link.matching.pairs) < Records.SEVERAL and (
        link.relation == Relation.UNRELATED or not link.is_whole
    )
    least = (
        Records.COPIED
        if is_slight and not _share_values(link)
        else Records.LEAST_DESCRIPTION_OVERLAP[link.relation.name.lower()]
    )
    return _described_alike(link, pair) >= least


def _share_values(link: Link) -> bool:
    """Whether rows agree with their partners in values that two things would seldom have by chance."""
    cells = [cell for pair in link.matching.pairs for cell in link.matching.cells(pair) if not cell.is_prose]
    agreeing = (cell for cell in cells if cell.attribute != "type" and link.matching.agrees(cell))
    return link.is_tabular and sum(is_telling(cell.one.value) for cell in agreeing) > 1


def _described_alike(link: Link, pair: Pair) -> float:
    texts = [entry.fields[DESCRIPTION].value for entry in pair if DESCRIPTION in entry.fields]
    if len(texts) < 2 or link.is_translation or is_japanese(texts[0]) != is_japanese(texts[1]):
        return Records.UNKNOWN_OVERLAP
    return overlap(*texts)


def _clash(link: Link, pair: Pair, cell: Cell) -> bool:
    values = cell.one.value, cell.other.value
    if cell.verdict is not None and (link.matching.papers or link.relation != Relation.PARALLEL):
        return not cell.verdict
    if link.matching.agrees(cell) or not conflict(*values, f"{cell.attribute} {pair[0].name.value}"):
        return False
    if link.is_translation and not all(map(is_literal, values)) and not any(map(is_japanese, _row(pair))):
        return False  # words in one alphabet may be translations of each other
    if link.relation == Relation.PARALLEL and plain(cell.one.label) in _PARTS_PLAYED:
        return False
    if _TRAILING.sub("", values[0]) == _TRAILING.sub("", values[1]):
        return False
    if any(_PLACEHOLDER.search(value) for value in values) or _names_its_page(link, *values):
        return False
    return not _is_abbreviated(*values) and not (
        min(len(words(value)) for value in values) > 3 and _reads_alike(*values)
    )


def _row(pair: Pair) -> Iterator[str]:
    return (text for entry in pair for field in entry.record.fields for text in (field.label, field.value))


def _reads_alike(one: str, other: str) -> bool:
    """Whether two short sentences are rewordings. Lists of values are not: a member may be gone."""
    return (
        not (is_list(one) and is_list(other))
        and overlap(one, other) > Records.REWORDED
        and sole_change(one, other) is None
    )


def _is_abbreviated(one: str, other: str) -> bool:
    """As "Assoc. Prof." is, or "J. Smith, A. B. Jones" with its members in any order and an initial left out."""
    if not any(re.search(r"[^\W\d]\.(?: |$)", text) for text in (one, other)):
        return False
    first, second = Counter(words(one)), Counter(words(other))
    left, unmatched = sorted((second - first).elements()), []
    for word in sorted((first - second).elements(), key=len, reverse=True):
        if alike := [each for each in left if word.isalpha() and (each.startswith(word) or word.startswith(each))]:
            left.remove(max(alike, key=len))
        else:
            unmatched.append(word)
    return not (left and unmatched) and all(len(word) == 1 and word.isalpha() for word in (*left, *unmatched))


def _names_its_page(link: Link, one: str, other: str) -> bool:
    """Whether each says something of its own page's subject, as `alpha.css` and `beta.css` do."""
    first, second = link.one.subject, link.other.subject
    return all(
        any(own.mentions(word) and not theirs.mentions(word) for word in words(text) if word[1:].isalpha())
        for text, own, theirs in ((one, first, second), (other, second, first))
    )


def _reworded(link: Link, pair: Pair, cell: Cell) -> Change | None:
    change = sole_change(cell.one.value, cell.other.value)
    if change is None or (link.is_translation and change.kind != "number"):
        return None
    if change.kind == "word":
        is_own = any(
            copy.subject.mentions(word) or word in entry.path
            for copy, entry, text in ((link.one, pair[0], change.one), (link.other, pair[1], change.other))
            for word in words(text)
        )
        # In a short description, another word is usually another way to put it.
        return (
            None
            if is_own
            or link.relation != Relation.SAME
            or len(words(cell.one.value)) < Paragraphs.LEAST_TO_DIFFER["word"]
            else change
        )
    return change


def _renamed(link: Link, pairs: list[Pair]) -> Iterator[Conflict]:
    """An identifier that differs by a letter, or a title by a word, where all else agrees."""
    for one, other in pairs:
        cells = link.matching.cells((one, other))
        label = "title" if one.is_citation or other.is_citation else NAME
        names = Cell(
            NAME, one.name._replace(label=label, value=one.title), other.name._replace(label=label, value=other.title)
        )
        if one.path[-1] == other.path[-1] or not all(cell.is_prose or link.matching.agrees(cell) for cell in cells):
            continue
        if link.matching.papers and one.is_paper and link.matching.papers.agree("title", (one, other)):
            continue
        if cells and not one.is_phrase:
            yield Conflict((one, other), names, Records.SURENESS["misspelt"])
        elif len(cells) > 1 and (change := sole_change(one.name.value, other.name.value)):
            yield Conflict((one, other), names, Records.SURENESS["retitled"], change)


def _weight(link: Link, pair: Pair, is_identified: bool) -> float:
    evidence = 1.0 if is_identified else Records.SURENESS["same" if link.relation == Relation.SAME else "unrelated"]
    return evidence * (2 + link.similarity + min(1.0, _described_alike(link, pair))) / 4


def _clarity(cell: Cell) -> float:
    """Two numbers disagree more plainly than two phrases, or than a value and none."""
    values = cell.one.value, cell.other.value
    if not all(map(plain, values)):
        return Records.SURENESS["empty"]
    return 1.0 if all(map(is_literal, values)) else Records.SURENESS["phrases"]
