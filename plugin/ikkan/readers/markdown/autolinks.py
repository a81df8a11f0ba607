"""Addresses in running text, which GitHub makes links of."""

from collections.abc import Iterator

from ikkan.text.lazy import lazy_pattern

_ADDRESS = lazy_pattern(
    r"(?<![^\s*_~(])(?P<web>(?:https?://|www\.)[\w-]++(?:\.[\w-]++)*+[^\s<]*+)"
    r"|(?<![\w.+/:-])[A-Za-z0-9._+-]++@[A-Za-z0-9_-]++(?:\.[A-Za-z0-9_-]++)++(?<![_-])"
)


def autolinks(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each starts and ends, and where it leads."""
    for found in _ADDRESS.finditer(text):
        written = _without_punctuation(found[0])
        scheme = "mailto:" if not found["web"] else "http://" if written.startswith("www.") else ""
        yield found.start(), found.start() + len(written), scheme + written


def _without_punctuation(address: str) -> str:
    end, unopened = len(address), address.count(")") - address.count("(")
    while address[end - 1] in "?!.,:*_~'\"" or (address[end - 1] == ")" and unopened > 0):
        unopened -= address[end - 1] == ")"
        end -= 1
    return address[:end]
