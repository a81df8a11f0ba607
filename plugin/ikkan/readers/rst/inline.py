"""Inline markup: docutils finds it, and roles mean what they mean to Sphinx."""

import posixpath
import re
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any, cast

from docutils import nodes
from docutils.parsers.rst import states
from docutils.utils import escape2null, urischemes

from ikkan.document.addresses import LABEL_SCHEME
from ikkan.readers.rst.lines import Text
from ikkan.readers.rst.nodes import Run, Written

_MARKUP = re.compile(r"[*`|]|_(?![^\W_])")
_TITLED = re.compile(r"(?s)(.+?)\s*(?<!\\)<([^<>]*)>")
_EMBEDDED = re.compile(r"(?s)(?:(.+?)\s+)?<([^<>]+)>")
_STYLES = {
    **dict.fromkeys(("", "emphasis", "dfn", "title-reference", "title", "t"), "em"),
    **dict.fromkeys(("strong", "command", "program"), "strong"),
    **dict.fromkeys(("guilabel", "menuselection", "term", "index", "abbr", "abbreviation", "math"), "span"),
    **dict.fromkeys(("sub", "subscript"), "sub"),
    **dict.fromkeys(("sup", "superscript"), "sup"),
    **dict.fromkeys(("code", "literal", "file", "samp", "option", "envvar", "regexp"), "code"),
    "kbd": "kbd",
}
_STANDARDS = {"pep": "https://peps.python.org/pep-{:0>4}/", "rfc": "https://datatracker.ietf.org/doc/html/rfc{}.html"}
_TAGS = {"emphasis": ("em", 1), "strong": ("strong", 2), "literal": ("code", 2)}
"""Each with the length of its marks."""


class _Role(nodes.Element):
    pass


class InlineParser:
    """For one page. `ending` is that of the pages that `:doc:` names."""

    def __init__(self, document: nodes.document, ending: str) -> None:
        self._document, self._ending = document, ending
        self.default_role = ""
        self.bases: dict[str, str] = {}
        """For each role that the page defines, the one that it is made from."""
        # Not a subclass, which would lack docutils' patterns. Its own `interpreted` asks a global registry.
        self.inliner = cast(Any, states.Inliner())
        self.inliner.init_customizations(document.settings)
        self.inliner.interpreted = lambda _, text, role, line: ([_Role(name=role.lower(), size=len(text))], [])
        self.inliner.parse(
            "", 0, SimpleNamespace(document=document, reporter=document.reporter, language=None), document
        )

    def parse(self, text: Text) -> Written:
        string, runs, position = text.string, list[Run](), 0
        for start, end, node in self._markup(string) if _MARKUP.search(string) else ():
            runs += self._plain(string, position, start)
            runs += self._runs(node, string, start, end)
            position = end
        return Written(text, [*runs, *self._plain(string, position, len(string))])

    def page_link(self, string: str, start: int, end: int) -> Run:
        """A page's name, or a title with the name in angle brackets."""
        run, name = _titled(string, start, end)
        is_named = "://" in name or posixpath.splitext(name)[1] == self._ending
        return run._replace(tag="a", href=name if is_named else name + self._ending, is_titled=run.end == end)

    def _markup(self, string: str) -> Iterator[tuple[int, int, nodes.Element]]:
        """As `Inliner.parse` goes through a text, but keeping count."""
        rest = escape2null(string)
        while found := self.inliner.patterns.initial.search(rest):
            handle = self.inliner.dispatch[found["start"] or found["backquote"] or found["refend"] or found["fnend"]]
            start = len(string) - len(rest)
            before, made, rest, _ = handle(self.inliner, found, 0)
            if made:
                yield start + len(before), len(string) - len(rest), made[0]

    def _plain(self, string: str, start: int, end: int) -> Iterator[Run]:
        if string.find("://", start, end) >= 0 or string.find("@", start, end) >= 0:
            for found in self.inliner.patterns.uri.finditer(string, start, end):
                if found["email"] or found["scheme"].lower() in urischemes.schemes:
                    yield Run(start, found.start())
                    yield Run(found.start(), found.end(), "a", f"mailto:{found[0]}" if found["email"] else found[0])
                    start = found.end()
        if start < end:
            yield Run(start, end)

    def _runs(self, node: nodes.Element, string: str, start: int, end: int) -> list[Run]:
        if node.tagname in _TAGS:
            tag, marks = _TAGS[node.tagname]
            return [Run(start + marks, end - marks, tag, escapes=tag != "code")]
        if isinstance(node, _Role):
            first = string.index("`", start) + 1
            return self._role(node["name"] or self.default_role, string, first, first + node["size"])
        if string[start] == "|" and not isinstance(node, nodes.problematic):
            name = " ".join(string[start + 1 : string.rindex("|", start, end)].split())
            is_link = isinstance(node, nodes.reference)
            return [Run(start, end, "a" * is_link, node if is_link else None, substitution=name)]
        if isinstance(node, nodes.reference):
            return [_label(string, start, end)._replace(tag="a", href=node)]
        if isinstance(node, nodes.target):
            return [Run(start + 2, end - 1, "span", node)]
        if isinstance(node, nodes.footnote_reference):
            return []
        return [Run(start, end - isinstance(node, nodes.citation_reference))]

    def _role(self, name: str, string: str, start: int, end: int) -> list[Run]:
        is_elsewhere = name.startswith("external")
        name = name.rpartition(":")[2]
        name = self.bases.get(name, name)
        if name == "raw":
            return []
        if name in ("code", "literal", "math", "regexp", "file", "samp", "kbd"):
            return [Run(start, end, _STYLES[name], escapes=name in ("file", "samp", "kbd", "literal"))]
        if name == "doc" and not is_elsewhere:
            return [self.page_link(string, start, end)]
        run, target = _titled(string, start, end)
        is_bare = run.end == end
        if name in ("ref", "numref") and not is_elsewhere:
            return [run._replace(tag="a", href=LABEL_SCHEME + target.lower(), is_titled=is_bare)]
        if name in _STANDARDS:
            number = target.partition("#")[0]
            run = run._replace(end=start + len(number), prefix=f"{name.upper()} ") if is_bare else run
            return [run._replace(tag="a", href=_STANDARDS[name].format(number))]
        if name == "abbr":
            return [Run(start, start + len(string[start:end].partition("(")[0].rstrip()), "span")]
        if is_bare and name not in _STYLES:
            # A reference to an object: `~` asks for the last part of its name, `.` for a search and `!` for no link.
            shown = string[start:end].lstrip("!~.") or string[start:end]
            run = Run(end - len(shown.rpartition(".")[2] or shown if "~" in target[:2] else shown), end)
        elif target.startswith("!") and is_bare:
            run = Run(start + 1, end)
        is_name = " " not in string[run.start : run.end] and not target.isdigit()
        full_name = target.lstrip("!~.") if name not in _STYLES and (not is_bare or "~" in target[:2]) else ""
        return [run._replace(tag=_STYLES.get(name, "code" if is_name else "span"), full_name=full_name)]


def _titled(string: str, start: int, end: int) -> tuple[Run, str]:
    """What is shown of `title <target>` or of `target`, and the target."""
    found = _TITLED.fullmatch(string, start, end)
    run = Run(*found.span(1), target=found.span(2)) if found else Run(start, end)
    return run, " ".join(string[slice(*(run.target or (start, end)))].split())


def _label(string: str, start: int, end: int) -> Run:
    """What is shown of name_, `some words`_ or `words <address>`_."""
    end = start + len(string[start:end].rstrip("_"))
    if string[start] != "`":
        return Run(start, end)
    start, end = start + 1, end - 1
    if found := _EMBEDDED.fullmatch(string, start, end):
        return Run(*found.span(1 if found[1] else 2), target=found.span(2))
    return Run(start, end)
