"""The pages that suggestions are drawn from, with their indexes."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ikkan.constraints.model import Constraint, Context
from ikkan.discovery.copied_prose import Spread
from ikkan.discovery.repeats.index import PageIndex
from ikkan.discovery.repeats.searched import Place
from ikkan.discovery.repeats.stated import Wording
from ikkan.discovery.repeats.translations import Layout, layouts
from ikkan.discovery.suggest.evidence import Past
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.weights import Suggest
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.readers.pages import HtmlPage
from ikkan.text.globs import Glob

_INDEXES = ("index", "readme", "overview", "package-summary")
_NOUNS = {
    "list": "the list",
    "sublist": "the list below “{}”",
    "column": "the {} column",
    "headings": "the {} headings",
    "terms": "the terms",
    "spans": "the enumeration",
    "sentence": "the names after “{}”",
    "default": "the stated defaults",
    "example": "the example",
    "usage": "the help text",
    "commands": "the commands of the help text",
    "headers": "the headers beside {}",
    "data": "the keys at {}",
    "members": "the list at {}",
    "variables": "the variables",
    "field": "the {} fields",
    "line": "the {} lines",
}


@dataclass(frozen=True)
class Corpus:
    context: Context
    indexes: Mapping[Page, PageIndex]
    """Of the site's pages that aren't left out, then the README and its like, pages on other sites, and data files."""
    left_out: Mapping[str, str]
    """The site's other pages, each with a glob that covers it."""
    unreadable: Sequence[str]
    """Those of them that can't be read."""
    data_files: Container[Page]
    manifests: Sequence[Page]
    """The data files in the folders around the site, such as pyproject.toml."""
    parse: Callable[[str], Constraint]
    """Reads one named constraint as the settings would. Raises SettingsError."""
    sphinx_source: Callable[[Page], str]
    """What Sphinx published of a built page's source, if anything."""
    past: Past | None = None
    """None without a history."""
    spread: Spread = map

    @property
    def site(self) -> Site:
        return self.context.site

    @cached_property
    def layouts(self) -> list[Layout]:
        return layouts(page.name for page in self.indexes if self.is_own(page))

    @cached_property
    def translated(self) -> dict[str, str]:
        """The pages in other languages, each with a glob that covers it."""
        globs = [(Glob(layout.translation), layout.translation.replace("{path}", "**")) for layout in self.layouts]
        return {name: text for glob, text in globs for name in self.site.pages if glob.bind(name) is not None}

    @cached_property
    def originals(self) -> list[Page]:
        """A translation repeats whatever its original repeats, so only the original is searched."""
        return [page for page in self.indexes if not self.is_own(page) or page.name not in self.translated]

    @cached_property
    def exclusions(self) -> list[str]:
        """Few globs that cover the pages left out."""
        return self.merged(self.left_out.values())

    def merged(self, globs: Iterable[str]) -> list[str]:
        """With one glob for each run of numbered pages, unless it would cover a page that is searched."""
        kept = [page.name for page in self.indexes if self.is_own(page)]
        found = sorted(set(globs))
        for ending in (r"(?<=-)[^/]*$", r"(?<=[-_.])[^-_./]+\.\w+$"):
            by_stem = defaultdict(list)
            for glob in found:
                by_stem[re.sub(ending, "*", glob, count=1)].append(glob)
            found = [
                glob
                for stem, alike in by_stem.items()
                for glob in ([stem] if len(alike) > 2 and not any(map(Glob(stem).covers, kept)) else alike)
            ]
        return found

    def is_own(self, page: Page) -> bool:
        return self.site.pages.get(page.name) is page

    def is_remote(self, page: Page) -> bool:
        return self.site.remote.get(page.name) is page

    def may_pair(self, page: Page, other: Page) -> bool:
        """What other sites copy from each other is not the user's to keep, unless the project only watches them."""
        if not (self.is_remote(page) and self.is_remote(other)):
            return page not in self.data_files or other not in self.data_files
        return not self.site.pages and page.name.split("/")[2] != other.name.split("/")[2]

    def are_parallel(self, page: Page, other: Page) -> bool:
        """Whether two pages have one outline for different subjects, as those of two providers do."""
        if not all(self.is_own(each) and not is_index(each.name) for each in (page, other)):
            return False
        one, two = self.indexes[page], self.indexes[other]
        shared, fewer = len((one.headings & two.headings) - {""}), min(len(one.headings), len(two.headings)) - 1
        return one.title != two.title and shared >= max(2, Suggest.SAME_OUTLINE * fewer)

    def is_included(self, page: Page, other: Page) -> bool:
        """Built HTML shows an include only by its result: all of one page stands in a much longer one."""
        if not all(isinstance(each, HtmlPage) and self.is_own(each) for each in (page, other)):
            return False
        short, long = sorted((self.indexes[each].passages.words for each in (page, other)), key=len)
        if not Suggest.LEAST_INCLUDED <= len(short) <= Suggest.MOST * len(long):
            return False
        texts = {long.tokens_of(number).tobytes() for number in range(len(long))}
        return all(short.tokens_of(number).tobytes() in texts for number in range(len(short)))

    def saying(self, wordings: Iterable[Wording]) -> list[Page]:
        """The pages that state a value of these subjects, in any wording."""
        return list(dict.fromkeys(page for wording in wordings for page in self._by_subject[wording.subject]))

    @cached_property
    def _by_subject(self) -> dict[str, list[Page]]:
        found = defaultdict(list)
        for page, index in self.indexes.items():
            # A pattern for `dns` also finds `external-dns`.
            for subject in {each.wording.subject for each in index.stated}:
                for start in re.finditer(r"(?a)^|\b(?=\w)", subject):
                    found[subject[start.start() :]].append(page)
        return found

    def source(self, page: Page) -> Steps:
        return {"page" if self.is_own(page) else "url" if self.is_remote(page) else "file": page.name}


def is_index(name: str) -> bool:
    return posixpath.splitext(posixpath.basename(name))[0].lower().lstrip("_") in _INDEXES


def stem(page: Page) -> str:
    """A word or two that a page goes by."""
    folder, name = posixpath.split(posixpath.splitext(page.name.rstrip("/"))[0])
    if is_index(page.name.rstrip("/")) and folder:
        return posixpath.basename(folder)
    return name


def describe(place: Place, page: Page) -> str:
    section = f" under “{place.section}”" if place.section else ""
    noun = (
        f"column {place.name}"
        if place.kind == "column" and place.name.isdecimal()
        else _NOUNS[place.kind].format(place.name)
    )
    return f"{noun}{section} in {page.name}"
