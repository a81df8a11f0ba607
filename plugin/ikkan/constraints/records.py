"""`compare: records`: each record in the selection has its near-duplicate on the other side."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate

from ikkan.constraints.model import Constraint, Context, Match
from ikkan.document.page import Page
from ikkan.document.records.model import Field, Record, Tree
from ikkan.pairing.entries import Entry, Pair, entries
from ikkan.pairing.matching import Cell, Matching
from ikkan.pairing.orientation import oriented
from ikkan.selection.model import Item, Region
from ikkan.text.attributes import attribute
from ikkan.text.fold import fold
from ikkan.text.values import plain


def match(items: Sequence[Item], others: Sequence[Item], constraint: Constraint, context: Context) -> list[Match]:
    pages = dict.fromkeys(item.page for item in (*others, *items))
    trees = dict(zip(pages, oriented([_trees(constraint, context, page) for page in pages]), strict=True))
    ours, theirs = _selected(items, trees), _selected(others, trees)
    matching = Matching(list(ours), list(theirs), synonyms=context.synonyms)
    partners = dict(reversed(matching.pairs))  # of a paper's copies, the closest
    matches = _unread(items, ours) if any(entry.is_citation for entry in theirs) else []
    for entry, item in ours.items():
        if (partner := partners.get(entry)) is None:
            matches.append(Match(_named(item, entry), False))
        else:
            matches += _compared(matching, (entry, partner), (item, theirs[partner]), constraint)
    return matches


def _unread(items: Sequence[Item], records: Mapping[Entry, Item]) -> list[Match]:
    """An item of a list that is checked against citations must not pass for want of being one."""
    listed = (item for item in items if item.region.element is not None and item.region.element.tag == "li")
    names = defaultdict(list)
    for entry, item in records.items():
        names[item.page].append(entry.name.start)
    return [
        Match(item, False, detail="it could not be read as a citation")
        for item in listed
        if not any(item.region.start <= start < item.region.end for start in names[item.page])
        and item.region.element is not None
        and next(item.region.element.iterancestors("li"), None) is None
    ]


def _trees(constraint: Constraint, context: Context, page: Page) -> list[Tree]:
    """Where `field` names learned attributes, they make the records, and the first of them names each."""
    labels, learned = list(dict.fromkeys((*constraint.every.field, *constraint.other.field))), context.learned
    if not (labels and learned and (names := learned(page, labels[0], None))):
        return page.document.trees
    records = []
    for name in names:
        others = ((label, learned(page, label, name[0])) for label in labels[1:])
        spans = [(labels[0], name), *((label, (found[0][0], found[-1][1])) for label, found in others if found)]
        records.append(Record(tuple(Field.at(page.flow, label, *span) for label, span in spans)))
    return [Tree("learned", (), tuple(records))]


def _selected(items: Sequence[Item], trees: Mapping[Page, list[Tree]]) -> dict[Entry, Item]:
    """The records that the items' text is part of, each with only the fields that are selected."""
    by_page: dict[Page, list[Item]] = defaultdict(list)
    for item in items:
        by_page[item.page].append(item)
    found = {}
    for page, chosen in by_page.items():
        cover = _Cover(chosen)
        for entry in entries(trees[page]):
            own = list(filter(None, map(cover.item_at, entry.record.fields)))
            if own:
                fields = {
                    label: field
                    for label, field in entry.fields.items()
                    if cover.item_at(field) or field not in entry.record.fields
                }
                found[replace(entry, fields=fields)] = own[0]
    return found


class _Cover:
    """Finds the item that overlaps a field."""

    def __init__(self, items: Sequence[Item]) -> None:
        self._items = sorted(items, key=lambda item: item.region.start)
        self._reach = list(accumulate((item.region.end for item in self._items), max))

    def item_at(self, field: Field) -> Item | None:
        index = bisect_right(self._reach, field.start)
        return self._items[index] if index < len(self._items) and self._items[index].region.start < field.end else None


def _compared(matching: Matching, pair: Pair, items: tuple[Item, Item], constraint: Constraint) -> Iterator[Match]:
    """One match if the two records are similar enough, and otherwise one for each field that differs."""
    named = _named(items[0], pair[0]), _named(items[1], pair[1])
    if (
        pair[0].fields
        and not _is_cited(pair)
        and not matching.attributes
        and any(entry.fields for entry in matching.other)
    ):
        labels = ", ".join(field.label for field in pair[0].fields.values())
        yield Match(named[0], False, detail=f"its name is, but none of its attributes: {labels}")
        return
    cells = list(_cells(matching, pair))
    differing = [cell for cell in cells if not _agrees(cell, pair)]
    similarity = Fraction(len(cells) - len(differing), len(cells))
    detail = f"similarity {int(similarity * 100) / 100:.2f}"
    if similarity >= constraint.ratio or constraint.forbidden:
        unshared = [field.label for label, field in pair[0].fields.items() if label not in matching.attributes]
        remark = f"the other side has no {' or '.join(unshared)}, so that was not compared" if unshared else ""
        yield Match(named[0], similarity >= constraint.ratio, named[1], detail=detail, remark=remark)
        return
    name = min(entry.title for entry in pair) if pair[0].is_phrase else min((entry.title for entry in pair), key=len)
    for cell in differing:
        if any(cell.one.start < inner.one.start < cell.one.end and inner.one.value for inner in differing):
            continue  # a description, which differs in the default that it states
        label = cell.one.label or cell.other.label
        one, other = (
            _valued(item, field, name, label) for item, field in zip(items, (cell.one, cell.other), strict=True)
        )
        yield Match(one, False, other, close=True, detail=detail if constraint.ratio < 1 else "")


def _cells(matching: Matching, pair: Pair) -> Iterator[Cell]:
    """The names, and every attribute that both sides have and either record fills."""
    one, other = pair
    if matching.papers and _is_cited(pair):  # a style of citation may leave a field out
        yield from (Cell("", one.name, other.name, matching.papers.agree("title", pair)), *matching.cells(pair))
        return
    yield Cell("", one.name, other.name, True if pair in matching.translated else None)
    known = {cell.attribute: cell.verdict for cell in matching.cells(pair) if not one.is_paper}
    blanks = [entry.name._replace(label="", value="") for entry in pair]
    for label, theirs in matching.attributes.items():
        if label in one.fields or theirs in other.fields:
            yield Cell(label, one.fields.get(label, blanks[0]), other.fields.get(theirs, blanks[1]), known.get(label))


def _is_cited(pair: Pair) -> bool:
    return any(entry.is_citation for entry in pair)


def _agrees(cell: Cell, pair: Pair) -> bool:
    """Unlike `duplicates`, a constraint doesn't pass over rewording. An identifier may lack its prefix."""
    if cell.verdict is not None:
        return cell.verdict
    return cell.is_same(pair[0].title) if cell.attribute else pair[0].path[-1] == pair[1].path[-1]


def _named(item: Item, entry: Entry) -> Item:
    region = Region(item.page, entry.name.start, entry.name.end)
    return replace(item, value=fold(entry.title), region=region, text=None, made_up=entry.title)


def _valued(item: Item, field: Field, name: str, label: str) -> Item:
    region = Region(item.page, field.start, field.end)
    key = (*item.key, fold(name), attribute(label))
    return Item(plain(field.value), region, None, field.value or "nothing", key, (*item.typed_key, name, label))
