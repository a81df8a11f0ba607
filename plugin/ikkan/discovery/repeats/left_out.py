"""What nobody keeps in sync: text that is meant to be old, and text that a generator writes."""

import re
from collections import defaultdict
from collections.abc import Iterable

from ikkan.text.lazy import lazy_pattern

_LOG = (
    r"change[-_ ]?logs?|changes|release[-_ ]?notes?|relnotes|(?:(?:release|version|revision)[-_ ])?history"
    r"|what'?s[-_ ]?new|news|変更履歴|更新履歴|改訂履歴|リリースノート|更新日志"
)
_OLD_FOLDER = lazy_pattern(
    rf"(?i)(?:^|/)(?:{_LOG}|releases|archives?d?|_?old|attic|blog|_?posts|"
    r"migrate|upgrad(?:e|ing)|(?:migrations?|upgrade)[-_]guides?)/"
)
_OLD_PAGE = lazy_pattern(
    rf"(?i)(?:^|/)(?:(?:{_LOG}|releases?|new[-_]features|upgrad(?:e|ing)|(?:migration|upgrade)[-_]guide)(?:[-_.]?v?\d[\d._x-]*)?"
    r"|archives?|[^/]*v?\d[\d.x]*[-_]to[-_]v?\d[^/]*)(?:\.[a-z]{2}(?:[-_][a-z]{2})?)?\.\w+(?:@.+)?$"
)
_OLD_HEADING = lazy_pattern(
    rf"(?i)(?:{_LOG})|what'?s new in .*|.* release notes|(?:migration|upgrade) guide"
    r"|(?:migrating|upgrading) (?:from|to) (?:\S+ )?v?\d[\d.x]*(?: .*)?"
)
_GENERATED_FOLDER = lazy_pattern(r"(?:^|/)(?:_modules|class-use|index-files|src-html|print_page)/")
_OVERVIEW_PAGE = lazy_pattern(
    r"(?:^(?:[a-z]{2}(?:[-_]\w+)?/)?(?:search|print|contents)|(?:^|/)(?:404|sitemap|quickreference))\.html$"
)
"""Deeper in a site, search.html is as often a page about searching."""
_GENERATED_PAGE = lazy_pattern(
    r"(?:^|/)(?:genindex[^/]*|py-modindex|bookindex"
    r"|all(?:classes|packages)[^/]*|(?:package|overview)-(?:tree|use)|index-all|constant-values|serialized-form"
    r"|(?:deprecated|new|preview)-list|help-doc)\.html$"
)
_VERSION_FOLDER = lazy_pattern(r"(?i)(?<![^/])(v\d+(?:\.[\dx]+)*|\d+(?:\.[\dx]+)+|latest|stable|current)/")

GENERATED_CLASSES = frozenset((
    "toctree-wrapper", "toc", "contents", "autosummary", "summary", "inherited-list", "notes", "member-signature",
    "type-signature", "inheritance", "doc-contents", "mkdocstrings-source", "footnote", "bottomlang", "toplang",
))  # fmt: skip
"""Of containers whose content a generator derives from other text."""


def is_log_title(text: str) -> bool:
    """Whether a page or section of this title is a changelog. One called History or Changes may be anything."""
    return _OLD_HEADING.fullmatch(text) is not None and text.casefold() not in ("history", "changes")


def is_generated(name: str) -> bool:
    """Whether it is an index of Sphinx, DocBook or Javadoc. A site map may well be written by hand."""
    return bool(_GENERATED_FOLDER.search(name) or _GENERATED_PAGE.search(name))


def left_out(names: Iterable[str]) -> dict[str, str]:
    """The changelogs, archives and generated indexes among the pages, each with a glob that covers it."""
    names = list(names)
    globs = _former_versions(names)
    for name in names:
        if folder := _OLD_FOLDER.search(name) or _GENERATED_FOLDER.search(name):
            globs[name] = name[: folder.end()] + "**"
        elif _OLD_PAGE.search(name) or _OVERVIEW_PAGE.search(name) or _GENERATED_PAGE.search(name):
            globs.setdefault(name, name)
    return globs


def _former_versions(names: list[str]) -> dict[str, str]:
    """Where folders such as v1/ and v2/ stand side by side, all but the latest."""
    versions: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name in names:
        if found := _VERSION_FOLDER.search(name):
            versions[name[: found.start()]][found[1]].append(name)
    return {
        name: f"{above}{version}/**"
        for above, folders in versions.items()
        for version in sorted(folders, key=_age)[:-1]
        for name in folders[version]
    }


def _age(version: str) -> tuple[bool, list[int], str]:
    return version.isalpha(), [int(number) for number in re.findall(r"\d{1,9}", version)], version
