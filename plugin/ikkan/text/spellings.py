"""Finding the values in a text, and what each means however it is spelt."""

import re
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Literal, NamedTuple

from ikkan.text.lazy import lazy_pattern
from ikkan.text.numerals import KANJI, NUMERAL, WORD, digits, number

Kind = Literal["number", "version", "date", "time", "duration", "size", "price", "percentage", "phone", "ip"]


class Value(NamedTuple):
    start: int
    end: int
    kind: Kind
    meaning: str
    """The same for every spelling: `1000`, `3.10`, `2024-04-01`, `11:00`, `90s`, `1024B`, `5usd`, `50%`.

    A number and a version may share one, as `3.4` and `v3.4` do. A date has `?` for a part that it leaves out.
    """
    spelt: bool = False
    """Written in words or kanji. "One" and 一つ often count nothing, and a translation may drop them."""

    def agrees(self, other: "Value") -> bool:
        """Whether they mean the same, or are one date of which only one gives the year."""
        if self.kind == other.kind == "date" and "?" in (self.meaning[0], other.meaning[0]):
            return self.meaning.partition("-")[2] == other.meaning.partition("-")[2]
        return self.meaning == other.meaning


def _table(groups: dict[str, str]) -> dict[str, str]:
    return {name: meaning for names, meaning in groups.items() for name in names.split("|")}


SECONDS = _table(
    {
        "ns": "1e-9",
        "us|μs": "1e-6",
        "ms|msec|millisecond|milliseconds|ミリ秒": "0.001",
        "s|sec|secs|second|seconds|秒|秒間": "1",
        "m|min|mins|minute|minutes|分|分間": "60",
        "h|hr|hrs|hour|hours|時間": "3600",
        "d|day|days|日|日間": "86400",
        "week|weeks|週|週間": "604800",
    }
)
POWERS = _table(
    {
        "b|byte|bytes|バイト": "0",
        "k|kb|kib|ki|kilobyte|kilobytes|キロバイト": "1",
        "m|mb|mib|mi|megabyte|megabytes|メガバイト": "2",
        "g|gb|gib|gi|gigabyte|gigabytes|ギガバイト": "3",
        "tb|tib|terabyte|terabytes|テラバイト": "4",
    }
)
CURRENCIES = _table(
    {"$|us$|usd|dollar|dollars|ドル": "usd", "€|eur|euro|euros|ユーロ": "eur", "£|gbp": "gbp", "¥|jpy|yen|円": "円"}
)
_IN_MONTHS = _table({"month|months|か月|ヶ月|カ月|ヵ月|箇月": "1", "year|years|年|年間": "12"})
_MONTH_NAMES = "January February March April May June July August September October November December"
MONTH_NAMES = _MONTH_NAMES.split()
_MONTHS = [name[:3].lower() for name in MONTH_NAMES]
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925}
"""The year before each one's first."""

_Found = re.Match[str]
_Reading = tuple[Kind, str] | None


def values_in(text: str) -> list[Value]:
    """The values in a folded text, in order. None overlaps another, and digits within a name (`sha256`) are none."""
    starts, forms = _patterns()
    values, position = [], 0
    while start := starts.search(text, position):
        position = start.end()
        for form, read in forms:
            if (found := form.match(text, start.start())) and (reading := read(found)):
                values.append(Value(*found.span(), *reading, spelt=not any(map(str.isdecimal, found[0]))))
                position = found.end()
                break
    return values


def whole_value(text: str) -> Value | None:
    """If a folded text is one value and nothing else."""
    if len(text) > 60:
        return None
    if not text.isascii() and re.fullmatch(KANJI, text):
        return Value(0, len(text), "number", digits(number(text)), spelt=True)
    return next((value for value in values_in(text) if value.end - value.start == len(text)), None)


def _date(found: _Found) -> _Reading:
    parts = found.groupdict()
    name = parts["month"]
    if name == "may" and not parts.get("year"):
        return None
    month = _MONTHS.index(name[:3].lower()) + 1 if name[0].isascii() and name[0].isalpha() else int(number(name))
    year, day = (int(number(part.replace("元", "1"))) if (part := parts.get(key)) else None for key in ("year", "day"))
    return _checked(year and year + _ERAS.get(parts.get("era") or "", 0), month, day)


def _checked(year: int | None, month: int, day: int | None) -> _Reading:
    try:
        date(year or 2000, month, 1 if day is None else day)  # 2000 has a 29 February
    except (ValueError, OverflowError):
        return None
    return "date", f"{year or '?'}-{month:02}-{f'{day:02}' if day else '?'}"


def _date_in_either_order(found: _Found) -> _Reading:
    """01/02/2024 is in January or in February, so it is the same only as itself."""
    one, other, year = int(found[1]), int(found[3]), int(found[4])
    readings = {_checked(year, one, other), _checked(year, other, one)} - {None}
    return ("date", f"{one:02}/{other:02}/{year}") if len(readings) > 1 else next(iter(readings), None)


def _time(found: _Found) -> _Reading:
    parts = found.groupdict("0")
    hour, minute, second = (int(number(parts.get(key, "0").replace("半", "30"))) for key in ("hour", "min", "sec"))
    if (half := parts["half"].lower()) != "0" and hour <= 12:
        hour = hour % 12 + 12 * half.startswith(("p", "午後"))
    if hour > 24 or minute > 59 or second > 59:
        return None
    return "time", f"{hour:02}:{minute:02}" + (f":{second:02}" if second else "")


def _phone(found: _Found) -> _Reading:
    """Without the country's code or the 0 that stands for it at home."""
    dialled = re.sub(r"[^+0-9]", "", found[0])
    national = re.sub(r"^(?:\+(?:[17]|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|...))?0?", "", dialled)
    return ("phone", f"tel:{national}") if 8 <= len(national) <= 12 else None


def _ip(found: _Found) -> _Reading:
    from ipaddress import ip_address

    try:
        return "ip", f"{ip_address(found[1])}{found[2] or ''}"
    except ValueError:
        return None


def _version(found: _Found) -> _Reading:
    return "version", re.sub(r"(?:\.0)+$", "", found[1]) + (found[2] or "").lower().replace("-", "").replace(".", "")


def _price(found: _Found) -> _Reading:
    return "price", digits(number(found[2])) + CURRENCIES[found[1].lower()]


def _long_duration(found: _Found) -> _Reading:
    parts = re.findall(r"([0-9.]+) ?([^0-9 ]+)", found[0].lower())
    return "duration", digits(
        sum((Decimal(amount) * Decimal(SECONDS[unit]) for amount, unit in parts), Decimal())
    ) + "s"


def _amount(found: _Found) -> _Reading:
    amount, written = number(found["numeral"]) * (-1 if found["sign"] else 1), found["unit"]
    unit = written.lower()
    if unit in CURRENCIES:
        return "price", digits(amount) + CURRENCIES[unit]
    if unit in _IN_MONTHS:
        # 2024年 names a year.
        return ("duration", digits(amount * int(_IN_MONTHS[unit])) + "mo") if amount < 1000 else None
    if len(unit) == 1 and unit.isascii() and unit != "%":
        # One letter is a unit only as programs write it: 5m and 512M, but not 3D or "5 m".
        if found["gap"] or written not in "smhdBKMG":
            return None
        unit = unit if written.islower() else unit.removesuffix("b") + "b"
    if unit in SECONDS:
        return "duration", digits(amount * Decimal(SECONDS[unit])) + "s"
    if unit in POWERS:
        return "size", digits(amount * 1024 ** int(POWERS[unit])) + "B"
    return "percentage", digits(amount) + "%"


def _number(found: _Found) -> _Reading:
    return "number", digits(number(found["numeral"]) * (-1 if found["sign"] else 1))


@cache
def _patterns() -> tuple[re.Pattern[str], list[tuple[re.Pattern[str], Callable[[_Found], _Reading]]]]:
    """Where a value may start, and the forms to try there, in order."""
    names = MONTH_NAMES
    month = rf"(?P<month>(?:{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in names)}|sept)(?![a-z]))"
    day, year = r"(?P<day>\d\d?)(?:st|nd|rd|th)?(?![\w:]|\.\d)", r"(?P<year>[12]\d{3})(?!\d)"
    count, eras = rf"(?:\d{{1,4}}|{KANJI})", "|".join(_ERAS)
    year_month = (
        rf"(?:(?P<era>{eras})? ?(?P<year>(?(era)(?:元|{count})|(?:\d{{4}}|{KANJI}))) ?年 ?)?(?P<month>{count}) ?月"
    )
    half = r" ?(?P<half>[ap](?:m|\.m\.?))(?![a-z])"
    clock = r"(?P<hour>\d\d?):(?P<min>\d\d)(?::(?P<sec>\d\d))?(?!\d|:\d)"
    japanese_half = "(?P<half>午前|午後)? ?"
    units = sorted(
        {*SECONDS, *POWERS, *CURRENCIES, *_IN_MONTHS, "%", "percent", "パーセント"} - {"$"},
        key=lambda unit: (-len(unit), unit),
    )
    unit = "|".join(re.escape(unit) + r"(?![a-z0-9])" * unit.isascii() for unit in units)
    signed = rf"(?P<sign>-)?(?P<numeral>{NUMERAL})"
    forms: list[tuple[str, Callable[[_Found], _Reading]]] = [
        (r"((?:\d{1,3}\.){3}\d{1,3}|(?:[\da-f]{0,4}:){2,7}[\da-f]{1,4})(/\d{1,3})?(?!\w|\.\d)", _ip),
        (rf"{year} ?([-/.]) ?(?P<month>\d\d?) ?\2 ?(?P<day>\d\d?)(?!\d|[-.]\d)", _date),
        (r"(\d\d?)([-/.])(\d\d?)\2((?:19|20)\d\d)(?!\d|\.\d)", _date_in_either_order),
        (rf"{year_month}(?: ?(?P<day>{count}) ?日)?", _date),
        (rf"{day} (?:of )?{month}(?:\.?,? {year})?", _date),
        (rf"{month}\.? {day}(?:,? {year})?", _date),
        (rf"{month}\.?,? {year}", _date),
        (rf"(?-i:(?P<month>{'|'.join(names)}))(?![a-z])(?<!^May)(?<!\W May)", _date),
        (r"0[1-9]\d{1,3} \d{6,8}(?!\d)", _phone),
        (r"(?:tel:\+?|\+)\d(?:[-. ()]{0,2}\d){7,14}(?!\d)", _phone),
        (
            r"(?:\(0\d{1,4}\) ?\d{1,4}[- ]|0\d{1,4}[- (]\d{1,4}[- )]|(?:\(\d{3}\) ?|\d{3}-)\d{3}-)\d{3,4}(?!-?\d)",
            _phone,
        ),
        (rf"(?P<hour>\d\d?)(?:[:.](?P<min>\d\d)(?::(?P<sec>\d\d))?)?{half}", _time),
        (japanese_half + clock, _time),
        (rf"{japanese_half}(?P<hour>{count}) ?時(?!間)(?: ?(?P<min>半|{count}(?= ?分))(?: ?分)?)?", _time),
        # 3.10 is far more often a version, which differs from 3.1, than a number with a 0 to spare.
        (
            r"v?((?<=v)\d+(?:\.\d+)*+|\d+(?:\.\d+){2,}+|\d+\.[1-9]0(?!\d| ?(?:" + unit + r")))"
            r"([-.]?(?:alpha|beta|rc|dev|a(?=\d)|b(?=\d))(?:\.?\d+)?(?![a-z]))?",
            _version,
        ),
        (rf"([$€£¥]|us\$|usd|eur|gbp|jpy) ?({NUMERAL})", _price),
        (r"(?:\d{1,9}(?:\.\d{1,9})?(?:ms|[dhms]|時間|分|秒)){2,5}(?!\w)", _long_duration),
        (rf"{signed}(?P<gap>[- ])?(?P<unit>{unit})", _amount),
        # Letters may follow, as in 10px and 3rd, but not the rest of a hash.
        (rf"(?>{signed})(?![a-z]+\d|[a-z]{{5}})", _number),
    ]
    # Kanji for numbers are also parts of words (一般, 統一, 十分), so they count only before a counter.
    counters = "つ個人名件回種台本枚冊点行列章節項倍度歳円年月日週時分秒かヶカ"
    kanji = rf"(?<![^\x00-\u4dff全約第計各毎])(?!十分[^間]|一時[^間]){KANJI}(?=[{counters}])"
    words = rf"{WORD}|{'|'.join(_MONTHS)}|tel:|us[$d]|eur|gbp|jpy|v\d|[a-f][\da-f]{{3}}:"
    signs = r"[$€£¥]|[+(](?=\d)|(?<![^\s(\[=:,\"'])(?:-|::)(?=\d)"
    edge = r"(?<![a-su-z\d])(?<!(?<!\d)t)"  # of a word, or the T of 2024-04-01T09:30
    starts = rf"{edge}(?:\d+|(?<!_)(?=[a-gjm-os-vz])(?:{words})|(?=[^a-z ])(?:{signs}|{eras}|午[前後]|{kanji}))"
    flags = re.IGNORECASE | re.ASCII
    return re.compile(starts, flags), [(lazy_pattern(form, flags), read) for form, read in forms]
