"""A number that counted a list's items, or a folder's pages, and no longer does."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import File, PageFile
from ikkan.discovery.diff.leads import Cause, Lead, Spot, clues
from ikkan.discovery.diff.lists import ItemList, ListChange, lists_in
from ikkan.discovery.diff.rules.indexes import folder_of, siblings
from ikkan.discovery.diff.rules.links import short_name
from ikkan.discovery.diff.stated import Stated, stated_in
from ikkan.discovery.diff.statements import Statement
from ikkan.discovery.diff.surroundings import content_words
from ikkan.discovery.weights import Diff
from ikkan.text.values import Value

_REACH, _JAPANESE_REACH = 40, 12
_PLURAL = re.compile(r"(?: [\w-]+){0,2}? (\w+s|people)\b")
_COUNTERS = ("つ", "個", "件", "名", "人", "種類", "項目")


def leads(edit: Edit) -> Iterator[Lead]:
    for change in edit.changed_lists:
        if change.old.kind not in ("code", "line") and 1 < len(change.old.items) != len(change.new.items):
            yield from _of_a_list(edit, change)
    growth: Counter[str] = Counter()
    witnesses: dict[str, File] = {}
    for old, new in edit.pairs:
        if isinstance(page := old or new, PageFile) and not (old and new):
            growth[folder_of(page.name)] += 1 if new else -1
            witnesses[folder_of(page.name)] = page
    for folder, page in witnesses.items():
        if growth[folder] and (count := len(siblings(edit, page))) > 1 and page.statements:
            cause = Cause("count", str(count), str(count + growth[folder]), Spot(page.statements[0]), None)
            index = [
                file for name, file in edit.after.files.items() if posixpath.dirname(name) == folder != folder_of(name)
            ]
            titles = [each.text for file in index for each in file.statements[:1]]
            yield from _elsewhere(edit, cause, _nouns([posixpath.basename(folder), *titles]))


def _of_a_list(edit: Edit, change: ListChange) -> Iterator[Lead]:
    old, new = change
    spot = next(iter([*change.came, *change.went, *new.items])).spot
    cause = Cause("count", str(len(old.items)), str(len(new.items)), spot, old.statement)
    first = new.statement
    before = first.file.statements[max(0, first.index - 2) : first.index]
    lead_in = first if new.kind == "sentence" else next((each for each in before[::-1] if each.kind != "row"), None)
    if lead_in and lead_in.kind != "heading" and new.kind != "heading":
        for counted, _ in _counts(lead_in, cause.old):
            if lead_in is first or not re.search(r"[.。] ?\w", lead_in.text[counted.start :]):
                yield Lead(cause, counted, clues(counted=True, leads_in=True))
    if new.kind == "sentence":
        return
    page = _nouns([short_name(first.file.name), *first.headings[:1]])
    yield from _elsewhere(edit, cause, _nouns([*new.under[-1:], *_header(new)[:1]]) | page)
    # A catalogue may be one table under each of several headings.
    totals = [sum(len(each.items) for each in lists_in(one.statement.file) if _are_parts(each, one)) for one in change]
    if totals[0] > len(old.items) and totals[0] != totals[1]:
        yield from _elsewhere(edit, Cause("count", str(totals[0]), str(totals[1]), spot, old.statement), page)


def _header(items: ItemList) -> list[str]:
    first = items.statement
    return first.file.statements[first.index - 1].cells if items.kind == "row" and first.index else []


def _are_parts(one: ItemList, other: ItemList) -> bool:
    return one.kind == other.kind and len(one.under) == len(other.under) and _header(one) == _header(other)


def _nouns(titles: Iterable[str]) -> set[str]:
    return {word.removesuffix("s") for word in content_words(" ".join(titles)) if not word.isdecimal()}


def _elsewhere(edit: Edit, cause: Cause, nouns: set[str]) -> Iterator[Lead]:
    origin = cause.spot.statement
    spellings = Stated(origin, 0, 0, Value(0, 0, "number", cause.old)).spellings
    for file in edit.audience(origin):
        is_near = file.name == origin.file.name
        # A small number seldom counts another page's items.
        is_possible = isinstance(file, PageFile) and (is_near or int(cause.old) > 2)
        if is_possible and _may_count(file, spellings, nouns):
            for counted in _counting(edit, file, cause.old, nouns):
                is_close = (
                    counted.statement.headings == origin.headings if is_near else _links_to(edit, file, origin.file)
                )
                is_small = int(cause.old) < Diff.TELLING_COUNT and not is_close
                yield Lead(cause, counted, clues(counted=True, counts_its_noun=True, small_count=is_small))


def _counting(edit: Edit, file: File, count: str, nouns: set[str]) -> Iterator[Spot]:
    for place in edit.untouched(file):
        if not place.is_code and any(noun in place.text.lower() for noun in nouns):
            yield from (counted for counted, following in _counts(place, count) if following & nouns)


def _may_count(file: File, spellings: set[str], nouns: set[str]) -> bool:
    """Small numbers are near most nouns somewhere, and parsing every such page would take longer than all the rest."""
    return file.letters.has_near(spellings, [[noun] for noun in nouns], _REACH) and (
        any(counter in file.source.text for counter in _COUNTERS) or file.letters.has_count(spellings, nouns)
    )


def _links_to(edit: Edit, file: File, page: File) -> bool:
    hrefs = (address.href for statement in file.statements for address in statement.addresses)
    return any(edit.after.target(file, href).partition("#")[0] == page.name for href in hrefs)


def _counts(statement: Statement, count: str) -> Iterator[tuple[Spot, set[str]]]:
    """Where it has the number before a plural or a counter, with the words that may be what is counted."""
    for stated in stated_in(statement):
        if stated.value and (stated.kind, stated.value.meaning) == ("number", count) and not _is_a_rank(stated):
            before, after = statement.text[: stated.end], statement.text[stated.end :]
            if after.lstrip().startswith(_COUNTERS) or before.endswith(_COUNTERS):
                yield stated.spot, _nouns([before[-_JAPANESE_REACH:] + after[:_JAPANESE_REACH]])
            elif plural := _PLURAL.match(after):
                yield stated.spot, _nouns([plural[1]])


def _is_a_rank(number: Stated) -> bool:
    """After a name, as in "Tier 2", a number counts nothing. Any word has a capital where a sentence starts."""
    statement = number.statement
    if not (name := re.search(r"(\w )?\b([A-Z]\w+ )$", statement.text[: number.start])):
        return False
    return bool(name[1]) or len(set(re.findall(rf"{name[2]}(\d+)", statement.file.source.text))) > 1
