"""A directive as it was written: its argument, options and body."""

import re
from dataclasses import dataclass

from ikkan.readers.rst.lines import Lines, Place, Text
from ikkan.readers.rst.nodes import Html
from ikkan.readers.rst.parser import Parser

_OPTION = re.compile(r":([^\s:`][^:`]*):(?: +|$)")


@dataclass(frozen=True)
class Call:
    parser: Parser
    name: str
    head: Lines
    """Up to the options or the first blank line. It is the argument, for a directive that takes one."""
    options: dict[str, Lines]
    """Each with its own name still in front."""
    body: Lines
    place: Place

    @classmethod
    def of(cls, parser: Parser, name: str, lines: Lines, place: Place) -> "Call":
        blank = next((index for index, line in enumerate(lines.data) if index and not line), len(lines))
        starts = {index: found[1] for index in range(blank) if (found := _OPTION.match(lines.data[index]))}
        bounds = [*starts, blank]
        options = {starts[start]: lines.cut(start, end) for start, end in zip(starts, bounds[1:], strict=True)}
        # Its first line is kept even if that is an option, since an error is reported there.
        head = lines.cut(0, bounds[0]) if bounds[0] else Lines([""], items=lines.items[:1])
        return cls(parser, name, head, options, lines.cut(blank), place)

    @property
    def argument(self) -> str:
        return " ".join(" ".join(self.head.data).split())

    def value(self, option: str) -> Text | None:
        if option not in self.options:
            return None
        text = self.options[option].text()
        return text.cut(len(text.string) - len(text.string[len(option) + 2 :].lstrip()), len(text.string))

    def option(self, name: str) -> str:
        value = self.value(name)
        return value.string if value else ""

    def parsed(self, into: Html, *, with_head: bool = False) -> Html:
        """With the body added. For a directive that takes no argument, that starts in the head."""
        return self.parser.parse(self.head + self.body if with_head else self.body, into)

    def label(self, tag: str, text: Text | None, kind: str = "") -> Html:
        """Nothing, for no text."""
        return Html(tag, self.parser.inline.parse(text), kind=kind) if text and text.string else Html("")
