"""docutils' parser of blocks, made to keep positions and to ask none of its global registries.

Its own directives read files and URLs, and a Sphinx in the same process adds to them, so none of them is run.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, cast

from docutils import frontend, nodes, utils
from docutils.parsers import rst
from docutils.parsers.rst import states

from ikkan.errors import UnreadableError
from ikkan.readers.rst.inline import InlineParser
from ikkan.readers.rst.lines import File, Lines, Place
from ikkan.readers.rst.nodes import Html, Written, code_block

_DIRECTIVE = re.compile(rf"\.\. +(?:\|(?P<substitution>[^|]+)\| +)?(?P<name>{states.Inliner.simplename}) ?::(?: +|$)")
_SETTINGS = frontend.get_default_settings(rst.Parser)
_SETTINGS.auto_id_prefix = "id"  # as Sphinx has it

Directive = Callable[["Parser", str, Lines, Place], nodes.Element]
"""Given its name, all that follows the `::`, and where the whole of it stands."""


@dataclass(eq=False)
class Parser:
    """What is known so far of one page. docutils calls it the memo."""

    directive: Directive
    ending: str
    language: str = ""
    """Of the code blocks that name none."""
    title_styles: list[object] = field(default_factory=list)
    substitutions: dict[str, nodes.Element] = field(default_factory=dict)
    machines: list["_Machine"] = field(default_factory=list)
    """Idle ones, which docutils would keep for the whole process."""

    def __post_init__(self) -> None:
        self.reporter = cast(Any, utils.Reporter("", report_level=5, halt_level=5, stream=False))
        self.reporter.get_source_and_line = lambda line=None: (None, line)
        self.reporter.attach_observer(_refuse_a_loss)
        self.document = nodes.document(_SETTINGS, self.reporter)
        self.inline = InlineParser(self.document, self.ending)
        self.inliner = self.inline.inliner

    def parse(self, lines: Lines, into: Html) -> Html:
        machine = self.machines.pop() if self.machines else _Machine(_STATES, "Body")
        machine.run(lines, 0, self, into)
        self.machines.append(machine)
        return into


class _Loss(Exception):
    pass


def _refuse_a_loss(message: nodes.system_message) -> None:
    """An error that quotes the source is one for which docutils leaves that text out of the page."""
    quotes = any(isinstance(each, nodes.literal_block) for each in message.children)
    if quotes and message["level"] >= utils.Reporter.ERROR_LEVEL:
        # With a file, it has a position from `Lines` for a line, and means the current one.
        line = None if isinstance(message.get("source"), File) else message.get("line")
        raise _Loss(" ".join(message.children[0].astext().split()).rstrip("."), line)


class _LazyStates(dict[str, Any]):
    """docutils starts a machine for every list, and most need one or two of their states."""

    def __init__(self, machine: "_Machine", kinds: Any) -> None:
        self._machine, self._kinds = machine, kinds

    def __missing__(self, name: str) -> Any:
        state = self[name] = next(kind for kind in self._kinds if kind.__name__ == name)(self._machine)
        if hasattr(self._machine, "memo"):
            state.runtime_init()
        return state


_Nested: Any = states.NestedStateMachine


class _Machine(_Nested):  # type: ignore[misc]
    def add_states(self, state_classes: Any) -> None:
        self.states = _LazyStates(self, state_classes)

    def notify_observers(self) -> None:
        pass

    def run(self, lines: Lines, offset: int, memo: Parser, node: nodes.Element, match_titles: bool = True) -> Any:
        try:
            return super().run(lines, offset, memo, node, match_titles)
        except _Loss as loss:
            cause, line = loss.args
            index = self.line_offset if line is None else line - offset - 1
            raise unreadable(lines.cut(max(0, min(index, len(lines) - 1))), cause[0].lower() + cause[1:]) from None


def unreadable(
    lines: Lines, cause: str, remedy: str = "correct it, or list the page under `exclude`"
) -> UnreadableError:
    """The error for the first of these lines."""
    file, end = lines.items[0]
    return UnreadableError(file.source.file, cause, remedy, file.text.count("\n", 0, end) + 1)


class _Placing:
    """What every state does otherwise than docutils' own. None of these methods is a transition."""

    nested_sm = _Machine
    state_machine: Any
    memo: Parser
    parent: Any

    def runtime_init(self) -> None:
        super().runtime_init()  # type: ignore[misc]
        self.nested_sm_kwargs = {"state_classes": _STATES, "initial_state": "Body"}
        self.nested_sm_cache = self.memo.machines

    @property
    def _lines(self) -> Lines:
        lines: Lines = self.state_machine.input_lines
        return lines

    def inline_text(self, text: str, lineno: int) -> tuple[list[Written], list[nodes.Node]]:
        return [self.memo.inline.parse(self._lines.find(text, lineno - self.state_machine.input_offset - 1))], []

    def section(self, title: str, source: str, style: object, lineno: int, messages: object) -> None:
        """A heading and no more, so that one in an included file or a directive needs no section to end."""
        if style not in self.memo.title_styles:
            self.memo.title_styles.append(style)
        [text], _ = self.inline_text(title, lineno)
        heading = Html(f"h{min(6, self.memo.title_styles.index(style) + 1)}", text)
        heading["names"].append(nodes.fully_normalize_name(text.astext()))
        self.memo.document.note_implicit_target(heading)
        last = self.state_machine.line_offset
        heading["place"] = self._lines.cut(last - source.count("\n"), last + 1).place()
        self.parent.append(heading)

    def literal_block(self) -> list[nodes.Node]:
        first = self.state_machine.line_offset
        made = super().literal_block()  # type: ignore[misc]
        blocks = (each for each in made if isinstance(each, nodes.literal_block))
        return [code_block(self._lines.find(block.rawsource, first), self.memo.language) for block in blocks]

    def parse_option_marker(self, match: re.Match[str]) -> list[Html]:
        return [Html("code", Written(self._lines.find(match[0].rstrip(), self.state_machine.line_offset)))]

    def explicit_construct(self, match: re.Match[str]) -> tuple[list[nodes.Element], bool]:
        first = self.state_machine.line_offset
        if found := _DIRECTIVE.match(match.string):
            lines, _, _, ends_blank = self.state_machine.get_first_known_indented(found.end(), strip_top=False)
            place = self._lines.cut(first, self.state_machine.line_offset + 1).place()
            made = self.memo.directive(self.memo, found["name"].lower(), lines, place)
            if found["substitution"]:
                self.memo.substitutions[" ".join(found["substitution"].split())] = made
            return [] if found["substitution"] else [made], ends_blank
        # docutils would run the directive of a substitution that is laid out in some other way.
        parse = super().comment if match.string[match.end() :].startswith("|") else super().explicit_construct  # type: ignore[misc]
        others, ends_blank = parse(match)
        if others and isinstance(others[0], nodes.comment):
            others[0]["text"] = self._lines.cut(first, self.state_machine.line_offset + 1).text()
        return others, ends_blank

    def explicit_list(self, blank_finish: bool) -> None:
        """Only finds what to warn of."""


_Body: Any = states.Body


class Body(_Placing, _Body):  # type: ignore[misc]
    def doctest(self, match: re.Match[str], context: object, next_state: str) -> tuple[list[str], str, list[str]]:
        self.parent.append(code_block(self.state_machine.get_text_block().text(), "pycon"))
        return [], next_state, []


_STATES = (Body, *(type(kind.__name__, (_Placing, kind), {}) for kind in states.state_classes if kind is not _Body))
