"""What the reader adds to docutils' tree."""

from typing import NamedTuple

from docutils import nodes

from ikkan.readers.rst.lines import Text
from ikkan.text.traced import Span


class Run(NamedTuple):
    """A span of text that is shown, and the element that it is shown in."""

    start: int
    end: int
    tag: str = ""
    href: str | nodes.Element | None = None
    """A reference that may lead to a later target stays a node until the end."""
    escapes: bool = True
    """Whether a backslash is markup."""
    substitution: str = ""
    """The name of what is shown in its place."""
    prefix: str = ""
    """What a role writes before it."""
    target: Span | None = None
    """Where a link's address is written."""
    full_name: str = ""
    """Of an object of which only a part, or another label, is shown."""
    is_titled: bool = False
    """Whether Sphinx would show the title of the link's target in its place."""


class Written(nodes.Inline, nodes.Element):
    """Text, cut into runs. Whatever lies between them is markup."""

    def __init__(self, text: Text, runs: list[Run] | None = None) -> None:
        super().__init__()
        self.text = text
        self.runs = [Run(0, len(text.string), escapes=False)] if runs is None else runs

    def astext(self) -> str:
        return "".join(run.prefix + self.text.string[run.start : run.end] for run in self.runs)


class Html(nodes.Element):
    """An element of the page. One with no tag stands for its children; one that `joins` goes on with its like."""

    def __init__(self, tag: str, *children: nodes.Node, kind: str = "", joins: bool = False, **html: str) -> None:
        super().__init__("", *children)
        self.tag = tag
        self.html = {"class": kind, **html} if kind else html
        self.joins = joins


def code_block(text: Text, language: str) -> Html:
    return Html("pre", Html("code", Written(text), kind=language and f"language-{language}"))
