"""When two values say the same: `1.0` and `1.000000`, `"x"` and `x`, `90s` and `1m30s`."""

import re
from decimal import Decimal
from functools import lru_cache

from ikkan.text.fold import fold, without_full_stop
from ikkan.text.lazy import lazy_pattern
from ikkan.text.numerals import DIGITS, NUMBERS, digits
from ikkan.text.scripts import is_japanese
from ikkan.text.spellings import CURRENCIES, POWERS, SECONDS, Value, values_in, whole_value

__all__ = [
    "Value",
    "conflict",
    "is_literal",
    "is_telling",
    "is_unstated",
    "plain",
    "same_value",
    "signs_of",
    "values_in",
    "whole_value",
    "with_meanings",
    "written_alike",
]

_QUOTES = lazy_pattern(r"""["'`「」]""")
_REMARK = lazy_pattern(r"(.*?)(?: |(?<![a-z_]))\((.*)\)")
_NUMBER = rf"{DIGITS}|\.\d{{1,30}}"
_AMOUNT = lazy_pattern(rf"({_NUMBER}) ?([^\W\d_]+|%)? ?")
_AMOUNTS = lazy_pattern(rf"[-+]?(?:(?:{_NUMBER}) ?(?:[^\W\d_]++|%) ?)+|[-+]?(?:{_NUMBER})")
_EXPONENT = lazy_pattern(r"[-+]?\d{1,30}(?:\.\d{1,30})?e[-+]?\d{1,2}")
_MEMBERS = lazy_pattern(r"\s*(?:[,;、|]|\band\b|\bor\b)\s*")
_VERSIONED = lazy_pattern(r"version|since|added|release|python|バージョン")
_VERSION = lazy_pattern(r"v?(\d+(?:\.\d+)*?)(?:\.0)*")
_YEAR = lazy_pattern(r"\d{4}")
_PRICE = lazy_pattern(r"([$€£¥]) ?([\d,.]+)")
_HEXADECIMAL = lazy_pattern(r"0x[\da-f]{1,16}")
_PHONE = lazy_pattern(r"\+?(?:[-() ]*\d){9,15}")
_DECORATION = lazy_pattern(r"(?<=\d)[- ](?=\d{3})|\s|(?<![\d:])0(?=\d:\d\d)")
_BARE = "\0"
"""Marks an amount's number without its unit."""

_UNSTATED = frozenset(("", "-", "--", "–", "—", "―", "n/a", "na", "?", "tbd", "see below", "see above"))
_WORDS = {
    "true": "true|yes|y|on|enabled|required|✓|✔|✔️|✅|○|◯|はい|有効|あり|必須",
    "false": "false|no|n|off|disabled|optional|✗|✘|❌|×|いいえ|無効|任意",
    "": "[]|{}|()|none|null|nil|empty|(empty)|(none)|empty string|unset|not set|no default|なし",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split("|")}
_SPELT_OUT = {"int": "integer", "bool": "boolean", "str": "string", "dict": "dictionary", **NUMBERS}
_ZEROS = frozenset(("", "0", "false"))
_SCALES = [
    ("s", {unit: Decimal(size) for unit, size in SECONDS.items()}),
    *(("b", {unit: Decimal(base ** int(power)) for unit, power in POWERS.items()}) for base in (1000, 1024)),
]


def same_value(one: str, other: str, about: str = "") -> bool:
    """Whether two texts say the same, in any spelling of their values: `11am` and `11:00`, "nine" and 九.

    `about` is the value's label or name: as versions, 3.1 and 3.10 differ.
    """
    if written_alike(one, other, about) or with_meanings(one) == with_meanings(other):
        return True
    first, second = (whole_value(fold(text)) for text in (one, other))
    return bool(first and second and first.agrees(second))


@lru_cache(65_536)
def with_meanings(text: str) -> str:
    """A plain text with each value spelt in one way, so that equal texts say the same."""
    text = fold(text)
    whole = whole_value(text)
    for value in reversed([whole] if whole else values_in(text)):
        text = f"{text[: value.start].rstrip()} {value.meaning} {text[value.end :].lstrip()}"
    return plain(text)


def signs_of(value: str) -> list[str]:
    """For an index: two values that are the same have a sign in common."""
    whole = whole_value(fold(value))
    day = [whole.meaning.partition("-")[2]] if whole and whole.kind == "date" else []
    return [with_meanings(value), *day, *sorted(reading.removeprefix(_BARE) for reading in _readings(value))]


def written_alike(one: str, other: str, about: str = "") -> bool:
    """The part of `same_value` that `compare: records` allows: notation, quotes and units."""
    if one == other:
        return True
    first, second = _readings(one), _readings(other)
    if _VERSIONED.search(about.casefold()) and all(versions := [_VERSION.fullmatch(plain(v)) for v in (one, other)]):
        return len({version[1] for version in versions if version}) == 1
    # A number with no unit is in whatever unit the other side states.
    return any(reading in second for reading in first if reading[:1] != _BARE) or any(
        _BARE + reading in those for these, those in ((first, second), (second, first)) for reading in these
    )


def conflict(one: str, other: str, about: str = "") -> bool:
    """Whether both can't be true. `false`, `0` and `""` are all ways to write "not set"."""
    if same_value(one, other, about) or is_unstated(one) or is_unstated(other):
        return False
    if is_japanese(one) != is_japanese(other) and not (is_literal(one) and is_literal(other)):
        return False
    if _allows(one, other) or _allows(other, one):
        return False
    return _ZEROS.isdisjoint(_readings(one)) or _ZEROS.isdisjoint(_readings(other))


def _allows(one: str, other: str) -> bool:
    """Whether a value offers the other as an alternative, as `null/false` does, or names it in a remark."""
    text = plain(one)
    if "/" in text and all(is_literal(part) for part in text.split("/")):
        return any(same_value(part, other) for part in text.split("/"))
    remarked = _REMARK.fullmatch(text)
    return bool(remarked and f" {plain(other)} " in f" {remarked[2].replace(',', ' ')} ")


def is_unstated(value: str) -> bool:
    return fold(value).casefold() in _UNSTATED


def is_telling(value: str) -> bool:
    """Whether it says more than yes, no or nothing."""
    return not is_unstated(value) and plain(value) not in _MEANINGS


def is_literal(value: str) -> bool:
    """A number, an amount, a date or a truth value: what a translation must keep."""
    text = plain(value)
    return text in _MEANINGS or bool(_AMOUNTS.fullmatch(text) or _date(text))


@lru_cache(65_536)
def plain(value: str) -> str:
    """Without case, quotes or a full stop."""
    return _QUOTES.sub("", without_full_stop(fold(value).casefold())).strip()


@lru_cache(65_536)
def _readings(value: str) -> frozenset[str]:
    """Everything that a value may stand for. Two values are the same if they share a reading."""
    text = plain(value)
    if date := _date(text):
        return frozenset((date,))
    readings = _scalar(text)
    if remarked := _REMARK.fullmatch(text):
        readings |= _scalar(remarked[1].strip()) | (_scalar(remarked[2]) if _AMOUNTS.fullmatch(remarked[2]) else set())
    members = [member for member in _MEMBERS.split(text.strip("[]")) if member]
    if members and not _AMOUNTS.fullmatch(text):
        readings |= _scalar(members[0]) if len(members) == 1 else {",".join(sorted(min(_scalar(m)) for m in members))}
    return frozenset(readings)


def _date(text: str) -> str:
    value = whole_value(text) if _YEAR.search(text) else None
    return f"@{value.meaning}" if value and value.kind == "date" and "?" not in value.meaning else ""


def _respelt(text: str) -> str:
    """The usual way to write a type, a price, a telephone number or a URL."""
    if price := _PRICE.fullmatch(text):
        return price[2] + CURRENCIES[price[1]]
    if _HEXADECIMAL.fullmatch(text):
        return str(int(text, 16))
    if _PHONE.fullmatch(text) and not text.startswith("-"):
        return "".join(filter(str.isdecimal, text))
    return text.removesuffix("/") if "://" in text else _SPELT_OUT.get(text, text)


def _scalar(text: str) -> set[str]:
    text = _respelt(text)
    if text in _MEANINGS:
        return {_MEANINGS[text]}
    if _EXPONENT.fullmatch(text):
        return {digits(Decimal(text))}
    if not _AMOUNTS.fullmatch(text):
        return {_DECORATION.sub("", text)}
    sign = -1 if text.startswith("-") else 1
    amounts = [(sign * Decimal(re.sub("[,_]", "", number)), unit) for number, unit in _AMOUNT.findall(text)]
    readings = {"".join(digits(number) + unit for number, unit in amounts)}
    if len(amounts) == 1 and amounts[0][1]:
        readings.add(_BARE + digits(amounts[0][0]) if amounts[0][0] else "0")
    if text.endswith("%"):
        readings.add(_BARE + digits(amounts[0][0] / 100))
    for base_unit, scale in _SCALES:
        if all(unit in scale for _, unit in amounts):
            total = digits(sum((number * scale[unit] for number, unit in amounts), Decimal()))
            readings |= {total + base_unit, _BARE + total}
    return readings
