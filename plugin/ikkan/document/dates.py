"""The date that a page gives as that of its last update."""

import re
from datetime import UTC, datetime
from itertools import chain

_FRONT_MATTER = re.compile(r"\A\ufeff?---[ \t]*\r?\n(.*?)\n(?:---|\.\.\.)[ \t]*\r?$", re.DOTALL | re.MULTILINE)
_UPDATED = r"last[-_ ]?(?:updated?|modified(?:_at)?|mod)|(?:date[-_]?)?(?:updated|modified)(?:_at)?|revision[-_]date"
_KEYS = [re.compile(rf"(?im)^[ \t]*(?:{keys})[ \t]*:[ \t]*(\S.*)") for keys in (_UPDATED, "date|created")]
_META = re.compile(r"<(?:meta|time)\s[^<>]{0,500}>")
_META_NAMES = [
    re.compile(rf"(?i)[\"'=:.](?:{names})[\"'\s]") for names in (f"{_UPDATED}|modified_time|updated_time", "date")
]
_CAPTIONS = (
    *(f"last{gap}{word}" for word in ("update", "modified", "revised") for gap in " -"),
    *('"datemodified"', "git-revision-date-localized-plugin", "最終更新", "更新日"),
)
_MARGIN = 20_000
_TAG = re.compile(r"<time\s[^<>]*?datetime=([^<>]*)>|<[^<>]*>")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<year>\d{4})\s*[-/.年]\s*(?P<month>\d\d?)\s*[-/.月]\s*(?P<day>\d\d?)",
        rf"{_MONTH}\s+(?P<day>\d\d?),?\s+(?P<year>\d{{4}})",
        rf"(?P<day>\d\d?)\s+{_MONTH},?\s+(?P<year>\d{{4}})",
    )
]


def front_matter_date(text: str) -> int | None:
    """In seconds since 1970. A key such as `updated` goes before `date`."""
    front = _FRONT_MATTER.match(text)
    values = (value for key in _KEYS for value in key.findall(front[1])) if front else ()
    return next(filter(None, map(_date, values)), None)


def stated_date(text: str) -> int | None:
    """From HTML's `meta` elements, or a caption such as "Last updated" near the start or the end."""
    text = (text if len(text) < 2 * _MARGIN else f"{text[:_MARGIN]}\n{text[-_MARGIN:]}").lower()
    tags = _META.findall(text)
    updated, dated = ([tag for tag in tags if name.search(tag)] for name in _META_NAMES)
    starts = (start for caption in _CAPTIONS if (start := text.rfind(caption)) >= 0)
    captions = (" ".join(_TAG.sub(r" \1 ", text[start : start + 1000]).split())[:80] for start in starts)
    return next(filter(None, map(_date, chain(updated, captions, dated))), None)


def whole_date(text: str) -> int | None:
    """If the text is a date and nothing else."""
    return _time(next(filter(None, (pattern.fullmatch(text.removesuffix("日")) for pattern in _DATES)), None))


def _date(text: str) -> int | None:
    found = min(filter(None, (pattern.search(text) for pattern in _DATES)), key=re.Match.start, default=None)
    return _time(found) if found and int(found["year"]) > 1970 else None


def _time(found: re.Match[str] | None) -> int | None:
    if found is None:
        return None
    month = int(found["month"]) if found["month"].isdecimal() else _MONTHS.index(found["month"].lower()) + 1
    try:
        return int(datetime(int(found["year"]), month, int(found["day"]), tzinfo=UTC).timestamp())
    except ValueError:
        return None
