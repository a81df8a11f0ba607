"""Recognising from the pages' names which page translates which."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ikkan.text.languages import CLEAR, TAG, is_language
from ikkan.text.lazy import lazy_pattern

_FOLDER = lazy_pattern(rf"(?<![^/])({TAG}|sp_SP)/")
_SUFFIX = lazy_pattern(rf"(.+?)([._-])({TAG})(\.\w+)")
_LOCALE = lazy_pattern(rf"(.+)@({TAG})")
_SUFFIXED_FOLDER = lazy_pattern(rf"(?<![^/])([^/]+?)[._-]((?:{CLEAR})(?:[-_][a-zA-Z]{{2}})?)/")
_DOCUSAURUS = lazy_pattern(
    rf"(?:.*/)?i18n/({TAG})/docusaurus-plugin-content-(?:docs[^/]*/current|blog[^/]*|pages[^/]*)/"
)
_UNMISTAKABLE = lazy_pattern(rf"(?:{CLEAR})|\w+[-_].+")
_GATHERING_FOLDER = lazy_pattern(r"(?i)(?<![^/])(?:translations?|i18n|l10n|locales?|lang(?:uage)?s?)/$")


@dataclass(frozen=True, slots=True)
class Layout:
    """How one language's pages stand beside their originals."""

    language: str
    original: str
    """A glob with `{path}`, such as `en/{path}.md`."""
    translation: str
    pairs: tuple[tuple[str, str], ...]
    """Each original's name with its translation's, in the order of the originals."""
    original_language: str = field(default="", compare=False)
    """Empty where the originals' names don't say."""


class _Marked(NamedTuple):
    """Names that are `before + path + after`, in one language. An unmarked name has none."""

    language: str
    before: str
    after: str

    @property
    def glob(self) -> str:
        return f"{self.before}{{path}}{self.after}"


def layouts(names: Iterable[str]) -> list[Layout]:
    """One for each language that is translated to: by folder (`ja/a.md`), suffix (`a.ja.md`) or locale (`a.md@ja`)."""
    known = set(names)
    paths: dict[_Marked, set[str]] = defaultdict(set)
    families: dict[tuple[_Marked, ...], set[_Marked]] = defaultdict(set)
    for name in known:
        for marked, path, unmarked in _readings(name):
            paths[marked].add(path)
            families[unmarked].add(marked)
    for marked in families.pop((), ()):
        families[_mirrored(marked, paths[marked], known),].add(marked)
    found = [
        layout
        for unmarked, family in families.items()
        for marked in family
        if (layout := _layout(marked, [*unmarked, *_by_precedence(family, paths)], paths[marked], known))
    ]
    return sorted(found, key=lambda layout: (-len(layout.pairs), layout.translation, layout.original))


def translation_pairs(names: Iterable[str]) -> list[tuple[str, str]]:
    """Each original's name with a translation's, sorted."""
    return sorted({pair for layout in layouts(names) for pair in layout.pairs})


def _readings(name: str) -> Iterator[tuple[_Marked, str, tuple[_Marked, ...]]]:
    """Each way to see a language in a name: the mark, the path, and how the name would be without the mark."""
    ending = posixpath.splitext(name)[1]
    if found := _LOCALE.fullmatch(name):
        path, ending = posixpath.splitext(found[1])
        yield _Marked(found[2], "", f"{ending}@{found[2]}"), path, (_Marked("", "", ending),)
        return
    if found := _DOCUSAURUS.match(name):
        yield _Marked(found[1], found[0], ending), name[found.end() :].removesuffix(ending), ()
        return
    for found in _SUFFIXED_FOLDER.finditer(name):
        if not is_language(found[0][:-1]):
            plain = _Marked("", f"{name[: found.end(1)]}/", ending)
            yield _Marked(found[2], name[: found.end()], ending), name[found.end() :].removesuffix(ending), (plain,)
    if found := _SUFFIX.fullmatch(name):
        yield _Marked(found[3], "", name[found.end(1) :]), found[1], (_Marked("", "", ending),)
    for found in _FOLDER.finditer(name):
        above = name[: found.start()]
        unmarked = dict.fromkeys(_Marked("", folder, ending) for folder in (above, _GATHERING_FOLDER.sub("", above)))
        yield _Marked(found[1], name[: found.end()], ending), name[found.end() :].removesuffix(ending), tuple(unmarked)


def _mirrored(marked: _Marked, paths: set[str], known: set[str]) -> _Marked:
    """The folder that has most of these paths. Docusaurus names a translation's folder after a plugin, not after it."""
    names = (name.removesuffix(marked.after) for name in known if not _DOCUSAURUS.match(name))
    cuts = ((name, found.end()) for name in names for found in re.finditer("^|/", name))
    folders = Counter(name[:cut] for name, cut in cuts if name[cut:] in paths)
    return _Marked("", min(folders, key=lambda each: (-folders[each], len(each), each), default=""), marked.after)


def has_language(name: str) -> bool:
    """Whether a part of it could be a language's tag."""
    return any(_readings(name))


def _by_precedence(family: set[_Marked], paths: dict[_Marked, set[str]]) -> list[_Marked]:
    """The original is the language with the most pages. English takes a tie, or anything near one."""
    sizes = Counter({marked: len(paths[marked]) * (3 if marked.language[:2] == "en" else 2) for marked in family})
    return sorted(family, key=lambda marked: (-sizes[marked], marked))


def _layout(marked: _Marked, originals: list[_Marked], paths: set[str], known: set[str]) -> Layout | None:
    """Of the languages that take precedence over this one, the one that has most of its pages."""
    partners = {
        original: sorted(path for path in paths if f"{original.before}{path}{original.after}" in known)
        for original in originals[: originals.index(marked)]
    }
    # A home page that only offers the languages is not their original.
    original = max(partners, key=lambda each: (len(partners[each]), each.language[:2] == "en"), default=None)
    if original is None or not _is_convincing(marked, original, partners[original], len(paths)):
        return None
    pairs = (
        (original.before + path + original.after, marked.before + path + marked.after) for path in partners[original]
    )
    return Layout(marked.language, original.glob, marked.glob, tuple(pairs), original.language)


def _is_convincing(marked: _Marked, original: _Marked, paired: list[str], pages: int) -> bool:
    if 2 * len(paired) < pages:
        return False
    if original.language:
        return bool(_UNMISTAKABLE.fullmatch(original.language)) or len(paired) > 2
    # Any two folders have an index.
    telling = [path for path in paired if not marked.before or path.lower() not in ("index", "readme")]
    if marked.after[:1] in ("-", "_"):  # as in sign-in-id.md
        return len(telling) > 2 or (bool(_UNMISTAKABLE.fullmatch(marked.language)) and bool(telling))
    if _UNMISTAKABLE.fullmatch(marked.language) and marked.language != "en":
        return True
    return len(telling) > (1 if marked.before else 0)
