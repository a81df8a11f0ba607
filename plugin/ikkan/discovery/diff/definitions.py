"""The names that a line of code or data defines, in any language."""

from collections.abc import Iterator

from ikkan.discovery.diff.leads import Spot
from ikkan.discovery.diff.statements import Statement
from ikkan.text.lazy import lazy_pattern

# Only what a line defines: a library's function that the code has stopped calling is as valid as before.
_DEFINED = lazy_pattern(
    r"""["'`](-{0,2}[A-Za-z][\w.:-]*\w)(?=["'`=,]| [<\[A-Z])|["' ,](--[a-z][\w-]*\w)"""
    r"|\b(?:def|class|func|fn|function|const|let|var|type|struct|enum|interface|trait) (?:\([^()]*\) )?([A-Za-z]\w+)"
    r"|^(?:export |pub |# ?(?=\w+=)|ENV |ARG )?([A-Za-z][\w.-]+)\??(?: ?[:=]|\()"
    r"|(?:env\.|\$\{?)([A-Z][A-Z\d]*_\w+)"
)
_IMPORT = lazy_pattern(r"(?:import|from|use|require) [^:=]|.*\b(?:require|import)\(")
_CALL = lazy_pattern(r"\w[\w.]*\(.*[^{]$")


def defined_in(line: Statement) -> Iterator[Spot]:
    if not _IMPORT.match(line.text):
        for found in _DEFINED.finditer(line.text):
            if not (found.lastindex == 4 and _CALL.match(line.text)) and len(found[found.lastindex or 0]) > 2:
                yield Spot(line, found.span(found.lastindex or 0))
