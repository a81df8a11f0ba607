"""A location as the report shows it: its text, the lines around it, and links to its page and source."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from urllib.parse import quote

from ikkan.constraints.checking import Outcome
from ikkan.document.site import Site
from ikkan.document.source import SplicedSource
from ikkan.errors import UnreadableError
from ikkan.findings import Location
from ikkan.report.html.addresses import Addresses
from ikkan.report.html.anchors import Anchors
from ikkan.report.json import Json

_MARGIN = 70
_LONGEST_CONTEXT = 140
_LONGEST_TEXT = 1200
_LINES_ABOVE, _LINES_BELOW = 2, 2


class Places:
    """`texts` has the whole text at some locations, since an excerpt ends with its line."""

    def __init__(self, site: Site, addresses: Addresses, texts: Mapping[Location, str]) -> None:
        self._site, self._addresses, self._texts = site, addresses, texts
        self._shown_on = {page.file: name for name, page in reversed(list(site.pages.items()))}
        self._lines, self._anchors = cache(self._read_lines), Anchors()

    def page_address(self, name: str | None, location: Location | None = None) -> str:
        page = self._site.pages.get(name or "") or self._site.remote.get(name or "")
        if page is None:
            return self._addresses.page(name) if name and "://" in name else ""
        address = "" if page.url is None else self._addresses.page(page.url)
        anchor = address and location and self._anchors.at(page, location)
        return f"{address.partition('#')[0]}#{quote(anchor, errors='replace')}" if anchor else address

    def json(self, location: Location, note: str = "") -> Json:
        name = location.page or self._shown_on.get(location.file, location.file)
        place: Json = {
            "file": location.file,
            "line": location.line,
            "name": "" if location.file.endswith(name) else name,
            "note": note,
            "generated": not location.exact,
            "page": self.page_address(name, location),
            "source": self._addresses.source(location.file, location.line),
            "compared": _compared(location),
        }
        return {key: value for key, value in (place | self._quotation(location)).items() if value}

    def of_file(self, location: Location, note: str = "") -> Json:
        """For a location that was found in the sources, where pages are named by their files."""
        names = (self._shown_on.get(file) for file in (location.page or "", location.file))
        return self.json(replace(location, page=next(filter(None, names), None), span=None), note)

    def _quotation(self, location: Location) -> Json:
        if location.excerpt is None or not "".join(location.excerpt).strip():
            return {}
        before, marked, after = location.excerpt
        text = self._texts.get(location, "")
        if _letters(text) > _letters(marked):  # it runs on past the excerpt, and may differ only there
            return {"text": shortened(text, _LONGEST_TEXT)}
        # Beside a line that is itself too long to show whole, such as a wide table's, others are only noise.
        is_cut = max(len(before), len(after)) > _LONGEST_CONTEXT
        lines, at = [] if is_cut else self._lines(location.page, location.file), location.line - 1
        above, below = lines[max(0, at - _LINES_ABOVE) : at], lines[at + 1 : at + 1 + _LINES_BELOW]
        return {
            "excerpt": [
                shortened(_unpadded(before)[::-1], _MARGIN)[::-1],
                marked,
                shortened(_unpadded(after), _MARGIN),
            ],
            "above": _context(above[::-1])[::-1],
            "below": _context(below),
        }

    def _read_lines(self, name: str | None, file: str) -> list[str]:
        """Of the site's own pages only: what stands beside a value in an outside file may not be for sharing."""
        if name is None or name not in self._site.pages:
            return []
        try:
            source = self._site.pages[name].source
        except UnreadableError:
            return []
        sources = [piece.source for piece in source.pieces] if isinstance(source, SplicedSource) else [source]
        own = file == self._site.pages[name].file
        return next((each.text.split("\n") for each in sources if own and each.file == file), [])


def unquoted(place: Json) -> Json:
    """Only where it is."""
    return {key: place[key] for key in ("file", "line", "page", "source") if key in place}


def _compared(location: Location) -> str:
    """Empty where the marked text says just that, as a string in a data file does."""
    marked = location.excerpt.marked if location.excerpt else ""
    return "" if marked.strip("\"'") == location.compared else shortened(location.compared, _LONGEST_TEXT)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _unpadded(text: str) -> str:
    """Without the runs of spaces that align a table's columns. Indentation stays."""
    return re.sub(r"(?<=\S) {4,}|^ {2,}(?=\|)", " ", text).rstrip("\r")


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def _context(lines: list[str]) -> list[str]:
    """`lines` lead away from the excerpt. Blank ones at the far end say nothing."""
    lines = [shortened(_unpadded(line).rstrip(), _LONGEST_CONTEXT) for line in lines]
    while lines and not lines[-1]:
        lines.pop()
    return lines


def failed_texts(outcomes: Iterable[Outcome]) -> Iterator[tuple[Location, str]]:
    """The items that break a constraint, and their near misses."""
    for outcome in outcomes:
        for comparison in outcome.comparisons if outcome.findings else ():
            for match in (*comparison.forward, *comparison.backward):
                if match.found == outcome.constraint.forbidden:
                    items = (item for item in (match.item, match.closest) if item and not item.made_up)
                    yield from ((item.location, item.typed) for item in items)
