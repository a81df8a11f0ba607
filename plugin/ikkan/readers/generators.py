"""The site generators whose sources can be read, and the id that each gives a heading."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from typing import Literal

from ikkan.text.lazy import lazy_pattern

Generator = Literal["github", "mkdocs", "sphinx", "docusaurus", "vitepress", "starlight", "hugo", "jekyll", "mdbook"]
"""`github` also stands for one that isn't known."""

_NO_WORD = lazy_pattern(r"[^\w\- ]")
_JOINERS = "\u200c\u200d"


def _keeping(title: str, categories: tuple[str, ...], others: str = "") -> str:
    title = title.strip().lower()
    if title.isascii():
        return _NO_WORD.sub("", title).replace(" ", "-")
    kept = (each for each in title if unicodedata.category(each).startswith(categories) or each in f"-_ {others}")
    return "".join(kept).replace(" ", "-")


def _github(title: str) -> str:
    """An emoji goes, but the selector and the joiners in it stay, as do combining marks."""
    return _keeping(title, ("L", "M", "Nd", "Nl", "Pc"), _JOINERS)


def _ascii(title: str) -> str:
    return unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()


def _mkdocs(title: str) -> str:
    title = re.sub(r"(?<!\S):[a-z][\w+-]*:(?!\S)", "", title)  # an icon, by the time that the id is made
    return re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", _ascii(title)).strip())


def _sphinx(title: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", _ascii(title)).lstrip("-0123456789").rstrip("-")


def _vitepress(title: str) -> str:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", title))
    slug = re.sub(r"""[\s~`!@#$%^&*()\-_+=\[\]{}|\\;:"'“”‘’<>,.?/]+""", "-", plain).strip("-").lower()
    return f"_{slug}" if re.match("[0-9]", slug) else slug


_RULES: dict[Generator, Callable[[str], str]] = {
    "github": _github,
    "jekyll": _github,
    "docusaurus": lambda title: _keeping(title, ("L", "M", "Nd", "Nl", "Pc")),
    "starlight": lambda title: _keeping(title, ("L", "M", "Nd", "Nl", "Pc")),
    "hugo": lambda title: _keeping(title, ("L", "Nd")),
    "mdbook": lambda title: _keeping(title, ("L", "N")),
    "mkdocs": _mkdocs,
    "sphinx": _sphinx,
    "vitepress": _vitepress,
}


class Anchors:
    """The ids of one page's headings."""

    def __init__(self, generator: Generator) -> None:
        self._generator = generator
        self._repeats: Counter[str] = Counter()
        self.taken: set[str] = set()

    def new(self, title: str) -> str:
        anchor = slug = _RULES[self._generator](title)
        numbered = {"mkdocs": f"{slug}_", "sphinx": "id"}.get(self._generator, f"{slug}-")
        while anchor in self.taken or not (anchor or numbered == "-"):
            self._repeats[numbered] += 1
            anchor = f"{numbered}{self._repeats[numbered]}"
        self.taken.add(anchor)
        return anchor
