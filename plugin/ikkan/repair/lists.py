"""What a list that was left behind gains or loses."""

import posixpath

from ikkan.discovery.diff.edit import Snapshot
from ikkan.discovery.diff.files import File, PageFile
from ikkan.discovery.diff.leads import Lead, Spot
from ikkan.discovery.diff.lists import Item, ItemList, lists_in
from ikkan.discovery.diff.statements import Address, Statement
from ikkan.document.addresses import anchors
from ikkan.findings import TextEdit
from ikkan.repair import entries
from ikkan.repair.links import leading_to
from ikkan.repair.marks import Marks
from ikkan.repair.rewriting import Change, rewritten
from ikkan.repair.sheets import Sheets, UncertainError
from ikkan.text.traced import Span


def gained(sheets: Sheets, site: Snapshot, lead: Lead) -> tuple[TextEdit, ...]:
    """The lead's place is the entry to put it beside. What that has of its own counterpart, the new one gets."""
    if lead.cause.former is None:
        return _page(sheets, site, lead.spot.statement, lead.cause.spot.statement)
    (own, item), (other, model) = _listed(lead.cause.spot), _listed(lead.spot)
    counterpart = next((each for each in own.items if each.key == model.key), None)
    if counterpart is None:
        raise UncertainError
    is_first = own.items.index(item) < own.items.index(counterpart)
    if other.kind == "sentence":
        return _in_a_sentence(sheets, other, model, item, first=is_first)
    place, was, new = model.spot.statement, counterpart.spot.statement, item.spot.statement
    if own.kind != "sentence" and place.cells and was.cells:
        changes = _cells(place, was, new)
    elif own.kind != "sentence" and place.text == was.text != model.name:
        changes = [_copied(place, (0, len(place.text)), new, (0, len(new.text)))]
    elif place.text.removeprefix("- ") == model.name:
        changes = [Change.to(_span(model), Marks(new).typed(*_span(item)))]
    else:
        raise UncertainError
    marks = Marks(place)
    gone = {each for change in changes if change.remarks for each in marks.within(change.start, change.end)}
    kept = [each for each in place.addresses if each.element not in gone]
    addresses = {each: _address(site, place.file, each, was, new) for each in kept}
    return entries.added(sheets, place, changes, addresses, first=is_first)


def _listed(spot: Spot) -> tuple[ItemList, Item]:
    for items in lists_in(spot.statement.file):
        if found := next((item for item in items.items if item.spot == spot), None):
            return items, found
    raise UncertainError


def _span(item: Item) -> Span:
    start = item.spot.statement.text.find(item.name, item.spot.start)
    if start < 0:
        raise UncertainError
    return start, start + len(item.name)


def _copied(place: Statement, span: Span, new: Statement, part: Span) -> Change:
    """Text that has one kind of markup throughout takes that of its place."""
    marks, own = Marks(new), Marks(place)
    if len(own.tags(*span)) == 1 and own.tags(*span) != {()} and len(marks.tags(*part)) == 1:
        return Change.to(span, marks.typed(*part))
    return Change(*span, marks.runs(*part, place.file), remarks=True)


def _cells(place: Statement, was: Statement, new: Statement) -> list[Change]:
    """Each cell from the column that has the same text in the other table."""
    spans, parts = _cell_spans(place), _cell_spans(new)
    changes = []
    for column, (text, span) in enumerate(zip(place.cells, spans, strict=True)):
        alike = [index for index, each in enumerate(was.cells) if each == text and index < len(parts)]
        alike = [column] if column in alike and len(was.cells) == len(place.cells) else alike
        if len(alike) != 1 or (not text and new.cells[alike[0]]):
            raise UncertainError
        if text:
            changes.append(_copied(place, span, new, parts[alike[0]]))
    return changes


def _cell_spans(row: Statement) -> list[Span]:
    spans, position = [], 0
    for cell in row.cells:
        position = row.text.index(cell, position) + len(cell)
        spans.append((position - len(cell), position))
    return spans


def _address(site: Snapshot, file: File, model: Address, was: Statement, new: Statement) -> str:
    """The model leads to its counterpart, or where that does."""
    target = site.target(file, model.href)
    if was.kind == "heading" and was.block and new.block and (ids := anchors(new.block.element)):
        if target.partition("#")[2] in anchors(was.block.element):
            return leading_to(site, file, model.href, f"{new.file.name}#{ids[0]}")
    elif len(was.addresses) == len(new.addresses):
        for one, other in zip(was.addresses, new.addresses, strict=True):
            if site.target(was.file, one.href) == target:
                goal = site.target(new.file, other.href)
                return other.href if goal == other.href and ":" in goal else leading_to(site, file, model.href, goal)
    raise UncertainError


def _in_a_sentence(sheets: Sheets, names: ItemList, model: Item, item: Item, *, first: bool) -> tuple[TextEdit, ...]:
    """Never after the last, whose "and" would have to move."""
    place, marks = names.statement, Marks(names.statement)
    index = min(names.items.index(model) + (not first), len(names.items) - 1)
    if index == 0:
        index = 1  # the first name ends a clause, and may not be all of its own
    before, between = _span(names.items[index - 1]), place.text[_span(names.items[0])[1] : _span(names.items[1])[0]]
    runs = marks.runs(*before, place.file)
    if len(runs) != 1 or any(href for _, href in runs[0].marks) or between.strip() not in (",", "、"):
        raise UncertainError
    name = runs[0]._replace(text=Marks(item.spot.statement).typed(*_span(item)))
    separator = marks.runs(_span(names.items[0])[1], _span(names.items[1])[0], place.file)
    return rewritten(sheets, place, [Change(before[1], before[1], [*separator, name], remarks=True)])


def _page(sheets: Sheets, site: Snapshot, model: Statement, title: Statement) -> tuple[TextEdit, ...]:
    """An index's entry is a link that has its page's title, and a navigation's has the page's path."""
    page, typed = title.file, Marks(title).typed(0, len(title.text))
    if isinstance(model.file, PageFile):
        if len(model.addresses) != 1 or model.addresses[0].label != model.text or not title.is_title:
            raise UncertainError
        address = {model.addresses[0]: leading_to(site, model.file, model.addresses[0].href, page.name)}
        return entries.added(sheets, model, [Change.to((0, len(model.text)), typed)], address, first=False)
    path = model.tokens[-1]
    listed = next((name for name in site.files if f"/{name}".endswith(f"/{path.text}")), None)
    if listed is None or posixpath.dirname(listed) != posixpath.dirname(page.name):
        raise UncertainError
    changes = [Change.to(path[1:], posixpath.join(posixpath.dirname(path.text), posixpath.basename(page.name)))]
    if len(model.tokens) > 1:
        if not title.is_title or set(typed) & set(":#'\"[]{},&*"):
            raise UncertainError
        changes.append(Change.to((model.tokens[0].start, model.tokens[-2].end), typed))
    return entries.added(sheets, model, changes, first=False)


def lost(sheets: Sheets, lead: Lead) -> tuple[TextEdit, ...]:
    """Only what says no more than the removed text did."""
    place, former = lead.spot.statement, lead.cause.former
    if former is None or "definition_removed" in lead.clues:
        raise UncertainError
    if lead.spot.part is not None and (listed := _listed(lead.spot))[0].kind == "sentence":
        names, item = listed
        index = names.items.index(item)
        if not 0 < index < len(names.items) - 1:
            raise UncertainError
        return rewritten(sheets, place, [Change(_span(names.items[index - 1])[1], _span(item)[1], [], remarks=True)])
    is_copied_row = place.cells and set(place.cells) <= set(former.cells)
    if not (is_copied_row or place.text == former.text or place.text.removeprefix("- ") == lead.cause.old):
        raise UncertainError
    return entries.removed(sheets, place)
