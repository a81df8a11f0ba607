"""The date that a page gives as that of its last update."""

import re
from datetime import UTC, datetime
from itertools import chain

from ikkan.text.fold import fold
from ikkan.text.spellings import values_in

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
_WHOLE_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_MARGIN = 20_000
_TAG = re.compile(r"<time\s[^<>]*?datetime=([^<>]*)>|<[^<>]*>")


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


def _date(text: str) -> int | None:
    days = (value.meaning for value in values_in(fold(text)) if value.kind == "date")
    day = next((day for day in days if _WHOLE_DAY.fullmatch(day)), "")
    return int(datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp()) if day > "1971" else None
