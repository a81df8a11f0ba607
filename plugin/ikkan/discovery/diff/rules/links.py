"""A heading or page that was renamed or removed, and the links and labels that still use it."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote

from ikkan.discovery.diff.changes import Rewording
from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import File, PageFile
from ikkan.discovery.diff.leads import Cause, Lead, Spot, clues
from ikkan.discovery.diff.letters import Phrase
from ikkan.discovery.diff.statements import Address, Statement
from ikkan.document.addresses import anchors
from ikkan.text.endings import PAGE_ENDINGS
from ikkan.text.globs import normal_name

_INDEXES = ("index", "readme", "_index")


class _Retargeted(NamedTuple):
    change: Rewording
    old: Address
    new: Address


def leads(edit: Edit) -> Iterator[Lead]:
    for old, new in edit.pairs:
        if isinstance(old, PageFile) and (new is None or (new.name, new.page.url) != (old.name, old.page.url)):
            yield from _to_a_moved_page(edit, old, new)
    successors = {**dict(_with_other_ids(edit)), **{change.old: change.new for change in edit.changes.reworded}}
    for heading in dict.fromkeys((*successors, *edit.changes.removed)):
        if (heading.kind == "heading" or heading.is_title) and (page := edit.successors.get(heading.file)):
            yield from _to_a_heading(edit, heading, successors.get(heading), page)
    for former, links in _retargeted(edit).items():
        yield from _like_a_retargeted_link(edit, former, links)


def _with_other_ids(edit: Edit) -> Iterator[tuple[Statement, Statement]]:
    """The headings that read as before, and have lost an id."""
    for old, new in edit.pairs:
        is_readable = isinstance(old, PageFile) and isinstance(new, PageFile) and old.statements and new.statements
        if old and new and is_readable and (gone := old.remembered(_ids) - new.remembered(_ids)):
            kept = {each.text: each for each in new.statements if each.kind == "heading"}
            for heading in (each for each in old.statements if each.kind == "heading" and each.text in kept):
                if heading.block and not gone.isdisjoint(anchors(heading.block.element)):
                    yield heading, kept[heading.text]


def _ids(file: File) -> set[str]:
    return {normal_name(str(name)) for name in file.page.root.xpath("//@id | //a/@name")}


def _retargeted(edit: Edit) -> dict[str, list[_Retargeted]]:
    """The relative links that lead elsewhere now, by where they led."""
    found = defaultdict(list)
    for change in edit.changes.reworded:
        for old, new in change.retargeted:
            if ":" not in old.href and not old.href.startswith("/") and not old.is_name:
                former = edit.before.target(change.old.file, old.href)
                if former != edit.after.target(change.new.file, new.href):
                    found[former].append(_Retargeted(change, old, new))
    return found


def short_name(name: str) -> str:
    """What every link to a page has in it: its name without the ending or, for an index, its folder's."""
    path = posixpath.splitext(name)[0]
    return posixpath.basename(posixpath.dirname(path) if posixpath.basename(path).lower() in _INDEXES else path)


def _links(edit: Edit, *parts: str, label: str = "") -> Iterator[tuple[Statement, Address, str]]:
    """The links with one of these in their target, or with this label, each with where it led before the edit.

    A link breaks in any language.
    """
    spellings = {each.lower() for part in parts for each in (part, quote(part))}
    sought = [Phrase.of(each) for each in (*spellings, label) if each]
    for file in edit.after.files.values():
        if isinstance(file, PageFile) and any(map(file.letters.has, sought)):
            for statement, address in file.remembered(_addresses):
                if (label and address.label.casefold() == label.casefold()) or any(
                    each in address.href.lower() for each in spellings
                ):
                    yield statement, address, edit.before.target(edit.predecessors.get(file) or file, address.href)


def _addresses(file: File) -> list[tuple[Statement, Address]]:
    return [(statement, address) for statement in file.statements for address in statement.addresses]


def _to_a_moved_page(edit: Edit, old: File, new: File | None) -> Iterator[Lead]:
    names = {short_name(old.name), short_name((old.page.url or old.name).rstrip("/"))} - {""}
    broken = [
        Spot(statement, address)
        for statement, address, target in _links(edit, *names)
        if target.partition("#")[0] == old.name
        and not edit.after.has(edit.after.target(statement.file, address.href).partition("#")[0])
    ]
    if broken and old.statements:
        origin = (new.statements if new and new.statements else old.statements)[0]
        cause = Cause("link", old.name, new.name if new else "", Spot(origin), old.statements[0])
        # A redirect or an alias keeps the old address working.
        is_kept = any(short_name(old.name) in each.text for each in edit.written if each.kind in ("line", "field"))
        yield from (Lead(cause, spot, clues(certain=True, redirected=is_kept)) for spot in broken)


def _to_a_heading(edit: Edit, old: Statement, new: Statement | None, page: File) -> Iterator[Lead]:
    ids = anchors(old.block.element) if old.block else []
    gone = [name for name in ids if name not in page.remembered(_ids)]
    is_retitled = new is not None and new.words != old.words
    here = {f"{old.file.name}#{name}" for name in ids} | ({old.file.name} if old.is_title else set())
    spot = Spot(new or old)
    successor = next(iter(anchors(new.block.element)), "") if new and new.block else ""
    broken = {name: Cause("link", f"#{name}", successor and f"#{successor}", spot, old) for name in gone}
    retitled = Cause("label", old.text, new.text if new else "", spot, old)
    for statement, address, target in _links(edit, *gone, label=old.text if is_retitled else ""):
        if target not in here:
            continue
        if cause := broken.get(target.partition("#")[2]):
            now = edit.after.target(statement.file, address.href).partition("#")[0]
            if now == page.name or not edit.after.has(now):
                yield Lead(cause, Spot(statement, address), clues(certain=True))
        elif new and is_retitled and address.label.casefold() == old.text.casefold():
            start = statement.text.find(address.label)
            label = Spot(statement, (start, start + len(address.label)) if start >= 0 else None)
            fits, is_lowered = set(old.words) <= set(new.words), address.label != old.text
            yield Lead(retitled, label, clues(former_title=True, still_fits=fits, lower_case_label=is_lowered))


def _like_a_retargeted_link(edit: Edit, former: str, links: list[_Retargeted]) -> Iterator[Lead]:
    """Others that lead where this one did, if that is wrong: the place is missing, or their label is the same."""
    (change, old, new), *others = links
    is_repeated = any(_alike(new, each.new) for each in others)
    cause = Cause("link", old.href, new.href, Spot(change.new, new), change.old)
    name, _, fragment = former.partition("#")
    is_missing = (_is_page(name) and not edit.after.has(name)) or (fragment and not _has_anchor(edit, name, fragment))
    for statement, address, target in _links(edit, unquote(fragment) or short_name(name)):
        is_alike = old.label and address.label.casefold() == old.label.casefold() == new.label.casefold()
        is_there = target == former == edit.after.target(statement.file, address.href)
        if is_there and statement not in edit.written and (is_missing or is_alike):
            found = clues(retargeted=True, leads_nowhere=is_missing, same_label=is_alike, changed_again=is_repeated)
            yield Lead(cause, Spot(statement, address), found)


def _alike(one: Address, other: Address) -> bool:
    return one.href.lstrip("./") == other.href.lstrip("./") and ":" not in one.href


def _is_page(name: str) -> bool:
    """A picture or a download that git doesn't have may be made by the build."""
    return name.lower().endswith(PAGE_ENDINGS)


def _has_anchor(edit: Edit, name: str, fragment: str) -> bool:
    file = edit.after.files.get(name)
    return not isinstance(file, PageFile) or not file.statements or fragment in file.remembered(_ids)
