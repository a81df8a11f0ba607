"""Silencing one finding: by a comment in its page or, where none can stand, in the baseline."""

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from itertools import takewhile

from lxml import etree

from ikkan.discovery.diff.wording import RULE as LEFT_BEHIND
from ikkan.document.page import Page
from ikkan.errors import UnreadableError
from ikkan.findings import Finding, Location, TextEdit
from ikkan.project.known_findings import by_fingerprint, entries_for
from ikkan.project.model import Project
from ikkan.project.sources.site import source_page
from ikkan.readers.ignores import ignore_comments
from ikkan.store.baseline import Baseline, baseline_file, update_baseline
from ikkan.text.endings import HTML_ENDINGS, MDX_ENDINGS, RST_ENDINGS

_MARGIN = re.compile(r"[ \t>]*")
_CLOSING = re.compile(r"[ \t]*(?:(?<!\\)\||\\)?[ \t]*$")
"""A row's last bar, or a line break."""


def ignore_comment(project: Project, finding: Finding) -> TextEdit | None:
    """Each place is tried out: the comment must silence the finding, and leave the page as it looks."""
    sources, place = project.sources, finding.location
    name = sources.name_of(place.file)
    is_written = sources.is_page(name) or (project.html_folder == project.root and name.lower().endswith(HTML_ENDINGS))
    is_in_a_build = project.html_folder not in (None, project.root) and finding.rule != LEFT_BEHIND
    if not is_written or is_in_a_build or sources.is_generated(name, place.line):
        return None
    with suppress(UnreadableError):
        page, text = source_page(sources, name), sources.workspace.text(name)
        lines = text.split("\n")
        for edit in _candidates(page, lines, place, finding.rule):
            start = sum(len(line) + 1 for line in lines[: edit.line - 1]) + edit.column - 1
            tried = source_page(sources, name, data=(text[:start] + edit.new + text[start:]).encode())
            moved = replace(place, line=place.line + edit.new.count("\n"))
            if _looks(tried) == _looks(page) and any(
                each.silences(finding.rule, moved) for each in ignore_comments(tried)
            ):
                return edit
    return None


def record_as_known(project: Project, finding: Finding) -> None:
    """Adds it to the baseline, and leaves the other entries as they are."""
    [new] = entries_for([finding])

    def with_it(old: Baseline) -> Baseline:
        entries, entry = by_fingerprint(old.findings), new
        if known := entries.get(new.fingerprint):
            entry = replace(known, count=known.count + 1, context=tuple(sorted(known.context + new.context)))
        return replace(old, findings=tuple((entries | {new.fingerprint: entry}).values()))

    update_baseline(baseline_file(project.settings_file), with_it)


def _candidates(page: Page, lines: list[str], place: Location, rule: str) -> Iterator[TextEdit]:
    """The narrowest first: above a row or an item, a comment would silence the others too."""
    ending, words = page.file.lower(), f"ikkan: ignore {rule}"
    is_rst = ending.endswith((*RST_ENDINGS, ".txt"))
    comment = f".. {words}" if is_rst else f"{{/* {words} */}}" if ending.endswith(MDX_ENDINGS) else f"<!-- {words} -->"
    extents = ((block, page.extent(block.element)) for block in page.document.blocks)
    around = [
        block for block, at in extents if at.file == place.file and at.line <= place.line <= (at.end_line or at.line)
    ]
    if not around:
        return
    closing = _CLOSING.search(lines[place.line - 1])
    on_its_line = (
        [] if is_rst or not closing else [TextEdit(place.file, place.line, closing.start() + 1, "", f" {comment}")]
    )
    if around[-1].kind in ("row", "item"):
        yield from on_its_line
    holders = takewhile(lambda each: each is not page.root, (around[-1].element, *around[-1].element.iterancestors()))
    starts = (at.line for at in map(page.extent, holders) if at.file == place.file and at.line <= place.line)
    for line in dict.fromkeys(starts):
        margin = "".join(_MARGIN.findall(lines[line - 1])[:1])
        gap = "" if ending.endswith(HTML_ENDINGS) else f"{margin.rstrip()}\n"
        yield TextEdit(place.file, line, 1, "", f"{margin}{comment}\n{gap}")
    yield from on_its_line


def _looks(page: Page) -> str:
    etree.strip_tags(root := deepcopy(page.root), etree.Comment)
    return "".join(etree.tostring(root, encoding="unicode").split())
