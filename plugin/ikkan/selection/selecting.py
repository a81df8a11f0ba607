"""Running a selection's steps on pages."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, product

from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.findings import Location
from ikkan.readers.files import CsvPage, TextPage, as_text
from ikkan.readers.head import HeadPage
from ikkan.selection.keys import Keys
from ikkan.selection.model import Item, Region, Selection
from ikkan.selection.narrowing import LearnedFields, Narrowing
from ikkan.selection.paths import BadBlock, take_data
from ikkan.selection.rewriting import rewrite, unreplaced
from ikkan.selection.taking import Piece, take
from ikkan.text.fold import without_full_stop
from ikkan.text.traced import Span, Traced

STEPS = (
    *("head", "section", "tab", "column", "field", "where", "select", "xpath", "nth", "path", "take"),
    *("replace", "split", "match", "values", "key"),
)
_CODE = ("pre", "code", "tt", "kbd", "samp")
_PROSE_ENDINGS = ("", "txt", "text", "rst", "adoc")


@dataclass
class Selected:
    """What a selection gives on one page."""

    page: Page
    regions: list[Region]
    """What narrowing left or, if that is nothing, what there was before the step that emptied it."""
    items: list[Item] = field(default_factory=list)
    emptied_by: str | None = None
    """The step after which nothing was left."""
    unkeyed: int = 0
    """How many items were passed over for want of a key."""
    bad_blocks: list[BadBlock] = field(default_factory=list)
    lacking_includes: list[tuple[Location, str]] = field(default_factory=list)
    place: Span = (0, 0)
    """What stands for it in a finding: the heading, header or label that it was found by, or its first element."""

    def let_go(self) -> None:
        """Keep spans only, so that the page's tree can be freed."""
        self.regions = []
        for item in self.items:
            item.region = Region(self.page, item.region.start, item.region.end)


def select(
    selection: Selection, page: Page, site: Site, titled: Container[str] = (), learned: LearnedFields | None = None
) -> Selected:
    """Every step but `count`, which takes all of a side's pages. `titled` is as for `addresses.target`."""
    page = HeadPage(page) if selection.head else page
    page = as_text(page) if _reads_lines(selection) else page
    if isinstance(page, CsvPage):
        columns = (selection.column, *(test.column for test in selection.where), *(key.column for key in selection.key))
        page = page.headed_by([name for names in columns for name in names if not name.isdecimal()])
    selected = _selected(selection, page, site, titled, learned)
    first = selected.items[0].region if selected.items else selected.regions[0]
    selected.place = (first.start, first.end) if first.label is None else page.flow.span(first.label)
    return selected


def _reads_lines(selection: Selection) -> bool:
    """Whether it searches the whole of a `file`, with no regard to its structure."""
    narrowing = (selection.section, selection.column, selection.field, selection.where, selection.select)
    if not selection.file or any(narrowing) or selection.xpath or selection.path:
        return False
    searches = selection.rewriting.match or selection.rewriting.split
    return selection.take in ("lines", "code") or (selection.take == "text" and searches is not None)


def _selected(
    selection: Selection, page: Page, site: Site, titled: Container[str], learned: LearnedFields | None
) -> Selected:
    selected = Selected(page, [Region.of(page, page.root)], lacking_includes=page.lacking_includes)
    if selection.head and not page.document.blocks:
        selected.emptied_by = "head"
        return selected
    for name, step in Narrowing(selection, page, learned).steps():
        if not (left := step(selected.regions)):
            selected.emptied_by = name
            return selected
        selected.regions = left
    if selection.path:
        places = product(selected.regions, selection.path)
        pieces = [
            each for region, path in places for each in take_data(selection.take, path, region, selected.bad_blocks)
        ]
    else:
        pieces = [piece for region in selected.regions for piece in take(selection.take, region, site, titled)]
    _itemise(selected, selection, pieces, Keys(selection.key, page, site, titled, learned))
    return selected


def _itemise(selected: Selected, selection: Selection, pieces: list[Piece], keys: Keys) -> None:
    emptied = {"path" if selection.path and not pieces else "take"}
    groups = [part.group for part in selection.key if part.group]
    for piece in pieces:
        cuts, step = rewrite(piece.text, selection.rewriting, groups)
        emptied.add(step or "take")
        for cut in cuts:
            if (item := _item(piece, cut.text, selection)) is None:
                continue
            if not selection.key:
                selected.items.append(item)
            elif found := keys.of(item, piece, cut.groups):
                selected.items += [_keyed(item, *key, selection.ignore_case) for key in found]
            else:
                selected.unkeyed += 1
                emptied.add("key")
    if not selected.items:
        selected.emptied_by = max(emptied, key=STEPS.index)
    elif selection.path or any(before.end >= after.start for before, after in pairwise(selected.regions)):
        selected.items = distinct(selected.items)


def _item(piece: Piece, text: Traced, selection: Selection) -> Item | None:
    if text.text.endswith((".", "。")) and not _ends_in_code(piece, text):
        text = text.cut(0, len(without_full_stop(text.text)))
    if not text.text:
        return None
    value = text.text.casefold() if selection.ignore_case else text.text
    item = Item(value, piece.region, made_up=text.text) if piece.made_up else Item(value, piece.region, text)
    if selection.rewriting.replace:
        item.unreplaced = unreplaced(piece.text, text, selection.rewriting)
    return item


def _ends_in_code(piece: Piece, text: Traced) -> bool:
    page, region = piece.region.page, piece.region
    if piece.is_code is not None:
        return piece.is_code
    if isinstance(page, TextPage):
        return page.language not in _PROSE_ENDINGS
    if page.flow.around(region.start, *_CODE) is None and not region.find(*_CODE):
        return False
    return page.flow.around(text.span()[1] - 1, *_CODE) is not None


def _keyed(item: Item, key: tuple[str, ...], typed: tuple[str, ...], ignore_case: bool) -> Item:
    return replace(item, key=tuple(part.casefold() for part in key) if ignore_case else key, typed_key=typed)


def distinct(items: Iterable[Item]) -> list[Item]:
    """Each occurrence once, however many selected elements overlap there."""
    unique: dict[tuple[object, ...], Item] = {}
    for item in items:
        unique.setdefault(item.occurrence, item)
    return list(unique.values())


def items_of(selection: Selection, pages: Sequence[Selected]) -> list[Item]:
    """The items of one side, with `count` applied: once in all, or once for each key."""
    items = [item for selected in pages for item in selected.items]
    if not selection.count or not pages:
        return items
    if not selection.key:
        first = next((selected for selected in pages if selected.items), pages[0])
        return [_count(len(items), Region(first.page, *first.place))]
    by_key: dict[tuple[str, ...], list[Item]] = defaultdict(list)
    for item in items:
        by_key[item.key].append(item)
    return [
        replace(_count(len(group), group[0].region), key=key, typed_key=group[0].typed_key)
        for key, group in by_key.items()
    ]


def _count(number: int, region: Region) -> Item:
    return Item(str(number), region, made_up=str(number))
