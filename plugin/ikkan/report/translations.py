"""The state of each page in each language, as a table and as JSON."""

import posixpath
from collections import Counter
from collections.abc import Sequence

from ikkan.discovery.translations.model import Edition, TranslatedPage, TranslationsSummary
from ikkan.report.json import Json
from ikkan.report.terminal import counted, safe, width

_TOTALS = {"current": "Up to date", "behind": "Behind", "differs": "Differs", "untranslated": "Untranslated"}


def languages_of(pages: Sequence[TranslatedPage]) -> list[str]:
    """Those that something is translated into, or should be."""
    return sorted({edition.language for page in pages for edition in page.editions})


def common_folder(pages: Sequence[TranslatedPage]) -> str:
    """Of the originals, with its slash."""
    shared = posixpath.commonpath([posixpath.dirname(page.file) for page in pages] or [""])
    return shared and f"{shared}/"


def table(pages: Sequence[TranslatedPage]) -> str:
    """The pages that have a finding, and the totals of all."""
    languages, folder = languages_of(pages), common_folder(pages)
    listed = [page for page in pages if any(edition.findings for edition in page.editions)]
    rows = [[f"Page in {folder}" if folder else "Page", *languages]]
    for page in listed:
        cells = {edition.language: _cell(edition) for edition in page.editions} | {page.language: "orig."}
        rows.append([page.file.removeprefix(folder), *(cells.get(language, "") for language in languages)])
    totals = Counter((edition.language, edition.state) for page in pages for edition in page.editions)
    rows += [[name, *(f"{totals[language, state]:,}" for language in languages)] for state, name in _TOTALS.items()]
    rows = [list(map(safe, row)) for row in rows]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join((name + " " * (widths[0] - width(name)), *map(str.rjust, cells, widths[1:]))).rstrip()
        for name, *cells in rows
    ]
    if listed:
        lines.insert(-len(_TOTALS), "-" * (sum(widths) + 2 * len(languages)))
        lines.append("A number counts the findings, * marks a page that is behind, and - one that is untranslated.")
    return "\n".join(lines)


def _cell(edition: Edition) -> str:
    signs = {"untranslated": "-", "current": "ok", "unreadable": "?"}
    return signs.get(edition.state) or f"{'*' * (edition.state == 'behind')}{len(edition.findings)}"


def summary_text(summary: TranslationsSummary) -> str:
    compared = f"Compared {counted(summary.sections, 'section')} in {counted(summary.pairs, 'pair')} of pages"
    return f"{compared}, {'with' if summary.history else 'without'} their history."


def pages_json(pages: Sequence[TranslatedPage]) -> list[Json]:
    def edition_json(edition: Edition) -> Json:
        return {"file": edition.file, "state": edition.state, "findings": len(edition.findings)}

    return [
        {"file": page.file, "language": page.language}
        | {"translations": {edition.language: edition_json(edition) for edition in page.editions}}
        for page in pages
    ]
