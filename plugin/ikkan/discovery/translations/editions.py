"""Gathering each page's editions: the files that hold it in each language."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from ikkan.discovery.repeats.translations import Layout, has_language, layouts

UNNAMED = "default"
"""Stands for the language of pages whose names give none."""
_ENDING = ".md"


@dataclass
class Editions:
    """One page, by language."""

    page: str
    """Its name in the site's main language, whether or not it is there."""
    main: str
    """That language, by the names of the pages alone."""
    names: dict[str, str] = field(default_factory=dict)
    lacking: dict[str, str] = field(default_factory=dict)
    """The name that it would have in each language that it is expected in."""

    def renamed(self, rename: Callable[[str], str]) -> "Editions":
        names, lacking = ({key: rename(name) for key, name in each.items()} for each in (self.names, self.lacking))
        return Editions(rename(self.page), self.main, names, lacking)


def editions(names: Iterable[str], is_customary: Callable[[str], bool]) -> list[Editions]:
    """In the order of the pages. `is_customary` accepts a README and the like, which few sites translate."""
    # A page may be Markdown in one language and MDX in another.
    real = {posixpath.splitext(name)[0] + _ENDING: name for name in sorted(names, reverse=True)}
    families: dict[str, list[Layout]] = defaultdict(list)
    for layout in layouts(real):
        families[layout.original].append(layout)
    translated = {name for family in families.values() for layout in family for _, name in layout.pairs}
    found = (each for family in families.values() for each in _family(family, real, translated, is_customary))
    return sorted(found, key=lambda each: each.page)


def _family(
    family: list[Layout], real: dict[str, str], translated: set[str], is_customary: Callable[[str], bool]
) -> Iterator[Editions]:
    main = family[0].original_language or UNNAMED
    globs = {main: family[0].original} | {layout.language: layout.translation for layout in reversed(family)}
    paired = {original for layout in family for original, _ in layout.pairs}
    is_expected = _expectation(family[0], paired, is_customary)
    by_path: dict[str, dict[str, str]] = defaultdict(dict)
    for language, glob in sorted(globs.items()):
        before, after = glob.split("{path}")
        for name in real:
            if name.startswith(before) and name.endswith(after):
                path = name[len(before) : -len(after)]
                is_stray = name in translated or has_language(path + _ENDING) or not is_expected(name)
                if language != main or name in paired or not is_stray:
                    by_path[path][language] = real[name]
    for path, names in by_path.items():
        ending = posixpath.splitext(names.get(main) or min(names.values()))[1]
        would_be = {each: glob.replace("{path}", path).removesuffix(_ENDING) + ending for each, glob in globs.items()}
        # A page that only a translation has is asked of the main language, and not yet of the others.
        lacking = {each: would_be[each] for each in (sorted(globs) if main in names else [main]) if each not in names}
        yield Editions(would_be[main], main, names, lacking)


def _expectation(layout: Layout, paired: set[str], is_customary: Callable[[str], bool]) -> Callable[[str], bool]:
    """Which originals call for a translation. README.ja.md doesn't ask for one of every page beside it."""
    if layout.original_language:
        return lambda _: True
    pages = [name for name in paired if not is_customary(name)]
    if pages and not layout.original.startswith("{path}"):
        return lambda _: True
    folders = {_top(name) for name in pages}
    return lambda name: _top(name) in folders and not is_customary(name)


def _top(name: str) -> str:
    return name.partition("/")[0] if "/" in name else ""
