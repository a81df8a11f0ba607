"""Citations as records of title, authors, venue and year, in English and Japanese styles, with no examples given."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ikkan.document.elements import Element
from ikkan.document.flow import Flow
from ikkan.document.records.model import Field, Record
from ikkan.document.records.names import FORMS, Form, author_list
from ikkan.text.fold import CLOSE, EDGE, LINE, OPEN, fold
from ikkan.text.lexicon import PUBLICATIONS, VENUE_WORDS
from ikkan.text.traced import Span

_YEAR = re.compile(r"(?<![\d/#-])(?<!\d\.)(?<!p\.)(?<!p\. )(?:19|20)\d\d(?!\d|[-–.]\d{3})")
_ANY_YEAR = re.compile("(?:19|20|１９|２０)\\d\\d")
_MONTH = r"(?i:\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:t|[a-z]*(?:ry|ch|il|ne|ly|st|er)|e|y)?\b\.?)"
_BEFORE_DATE = re.compile(rf"(?:^|[(,.;、。\n\0\"」]) *(?:\d\d? )?(?:{_MONTH} *(?:[\d–-]+, )?)?$")
_AFTER_YEAR = re.compile(r"[a-z]?(?:[-./年] ?\d\d?月?(?:[-./]?\d\d?日?)?(?!\d)|年)?(?= *(?:[),.;:、。\n\0]|$))")
_ATTACHED = re.compile(
    r"【[^【】]*】|\[[^\[\]]{0,40}\]|(?i:(?:\bdoi:? ?)?https?://\S+|\bdoi:? ?10\.\S+)|^\(?\d{1,3}[.)] "
    r"|\([^()]*(?:(?i:award|prize|accept|to appear|in press|reviewed|refereed)|賞|査読|採録|採択)[^()]*\)"
)
_QUOTED = re.compile(
    r"(?:^|(?<=[ ,.:、。)\n\0]))(?:\"(.+?)[,.]?\"(?![\w'])(?! [a-z]+ [a-z])|'(.+)[,.]?'(?!\w))"
    r"|[「『](.+?)[」』](?![ぁ-ゟ])"
)
_GAP = re.compile(r"(?:[\s,.:;、。\0\"」『』()|/–—-]|(?i:in|by)\b(?=:| [^a-z])|(?:in|by) (?!\W))*")
_PUNCTUATION = re.compile(r"(?:[\s?,.:;、。\0)|/–—-]|\((?=\0))*")
_SENTENCE_END = re.compile(r"(?<!\b[^\W\d])(?<!\b[Vv]s)(?<!\bvs )\.(?: |$)|(?<=[^\x00-\x7f])\.|[。\0]| [–—|/] ")
_COMMA = re.compile(r"[,、]|(?<=[?!]) ")
_NUMBERING = re.compile(r"(?i:vol|no|pp?|pages?|volume)\b")
_DETAIL = re.compile(
    rf"(?i)[,、;.(] ?(?:{_NUMBERING.pattern}|\d+(?![\d\w])|{_MONTH}(?! [a-z])|第?\d+[巻号])"
    rf"|[\0\n』]| \d{{1,3}}(?=[,(:])"
)
_ANCHOR = re.compile(r' ?[,&](?:(?!\b[a-z]{4}|\w{3}\. [^,]{20})[^\0\n"「:])*(?=(?<=[,.] )"|\0+\)?\.? [^\0]{15})')
_SHORTEST_TITLE = 3
_LONGEST = 4000
"""Characters. A longer item is a piece of prose."""
_MOST = 0.6
"""The share of a list's items that are citations, if the list is one of citations."""


class _Reading(NamedTuple):
    """Spans of an item's text. An empty one is a field that it lacks."""

    title: Span
    authors: Span
    venue: Span
    style: tuple[Form, bool] | None
    """The form of the names, and whether they stand before the title."""


def read_citations(flow: Flow, items: Sequence[Element], headings: Sequence[Element]) -> list[Record]:
    """One for each item, or none if they are not citations. An item with no year has that of a heading above it."""
    spans = list(map(flow.span, items))
    is_announced = any(PUBLICATIONS.search(flow.folded(heading)) for heading in headings)
    dated = [span for heading in headings[-2:] if (span := _lone_year(flow, heading))][-1:]
    if not (
        is_announced
        or dated
        or sum(bool(_ANY_YEAR.search(flow.text, *span)) for span in spans) >= _MOST * len(spans) > 0
    ):
        return []
    found = [_Item(flow, item) for item, (start, end) in zip(items, spans, strict=True) if end - start < _LONGEST]
    votes = Counter(style for item in found for style in {reading.style for reading in item.readings})
    chosen = [(item, item.best(votes, len(found))) for item in found]
    cited = [(item, reading) for item, reading in chosen if reading.style and (item.year or dated or is_announced)]
    evident = sum(item.is_evident(reading) for item, reading in cited)
    is_backed = evident >= _MOST * len(cited) or (is_announced and (evident > 0 or all(item.year for item, _ in cited)))
    if not cited or len(cited) < (_MOST / 2 if is_announced else _MOST) * len(items) or not is_backed:
        return []
    return [record for item, reading in chosen if (record := item.record(reading, dated))]


def _lone_year(flow: Flow, heading: Element) -> Span | None:
    """Not a 年度, which runs into the next year."""
    return flow.span(heading) if re.fullmatch(r"(?:19|20)\d\d年?", flow.folded(heading)) else None


class _Item:
    """`text` is the item's in half width, with a newline at each line break and NUL over its year, tags and links."""

    def __init__(self, flow: Flow, element: Element) -> None:
        self._flow = flow
        start, end = flow.span(element)
        shown = [found for found in re.finditer(f"[\\s{OPEN}{CLOSE}]+|.", flow.text[start:end]) if _shown(found[0])]
        self._places = [start + found.start() for found in shown]
        text = "".join(_shown(found[0]) for found in shown)
        self._marked = [self._within(*flow.span(each)) for each in element.iter("a", "b", "strong", "em", "i", "cite")]
        links = (self._within(*flow.span(link)) for link in element.iter("a"))
        labels = [span for span in links if span[0] > 0 and _is_label(text[slice(*span)])]
        text = _blanked(text, [*labels, *(found.span() for found in _ATTACHED.finditer(text))])
        self.year, date = _year(text)
        self.text = _blanked(text, [date])
        self._start = self._skip(0, _PUNCTUATION)
        self.readings = [reading for form in FORMS for reading in self._readings(form)]

    def best(self, votes: Counter[tuple[Form, bool] | None], items: int) -> _Reading:
        """As most of the list is written, or else in the way that finds most names."""

        def merit(reading: _Reading) -> tuple[bool, bool, int, bool, int]:
            authors = self.text[slice(*reading.authors)]
            is_first = reading.authors < reading.title
            return (
                votes[reading.style] > _MOST * items > 1 and votes[reading.style] == max(votes.values()),
                _are_several(authors),
                votes[reading.style],
                is_first,
                len(authors),
            )

        title = self._title(self._start, is_after_comma=False)
        return max(self.readings, key=merit, default=_Reading(title, (0, 0), self._venue(title[1]), None))

    def is_evident(self, reading: _Reading) -> bool:
        """Two capitalised words may be anything, and a sentence may start with names."""
        authors, venue = (self.text[slice(*span)] for span in (reading.authors, reading.venue))
        is_set_off = any(self.text.endswith(mark, 0, reading.title[0]) for mark in '"「『')
        clues = _are_several(authors), bool(re.search(r"\b[^\W\d]\b", authors)), _names_venue(venue), is_set_off
        return sum(clues) + bool(self.year and (venue or "(\0" in self.text)) > 1

    def record(self, reading: _Reading, dated: Sequence[Span]) -> Record | None:
        spans = {
            "title": reading.title,
            "authors": reading.authors,
            "venue": reading.venue,
            "year": self.year or (0, 0),
        }
        fields = [
            Field.at(self._flow, label, self._places[start], self._places[end - 1] + 1)
            for label, (start, end) in spans.items()
            if start < end
        ]
        fields += [] if self.year else [Field.at(self._flow, "year", *span) for span in dated]
        return Record(tuple(fields)) if fields and fields[0].label == "title" else None

    def _readings(self, form: Form) -> Iterator[_Reading]:
        names, text = author_list(form, self.text != self.text.lower()), self.text
        if found := names.match(text, self._start):
            reading = self._after_names(form, self._end_of_names(found.end()))
            # Between commas, a short title looks like one more name.
            for _ in range(2 if reading.authors[1] == found.end() and not _QUOTED.search(text) else 0):
                last = max(text.rfind(comma, *reading.authors) for comma in ",、")
                if last > 0 and self._has_taken_the_title(reading):
                    reading = self._after_names(form, last)
            if reading.title[1] - reading.title[0] >= _SHORTEST_TITLE:
                yield reading
        title = self._title(self._start, is_after_comma=False)
        if title[1] - title[0] >= _SHORTEST_TITLE and (found := names.match(text, self._skip(title[1], _GAP))):
            yield _Reading(title, found.span(), self._venue(found.end()), (form, False))

    def _has_taken_the_title(self, reading: _Reading) -> bool:
        """If all that follows the names is a venue, or a subtitle, which unlike a title may start in lower case."""
        title, after = self.text[slice(*reading.title)], self.text[reading.authors[1] :].lstrip()[:1]
        if after == ":":
            return title[:1].islower() and self.text != self.text.lower()
        is_venue = _names_venue(title) or len(title.split()) < 3 or not any(map(str.islower, title.split()))
        return after in (",", "、") and reading.venue[0] == reading.venue[1] and is_venue and title.isascii()

    def _end_of_names(self, end: int) -> int:
        """They run on, past a name that can't be read, to a quoted title or to a year that stands before the title."""
        anchor = _ANCHOR.match(self.text, end)
        return self._trimmed(end, anchor.end())[1] if anchor and any(map(str.isalpha, anchor[0])) else end

    def _after_names(self, form: Form, end: int) -> _Reading:
        is_after_comma = self.text.startswith((",", "、", " ,"), end)
        title = self._title(self._skip(end, _PUNCTUATION), is_after_comma=is_after_comma)
        return _Reading(title, (self._start, end), self._venue(title[1]), (form, True))

    def _title(self, start: int, *, is_after_comma: bool) -> Span:
        """What is quoted, marked up or on a line of its own; or else all up to a full stop or to the venue."""
        text = self.text
        if quoted := _QUOTED.match(text, start):
            return self._trimmed(*quoted.span(quoted.lastindex or 0))
        ends = [end for first, end in self._marked if first == start and not text[end : end + 2].lstrip()[:1].islower()]
        line = text.find("\n", start)
        if ends or (
            line > 0 and text[:start].rstrip(" \0")[-1:] in ("", "\n") and "\0" not in text[start:line].rstrip("\0 .)")
        ):
            return self._trimmed(start, max(ends, default=line))
        end = next((each for each in (line, len(text)) if each > 0), 0)
        stop = re.compile("\0").search(text, start, end) if is_after_comma else _SENTENCE_END.search(text, start, end)
        end = self._trimmed(start, stop.start() if stop else end)[1]
        commas = [comma.start() for comma in _COMMA.finditer(text, start, end)]
        later = (
            comma for comma, after in zip(commas, [*commas[1:], end], strict=False) if _names_venue(text[comma:after])
        )
        if (comma := next(later, None)) is not None:
            return self._trimmed(start, comma)
        if commas and self._venue(end)[0] == self._venue(end)[1]:
            detail = _DETAIL.search(text, commas[0] + 1, end)
            end = max(comma for comma in commas if not detail or comma < detail.start())
        return self._trimmed(start, end)

    def _venue(self, after: int) -> Span:
        start = self._skip(after, _GAP)
        detail = _DETAIL.search(self.text, start)
        span = self._trimmed(start, detail.start() if detail else len(self.text))
        if _NUMBERING.match(self.text, start):
            return start, start
        return span if any(map(str.isalpha, self.text[slice(*span)])) else (start, start)

    def _skip(self, position: int, pattern: re.Pattern[str]) -> int:
        found = pattern.match(self.text, position)
        return found.end() if found else position

    def _trimmed(self, start: int, end: int) -> Span:
        return start, start + len(self.text[start:end].rstrip(" ,.;:、。(\0\n"))

    def _within(self, start: int, end: int) -> Span:
        return bisect_left(self._places, start), bisect_left(self._places, end)


@cache
def _shown(text: str) -> str:
    """One character for a character or a run of white space, and none for the marks of elements."""
    if EDGE in text or LINE in text:
        return "\n"
    return (fold(text) or " " * bool(text.strip(OPEN + CLOSE)))[:1]


def _blanked(text: str, spans: Sequence[Span]) -> str:
    for start, end in spans:
        text = text[:start] + "\0" * (end - start) + text[end:]
    return text


def _is_label(link: str) -> bool:
    """As "PDF" and "slides" are, and no title or name is."""
    return " " not in link and (link.isascii() or len(link) < 3 or link in ("スライド", "ポスター", "リンク"))


def _year(text: str) -> tuple[Span | None, Span]:
    """The year, and the date around it. One that stands alone goes before the year in a title or an acronym."""
    years = list(_YEAR.finditer(text))
    for year in reversed(years):
        before, after = _BEFORE_DATE.search(text, 0, year.start()), _AFTER_YEAR.match(text, year.end())
        if before and after:
            return year.span(), (year.start() - len(before[0].lstrip('(,.;:、。\n\0"」 ')), after.end())
    return (
        (years[-1].span(), years[-1].span() if _AFTER_YEAR.match(text, years[-1].end()) else (0, 0))
        if years
        else (None, (0, 0))
    )


def _are_several(authors: str) -> bool:
    return bool(re.search(r"(?:\w \w.*|\..*|[^\x00-\x7f])(?:[,;、・&]| and )|et al", authors))


def _names_venue(text: str) -> bool:
    words = re.findall("[a-z]{2,}", text.lower())
    return not VENUE_WORDS.isdisjoint(words) or any(word in text for word in VENUE_WORDS if not word.isascii())
