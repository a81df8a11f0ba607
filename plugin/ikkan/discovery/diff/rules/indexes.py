"""A page that was added beside those that an index lists."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator

from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import File, PageFile
from ikkan.discovery.diff.leads import Cause, Lead, Spot, clues
from ikkan.discovery.diff.letters import Phrase
from ikkan.discovery.diff.rules.links import short_name
from ikkan.discovery.diff.statements import Statement
from ikkan.discovery.weights import Diff


def leads(edit: Edit) -> Iterator[Lead]:
    added = [new for old, new in edit.pairs if old is None and isinstance(new, PageFile) and new.statements]
    found = [lead for page in added if not short_name(page.name).startswith("_") for lead in _follow(edit, page)]
    lacking = Counter(lead.spot.statement for lead in found)
    for lead in found:
        lead.clues |= clues(left_out_together=lacking[lead.spot.statement] > Diff.FEW_CAUSES)
        yield lead


def folder_of(name: str) -> str:
    """An index page stands for its folder, and so belongs to the one above."""
    folder = posixpath.dirname(name)
    return folder if posixpath.basename(name).startswith(f"{short_name(name)}.") else posixpath.dirname(folder)


def siblings(edit: Edit, page: File) -> set[str]:
    """The pages that stood beside it before the edit."""
    pages = (name for name, file in edit.before.files.items() if isinstance(file, PageFile))
    return {name for name in pages if folder_of(name) == folder_of(page.name)}


def _follow(edit: Edit, page: PageFile) -> Iterator[Lead]:
    beside = siblings(edit, page)
    if len(beside) < Diff.FEWEST_PAGES:
        return
    title = next((each for each in page.statements if each.is_title), page.statements[0])
    cause = Cause("added", "", page.name, Spot(title), None)
    stems = [Phrase.of(short_name(name)) for name in beside]
    for file in edit.audience(title):
        if file is page or file.name not in edit.before.files:
            continue
        if sum(map(file.letters.has, stems)) >= Diff.INDEX_COVERS * (len(stems) - 1):
            listed = _listed(edit, file, beside | {page.name})
            if not any(page.name in names for names in listed.values()):
                yield from _indexes(cause, listed, beside - {file.name})


def _indexes(cause: Cause, listed: dict[object, dict[str, Statement]], beside: set[str]) -> Iterator[Lead]:
    """One list may have them all, or several lists of one page between them."""
    whole = {name: statement for names in listed.values() for name, statement in names.items()}
    if len(whole) >= max(Diff.FEWEST_PAGES, Diff.INDEX_COVERS * len(beside)):
        longest = max(listed.values(), key=len)
        is_prose = all(statement.kind == "paragraph" for statement in longest.values())
        found = clues(
            index_of_the_folder=True,
            same_items=whole.keys() >= beside,
            short_list=len(whole) <= Diff.FEWEST_PAGES,
            scattered=len(longest) < Diff.FEWEST_PAGES or (is_prose and len(whole) <= Diff.FEWEST_PAGES),
        )
        yield Lead(cause, Spot(max(longest.values(), key=lambda statement: statement.index)), found)


def _listed(edit: Edit, file: File, pages: set[str]) -> dict[object, dict[str, Statement]]:
    """The pages that each list of a file links to. A navigation file is one list, which names them by their paths."""
    listed: dict[object, dict[str, Statement]] = defaultdict(dict)
    if not isinstance(file, PageFile):
        paths = {name: f"/{posixpath.splitext(name)[0]}" for name in pages}
        for statement in file.statements:
            if statement.texts and len(statement.texts) <= Diff.NAVIGATION_ENTRY:
                last = f"/{posixpath.splitext(statement.texts[-1])[0].lstrip('./')}"
                listed[file] |= {name: statement for name, path in paths.items() if path.endswith(last)}
        return listed
    for statement in file.statements:
        group = statement.block.group if statement.block and statement.block.group is not None else statement.kind
        for address in statement.addresses:
            name = edit.after.target(file, address.href).partition("#")[0]
            if name in pages and name != file.name:
                listed[statement if group == "paragraph" else group][name] = statement
    return listed
