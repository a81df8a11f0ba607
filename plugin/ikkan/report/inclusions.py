"""Contained pairs as JSON Lines or CSV, in UTF-8. There can be billions, so each block's text is made only once."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ikkan.discovery.repeats.inclusions import Found, Place
from ikkan.inclusion.elements import Numbers
from ikkan.report.terminal import safe, safe_json

_LINES_AT_ONCE = 1 << 12


class _Format(NamedTuple):
    header: bytes
    text: Callable[[str], str]
    inner: str
    outer: str
    size: bytes


def _json_text(text: str) -> str:
    return safe_json(json.dumps(text))


def _csv_text(text: str) -> str:
    text = safe(text)
    if text.lstrip().startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")):  # a spreadsheet would run it
        text = f"./{text}"
    return '"{}"'.format(text.replace('"', '""')) if any(mark in text for mark in '",;') else text


_FORMATS = {
    "jsonl": _Format(
        b"",
        _json_text,
        '{"inner": {"file": %s, "line": %d, "xpath": %s}, ',
        '"outer": {"file": %s, "line": %d, "xpath": %s}, "shared": ',
        b', "size": %d}\n',
    ),
    "csv": _Format(
        b"inner_file,inner_line,inner_xpath,outer_file,outer_line,outer_xpath,shared,size\n",
        _csv_text,
        "%s,%d,%s,",
        "%s,%d,%s,",
        b",%d\n",
    ),
}


class _Texts:
    """The bytes for each of `count` numbers, made when first asked for."""

    def __init__(self, count: int, make: Callable[[int], bytes]) -> None:
        self._make = make
        self._texts = np.empty(count, object)
        self._missing = np.ones(count, np.bool_)

    def of(self, numbers: Numbers) -> NDArray[np.object_]:
        for number in set(numbers[self._missing.take(numbers)].tolist()):
            self._texts[number], self._missing[number] = self._make(number), False
        return self._texts.take(numbers)


def inclusion_lines(batches: Iterable[Found], output_format: str) -> Iterator[bytes]:
    """Whole lines, some thousands at a time."""
    style = _FORMATS[output_format]
    yield style.header
    previous = None
    for found in batches:
        if previous is None or found.inner is not previous.inner or found.outer is not previous.outer:
            texts = _columns(found, style)
        previous = found
        for low in range(0, len(found.pairs.inner), _LINES_AT_ONCE):
            inner, outer, shared = (column[low : low + _LINES_AT_ONCE] for column in found.pairs)
            pieces = [b""] * (4 * len(inner))
            for place, numbers in enumerate((inner, outer, shared, found.sizes.take(inner))):
                pieces[place::4] = texts[place].of(numbers).tolist()
            yield b"".join(pieces)


def _columns(found: Found, style: _Format) -> list[_Texts]:
    def places(template: str, places: Sequence[Place]) -> _Texts:
        def make(number: int) -> bytes:
            file, line, xpath = places[number]
            return (template % (style.text(file), line, style.text(xpath))).encode()

        return _Texts(len(places), make)

    numbers = int(found.sizes.max()) + 1
    counts = _Texts(numbers, b"%d".__mod__), _Texts(numbers, style.size.__mod__)
    return [places(style.inner, found.inner), places(style.outer, found.outer), *counts]
