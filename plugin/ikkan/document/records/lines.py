"""Names and labelled values within a paragraph or a list item."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ikkan.document.elements import Element
from ikkan.document.flow import BLOCKS, Flow
from ikkan.document.records.model import Field
from ikkan.text.attributes import DEFAULT, is_aside
from ikkan.text.fold import CLOSE, EDGE, LINE, OPEN, as_typed
from ikkan.text.traced import Span

CODE = ("code", "tt", "kbd")
_MARKED = (*CODE, "strong", "b", "a", "em")
_MARKS = OPEN + CLOSE
_SEPARATOR = re.compile(f"[\\s{CLOSE}]*(?:[:：]|[-–—]+(?=\\s)|(?=[(（{LINE}])|$)[ \t\n{LINE}{CLOSE}]*")
_LABEL = re.compile(
    f"[\\s{OPEN}]*([^:：.,;。、\n{LINE}{EDGE}]{{1,40}}?){CLOSE}*(?::(?=[\\s{_MARKS}])|：|:$)[\\s{CLOSE}]*"
)
_FURTHER_LABEL = re.compile(r"(?:[,;.] | [|·/] |[、／\u3000])(\w+(?: \w+)?)(?:: |：)")
_LINE = re.compile(f"[^\n{LINE}]+")
_LONGEST_LABEL, _LONGEST_VALUE = 4, 40
_STATED_DEFAULT = re.compile(
    f"(?:\\bdefault(?:\\s+value)?{CLOSE}*(?::|\\s+is\\b)|\\bdefaults\\s+to\\b"
    f'|(?:\\(|, )default(?: ?=|(?= [{OPEN}\\d"]))|(?:デフォルト|既定)値?{CLOSE}*[:：は])[\\s{CLOSE}]*'
    f"({OPEN}+[^{_MARKS}]+{CLOSE}+|[^\\s{_MARKS}()（）。]+?)(?=\\s*(?:です)?(?:\\.(?!\\w)|[)）。{EDGE}{LINE}]|$))",
    re.IGNORECASE,
)


class Lead(NamedTuple):
    """A line that starts by naming something."""

    name: Field
    rest: Span
    is_code: bool


def opening(flow: Flow, block: Element) -> Span:
    """The text that a block starts with: up to the first block within it, or that block if it is a paragraph."""
    start, end = flow.span(block)
    inner = next((child for child in block if child.tag in BLOCKS), None)
    if inner is None:
        return start, end
    end = flow.span(inner)[0] - 2
    return flow.span(inner) if inner.tag == "p" and not as_typed(flow.text[start:end]) else (start, end)


def lead(flow: Flow, start: int, end: int) -> Lead | None:
    """`name: rest`, where the name is a few words, or is set off as code, bold text or a link."""
    first = end - len(flow.text[start:end].lstrip())
    if flow.text.startswith(OPEN, first, end) and (element := flow.element_at(first + 1)).tag in _MARKED:
        name = Field.at(flow, "", *flow.span(element))
        separator = _SEPARATOR.match(flow.text, name.end, end)
        if name.value and (separator or name.value.endswith((":", "："))):
            rest = separator.end() if separator else name.end + 1
            name = name._replace(value=name.value.rstrip(":： "))
            return Lead(name, (rest, end), next(element.iter(*CODE), None) is not None) if name.value else None
    found = _LABEL.match(flow.text, start, end)
    if found and 0 < len((name := Field.at(flow, "", *found.span(1))).value.split()) <= _LONGEST_LABEL:
        return Lead(name, (found.end(), end), False)
    return None


def short_labels(flow: Flow, start: int, end: int) -> Iterator[str]:
    """Of the lines that read `Label: value`, where the value is no sentence."""
    for line in _LINE.finditer(flow.text, start, end):
        if (label := _LABEL.match(flow.text, *line.span())) and len(label[1].split()) <= _LONGEST_LABEL:
            value = as_typed(flow.text[label.end() : line.end()])
            if 0 < len(value) <= _LONGEST_VALUE and not value.endswith((".", "。", ":", "：")):
                yield as_typed(label[1])


def plain_fields(flow: Flow, start: int, end: int, is_label: Callable[[str], bool]) -> list[Field]:
    """The lines of a paragraph that each read `Label: value`, once or several times."""
    found: list[Field] = []
    for line in _LINE.finditer(flow.text, start, end):
        label = _LABEL.match(flow.text, *line.span())
        if label and is_label(name := as_typed(label[1])) and not is_aside(name):
            position = label.end()
            for further in _FURTHER_LABEL.finditer(flow.text, position, line.end()):
                if is_label(further[1]):
                    found.append(Field.at(flow, name, position, further.start()))
                    name, position = further[1], further.end()
            found.append(Field.at(flow, name, position, line.end()))
        elif found and flow.text[line.start() - 1] == "\n":
            found[-1] = Field.at(flow, found[-1].label, found[-1].start, line.end())
    return [field for field in found if field.value]


def stated_default(flow: Flow, description: Field) -> Field | None:
    """The value in "Defaults to `x`." and the like, if the description states just one."""
    if not any(word in description.value for word in ("efault", "デフォルト", "既定")):
        return None
    found = list(_STATED_DEFAULT.finditer(flow.text, description.start, description.end))
    return Field.at(flow, DEFAULT, *found[0].span(1)) if len(found) == 1 else None
