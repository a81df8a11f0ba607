"""What stands in for a generator's own syntax while the CommonMark parser reads a text."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from ikkan.text.lazy import lazy_pattern
from ikkan.text.traced import Span

BEGIN, END = "\ufdd2", "\ufdd3"
"""Around a mark's number. They are noncharacters, which the parser takes for letters."""
MARK = lazy_pattern(rf"(?:\+   (?=<))?(?:<\?)?{BEGIN}(\d{{1,9}}){END}(?:\?>)?")
"""With what makes a block of it: a processing instruction takes one line, and a list's item what is indented."""
CODE_FENCE = "~" * 20
"""Takes the place of a directive that holds code."""

Kind = Literal[
    "hidden", "icon", "comment", "term", "text", "address", "attributes", "anchor", "role",
    "include", "listing", "indented", "open", "close", "tag", "end tag",
]  # fmt: skip
BOXES = frozenset((
    "abstract", "admonition", "alert", "aside", "attention", "bug", "callout", "caution", "danger", "details",
    "dropdown", "error", "example", "failure", "hint", "important", "info", "note", "notice", "question", "quote",
    "seealso", "success", "tip", "todo", "warning",
))  # fmt: skip
TABS = frozenset(("tab", "tabitem", "tab-item", "group-tab", "code-tab"))
TAB_SETS = frozenset(("tabs", "tabpane", "tab-set", "tab-set-code", "code-group", "codegroup"))


class Value(NamedTuple):
    text: str
    span: Span


class Mark(NamedTuple):
    """Its offsets are those of the text that was scanned."""

    kind: Kind
    start: int
    end: int
    name: str = ""
    """Of the container, tag or role."""
    key: str = ""
    """What an opening has in common with its closing. Empty for a tag that closes itself."""
    argument: Value | None = None
    """A title, a label, an address or a file's name."""
    options: Mapping[str, Value] = {}


def value(found: re.Match[str], *groups: str | int) -> Value | None:
    """The first of these groups that took part in the match."""
    return next((Value(found[group], found.span(group)) for group in groups if found[group] is not None), None)


_ARGUMENT = lazy_pattern(r"""(?:([\w-]++)=)?(?:"([^"]*+)"|'([^']*+)'|`([^`]*+)`|([^\s"'`]++))""")


def arguments(text: str, start: int, end: int) -> dict[str, Value]:
    """`name="value"` by its name, and a bare value by its place from "0", as shortcodes and fences have them."""
    found: dict[str, Value] = {}
    place = 0
    for each in _ARGUMENT.finditer(text, start, end):
        if given := value(each, 2, 3, 4, 5):
            found[each[1] or str(place)] = given
        place += not each[1]
    return found
