"""Writing within YAML, JSON and TOML, so that a value is read back as it was meant."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ikkan.readers.data import parse
from ikkan.readers.data.nodes import DataError
from ikkan.repair.sheets import Splice, UncertainError, reads_as, spliced
from ikkan.text.fold import fold
from ikkan.text.lazy import lazy_pattern
from ikkan.text.traced import Span

_LOSES_A_ZERO = lazy_pattern(r"\d+\.[1-9]\d*0")
"""As a number, the version 3.10 is 3.1."""


class Scalar(NamedTuple):
    span: Span
    value: str
    path: tuple[str, ...]


def scalars(text: str, data_format: str) -> list[Scalar] | None:
    """In the order of the text. None if it doesn't parse."""
    try:
        pending = [(root, tuple[str, ...]()) for root in parse(text, data_format)]
    except DataError:
        return None
    found = []
    while pending:
        node, path = pending.pop()
        pending += [(child.node, (*path, child.name)) for child in node.children]
        if node.scalar is not None:
            found.append(Scalar(node.span, node.scalar, path))
    return sorted(found)


def in_data(text: str, data_format: str, splices: Sequence[Splice]) -> list[Splice]:
    """The splices, whose new texts are as a reader is to see them, with what escapes and quotes they need."""
    if (before := scalars(text, data_format)) is None:
        return list(splices)  # a template, of which nothing more is known
    done: list[Splice] = []
    by_scalar: dict[Scalar | None, list[Splice]] = {}
    for splice in splices:
        around = (each for each in before if each.span[0] <= splice.start and splice.end <= each.span[1])
        by_scalar.setdefault(next(around, None), []).append(splice)
    for scalar, some in by_scalar.items():
        done += _in_scalar(text, data_format, before, scalar, some) if scalar else some
    after = scalars(spliced(text, done), data_format)
    if after is None or [len(each.path) for each in after] != [len(each.path) for each in before]:
        raise UncertainError
    if len({each.path for each in after}) < len({each.path for each in before}):
        raise UncertainError  # a key has got the name of another
    return done


def _in_scalar(
    text: str, data_format: str, before: list[Scalar], scalar: Scalar, splices: list[Splice]
) -> list[Splice]:
    start, end = min(splices).start, max(splices).end
    old = text[start:end]
    new = spliced(old, ((a - start, b - start, each) for a, b, each in splices))
    for attempt in _attempts(text, data_format, scalar, splices):
        after = scalars(spliced(text, attempt), data_format) or []
        if len(after) == len(before):
            value = after[before.index(scalar)].value
            is_bare = text[scalar.span[0]] not in "\"'" and attempt[0].new[:1] != '"'
            is_misread = is_bare and data_format == "yaml" and _LOSES_A_ZERO.fullmatch(value)
            if reads_as(fold(scalar.value), fold(value), fold(old), new) and not is_misread:
                return attempt
    raise UncertainError


def _attempts(text: str, data_format: str, scalar: Scalar, splices: list[Splice]) -> Iterator[list[Splice]]:
    yield splices
    opening = text[scalar.span[0]]
    if opening == '"':
        yield [each._replace(new=_quoted(each.new)[1:-1]) for each in splices]
    elif opening == "'" and data_format == "yaml":
        yield [each._replace(new=each.new.replace("'", "''")) for each in splices]
    # In JSON and TOML a bare value is no string, and must not become one.
    elif opening == "'" or (data_format == "yaml" and opening not in "&!|>"):
        quote = opening == "'"
        start, end = scalar.span[0] + quote, scalar.span[1] - quote
        value = spliced(text[start:end], ((a - start, b - start, new) for a, b, new in splices))
        yield [Splice(*scalar.span, _quoted(value))]


def yaml_spellings(value: str, like: str) -> list[str]:
    """The ways to write a whole scalar, first that of `like`."""
    single = "'" + value.replace("'", "''") + "'"
    return {'"': [_quoted(value)], "'": [single]}.get(like[0], [value, single])


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
