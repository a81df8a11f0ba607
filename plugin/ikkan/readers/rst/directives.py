"""What each directive puts on the page. The body of one that is unknown is text."""

import posixpath
import re
from collections.abc import Callable
from pathlib import PurePosixPath

from docutils import nodes

from ikkan.document.source import Piece, Source
from ikkan.errors import UnreadableError
from ikkan.readers.rst import tables
from ikkan.readers.rst.calls import Call
from ikkan.readers.rst.descriptions import Scope, describe, is_description
from ikkan.readers.rst.includes import included_code, included_text
from ikkan.readers.rst.lines import File, Lines, Place
from ikkan.readers.rst.nodes import Html, Run, Written, code_block
from ikkan.readers.rst.parser import Parser, unreadable

Include = Callable[[str], Source | None]

_CODE = {
    **dict.fromkeys(("code", "code-block", "sourcecode", "prompt"), ""),
    **dict.fromkeys(("testcode", "ipython", "plot", "jupyter-execute"), "python"),
    **dict.fromkeys(("graphviz", "digraph", "graph"), "dot"),
    **{name: name for name in ("math", "mermaid", "uml", "console")},
    **{"doctest": "pycon", "testoutput": "text"},
}
"""Each one's language, unless its argument says that."""
_BOXES = ("note", "tip", "hint", "important", "attention", "caution", "warning", "danger", "error", "seealso", "todo")
_VERSIONS = re.compile(r"version-?(?:added|changed|removed|deprecated)|deprecated(?:-removed)?")
_VERSION = re.compile(r"\S+(?: +\d[\d.]*$)?", re.MULTILINE)
_UNSHOWN = frozenset((
    "index", "meta", "raw", "contents", "sectnum", "tabularcolumns", "testsetup", "testcleanup", "title", "header",
    "footer", "sectionauthor", "moduleauthor", "codeauthor", "default-domain", "date", "target-notes",
))  # fmt: skip
_WRAPPERS = frozenset(("only", "ifconfig", "container", "rst-class", "cssclass", "automodule"))
_PROSE = re.compile(r"(?<!\S)[^\W\d_]+,?\s+[^\W\d_]+[.,:]?(?!\S)|[^\x00-\u2fff]")
_MAX_INCLUDES = 1000


class Directives:
    """For one page. `folder` is what a path that starts with a slash is relative to."""

    def __init__(self, file: str, folder: str, include: Include | None) -> None:
        self._file, self._folder, self._include = file, folder, include
        self._scope = Scope()
        self._including = [file]
        self.included: list[tuple[Place, Piece]] = []
        """Each directive with the file that it names, outer ones first."""

    def __call__(self, parser: Parser, name: str, lines: Lines, place: Place) -> Html:
        call = Call.of(parser, name, lines, place)
        name = name.removeprefix("py:")
        if method := getattr(self, f"_on_{name.replace('-', '_')}", None):
            made: Html = method(call)
        elif name in _CODE and "hide" not in call.options:
            made = _code(call)
        elif name in _BOXES:
            made = call.parsed(Html("div", kind=f"admonition {name}"), with_head=True)
        elif name in _UNSHOWN or name in _CODE:
            made = Html("")
        elif name in _WRAPPERS:
            made = call.parsed(Html(""))
        elif name in _PLAIN:
            made = _PLAIN[name](call)
        elif _VERSIONS.fullmatch(name):
            made = _version(call)
        else:
            made = describe(call, self._scope) if is_description(name) else _unknown(call)
        made["place"] = place
        return Html("", Html("span", id=nodes.make_id(call.option("name"))), made) if call.option("name") else made

    def _on_currentmodule(self, call: Call) -> Html:
        self._scope.module = "" if call.argument == "None" else call.argument
        return Html("")

    def _on_module(self, call: Call) -> Html:
        self._scope.module = call.argument
        return call.parsed(Html("", Html("span", id=f"module-{call.argument}")))

    def _on_program(self, call: Call) -> Html:
        self._scope.program = "" if call.argument == "None" else call.argument
        return Html("")

    def _on_highlight(self, call: Call) -> Html:
        call.parser.language = call.argument
        return Html("")

    def _on_default_role(self, call: Call) -> Html:
        call.parser.inline.default_role = call.argument
        return Html("")

    def _on_role(self, call: Call) -> Html:
        name, _, base = call.argument.lower().partition("(")
        call.parser.inline.bases[name.strip()] = base.strip(" )") or "guilabel"
        return Html("")

    def _on_include(self, call: Call) -> Html:
        # docutils' own files, such as <isonum.txt>, only name symbols.
        # A file for another parser, such as README.md, is a page of its own.
        is_foreign = call.argument.startswith("<") or call.option("parser") not in ("", "rst", "restructuredtext")
        if is_foreign or not (file := self._open(call, call.argument)):
            return Html("")
        lines = included_text(call, file)
        if not {"literal", "code"}.isdisjoint(call.options):
            return _block(lines, call.option("code"))
        if file.source.file in self._including and not call.options:
            raise unreadable(call.head, f"{file.source.file} includes itself")
        self._including.append(file.source.file)
        made = call.parser.parse(lines, Html(""))
        self._including.pop()
        return made

    def _on_literalinclude(self, call: Call) -> Html:
        file = self._open(call, call.argument)
        language = call.option("language") or PurePosixPath(call.argument).suffix[1:]
        return Html("", _caption(call), _block(included_code(call, file), language)) if file else Html("")

    def _on_csv_table(self, call: Call) -> Html:
        file = self._open(call, call.option("file")) if call.option("file") else None
        return tables.csv_table(call, file.lines() if file else call.body)

    def _open(self, call: Call, path: str) -> File | None:
        """As in Sphinx, a path is relative to the page even where an included file names it."""
        if self._include is None:
            return None
        base = self._folder if path.startswith("/") else posixpath.dirname(self._file)
        name = posixpath.normpath(posixpath.join(base, path.lstrip("/")))
        if len(self.included) >= _MAX_INCLUDES:
            raise unreadable(call.head, f"it includes over {_MAX_INCLUDES:,} files")
        if (source := self._include(name)) is None:
            raise unreadable(call.head, f"it includes {name}, which doesn't exist")
        self.included.append((call.place, Piece(source, 0, len(source.text))))
        return File(source)


def _block(lines: Lines, language: str) -> Html:
    return code_block(lines.text(), language) if any(lines.data) else Html("")


def _caption(call: Call) -> Html:
    return call.label("p", call.value("caption"), "admonition-title")


def _code(call: Call) -> Html:
    language = _CODE[call.name] or call.argument.partition(" ")[0] or call.parser.language
    # Without a blank line before it, the code starts in the head.
    lines = call.head + call.body if call.name == "math" else call.head.cut(1) + call.body
    block = _block(lines, language)
    block["place"] = call.place
    return Html("", _caption(call), block)


def _parsed_literal(call: Call) -> Html:
    return call.label("pre", (call.head + call.body).text())


def _titled_box(call: Call) -> Html:
    return call.parsed(Html("div", call.label("p", call.head.text(), "admonition-title"), kind="admonition"))


def _version(call: Call) -> Html:
    """The version is its label."""
    head = call.head.text()
    end = found.end() if (found := _VERSION.match(head.string)) else 0
    rest = head.cut(len(head.string) - len(head.string[end:].lstrip()), len(head.string))
    kind = call.name.replace("version-deprecated", "deprecated").replace("version-", "version")
    return call.parsed(
        Html("div", call.label("p", head.cut(0, end), "admonition-title"), call.label("p", rest), kind=kind)
    )


def _tab(call: Call) -> Html:
    label, panel = call.head.text(), Html("div", kind="tabbed-block")
    if call.name == "code-tab":
        language, _, title = label.string.partition(" ")
        label = label.cut(len(language) + 1, len(label.string)) if title else label
        panel.append(_block(call.body, language))
    else:
        call.parsed(panel)
    title_label = Html("label", call.parser.inline.parse(label))
    return Html("div", title_label, panel, kind="tabbed-set", joins="new-set" not in call.options)


def _toctree(call: Call) -> Html:
    items = Html("ul")
    entries = call.head + call.body
    for index, line in enumerate(entries.data):
        if line and line.strip() != "self" and not ("glob" in call.options and re.search(r"[*?\[]", line)):
            text = entries.cut(index, index + 1).text()
            link = call.parser.inline.page_link(line, len(line) - len(line.lstrip()), len(line))
            items.append(Html("li", Written(text, [link])))
    return Html("div", _caption(call), items, kind="toctree-wrapper")


def _image(call: Call) -> Html:
    image = Html("img", src=call.argument.replace(" ", ""), alt=call.option("alt"))
    target = "".join(call.option("target").split())
    return Html("a", image, href=target) if target and not target.endswith("_") else image


def _characters(call: Call) -> Html:
    """`unicode`, in a substitution."""

    def character(code: str) -> str:
        digits = re.fullmatch(r"(?i)(?:0x|x|\\x|U\+?|\\u|&#x)([0-9a-f]{1,5});?|(\d{1,6})", code)
        return chr(int(digits[1], 16) if digits[1] else int(digits[2])) if digits else code

    shown = "".join(map(character, call.argument.partition(" ..")[0].split()))
    return Html("", Written(call.head.text(), [Run(0, 0, prefix=shown)]))


def _unknown(call: Call) -> Html:
    """Its argument is text too, if that reads as words. A body that is no reStructuredText is code."""
    starts_below = not call.head.data[0]
    try:
        made = Html("div", kind=nodes.make_id(call.name))
        return call.parsed(made, with_head=starts_below or bool(_PROSE.search(call.argument)))
    except UnreadableError:
        if any(line.lstrip().startswith(".. ") for line in call.body.data):
            raise
        return _block(call.head.cut(1) + call.body, "")


_PLAIN: dict[str, Callable[[Call], Html]] = {
    **dict.fromkeys(("admonition", "topic", "sidebar", "dropdown"), _titled_box),
    **dict.fromkeys(("tab", "group-tab", "code-tab", "tab-item"), _tab),
    **dict.fromkeys(("rubric", "centered"), lambda call: call.label("p", call.head.text(), call.name)),
    "figure": lambda call: call.parsed(Html("figure", _image(call))),
    "image": _image,
    "list-table": tables.list_table,
    "parsed-literal": _parsed_literal,
    "productionlist": lambda call: _block(call.head + call.body, "text"),
    "replace": lambda call: call.label("", call.head.text()),
    "table": tables.titled_table,
    "toctree": _toctree,
    "unicode": _characters,
}
