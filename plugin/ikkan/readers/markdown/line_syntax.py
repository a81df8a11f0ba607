"""What generators add that takes up whole lines: containers, directives, includes and imports."""

import re

from ikkan.readers.markdown.inline_syntax import icon
from ikkan.readers.markdown.marks import BOXES, CODE_FENCE, TAB_SETS, TABS, Mark, Value, arguments, value
from ikkan.readers.markdown.scanning import Rule, Scanner, closing_fence
from ikkan.text.lazy import lazy_pattern

_FENCE = lazy_pattern(r"(`{3,}+(?![^`\n]*+`)|~{3,}+)[ \t]*+(?:\{([\w:-]++)\}[ \t]*+)?(.*)")
_UNINDENTED = lazy_pattern(r"\n\S")
_ADMONITION = lazy_pattern(r"""(?:!!!|\?\?\?\+?)[ ]?([\w-]++(?:[ ]++[\w-]++)*+)[ ]*+(?:"(.*)"|'(.*)')?[ \t]*+(?=\n)""")
_TAB = lazy_pattern(r'===([!+]{0,2})[ ]++"(.*)"[ \t]*+(?=\n)')
_INDENTED = lazy_pattern(r"\s*\n(?:[ ]{4}|\t)")
_COLONS = lazy_pattern(
    r"(:{3,}+)[ \t]*+(?:\{([\w:-]++)\}|([\w.-]++))?[ \t]*+(?:\[(.*)\]|([^{\n].*))?(\{.*\})?[ \t]*(?=\n)"
)
_SLASHES = lazy_pattern(r"(/{3,}+)[ \t]*+(?:([\w-]++)[ \t]*+(?:\|[ \t]*+(.*))?)?(?=\n)")
_INDENTED_OPTIONS = lazy_pattern(r"(?:\n[ \t]++\S.*)*+")
_BLOCK_OPTION = lazy_pattern(r"\n[ \t]{4,}+([\w-]++):[ \t]*+(.*)")
_OPTION = lazy_pattern(r"\n[ \t]*+:([\w-]++):(?![^\s])[ \t]*+(.*)")
_YAML_OPTIONS = lazy_pattern(r"\n[ \t]*+---(?:\n(?![ \t]*+---).++){0,100}+\n[ \t]*+---(?=\n)")
_SNIPPET = lazy_pattern(r"""-++8<-++[ \t]++(["'])(.+)\1[ \t]*+(?=\n)""")
_SNIPPETS = lazy_pattern(r"-++8<-++((?:\n(?![ \t]*+-++8<).*+){0,100}+)\n[ \t]*+-++8<-++(?=\n)")
_SECTION = lazy_pattern(r"-++8<-++[ \t]++\[(?:start|end):.*")
_LISTING = lazy_pattern(r"<<<[ ]++([^\s{\[]++).*")
_TARGET = lazy_pattern(r"\(([^\s()]++)\)=[ \t]*+(?=\n)")
_IMPORT = lazy_pattern(r"""import\s++(?:[\w$*, ]*+(?:\{[\w\s,$]*+\}\s*+from\s*+)?)(["'])[^"'\n]++\1;?[ \t]*+(?=\n)""")
_UNSHOWN = lazy_pattern(r"\*\[[^\]\n]++\]:.*|(?:\[TOC\]|\[\[toc\]\])(?=[ \t]*+\n)")

_CODE = frozenset(("code", "code-block", "code-cell", "sourcecode"))
_LANGUAGES = frozenset(("math", "mermaid", "graphviz", "csv-table", "eval-rst", "doctest", "testcode", "testoutput"))
_NO_TEXT = frozenset(("toctree", "raw", "meta", "contents", "index", "highlight", "bibliography"))
_NAMED_BY_ARGUMENT = frozenset(("image", "figure", "only", "grid", "container", "div", "module", "currentmodule"))


def _fence(scanner: Scanner, start: int) -> int | None:
    if closing := scanner.closings.pop(start, None):
        return scanner.add(closing)
    if (opening := _FENCE.match(scanner.text, start)) is None:
        return None
    end = _closing(scanner, opening)
    name = opening[2]
    if name and (scanner.dialect.generator == "sphinx" or name in BOXES | TABS | TAB_SETS):
        return _directive(scanner, opening, name, value(opening, 3), end)
    # An indented fence ends with the item or box that it is in.
    outer = (
        scanner.find(_UNINDENTED, opening.end()) if scanner.text.startswith("    ", scanner.line_start(start)) else None
    )
    if outer and (end is None or outer.start() < end.start()):
        return outer.start()
    if end and opening[3].strip() == "mdx-code-block":  # Docusaurus hides MDX from other tools in these
        scanner.closings[end.start(2)] = Mark("hidden", *end.span(2))
        return scanner.add(Mark("hidden", *opening.span()))
    return end.end() if end else opening.end()


def _closing(scanner: Scanner, opening: re.Match[str]) -> re.Match[str] | None:
    column = len(scanner.text[scanner.line_start(opening.start()) : opening.start()].expandtabs(4))
    pattern, position = closing_fence(opening[1][:100]), opening.end()
    for _ in range(100):
        found = scanner.find(pattern, position)
        if found is None or len(found[1].expandtabs(4)) < column + 4:
            return found
        position = found.end()
    return None


def _directive(
    scanner: Scanner, opening: re.Match[str], name: str, argument: Value | None, end: re.Match[str] | None
) -> int:
    """MyST's. The body of one that isn't known is Markdown."""
    text, start = scanner.text, opening.start()
    options, position = _options(_OPTION, text, opening.end())
    if block := _YAML_OPTIONS.match(text, position):
        position = block.end()
    after = end.end() if end else position
    if name in ("include", "literalinclude"):
        return scanner.add(Mark("include" if name == "include" else "listing", start, after, "", "", argument, options))
    if name in _NO_TEXT:
        return scanner.add(Mark("hidden", start, after))
    if end and (name in _CODE or name in _LANGUAGES):
        language = name if name in _LANGUAGES else argument.text if argument else ""
        scanner.replace(start, position, CODE_FENCE + language)
        return scanner.replace(*end.span(2), CODE_FENCE)
    key = f"directive {start}"
    if end:
        scanner.closings[end.start(2)] = Mark("close", *end.span(2), name, key)
    if name in _NAMED_BY_ARGUMENT or name.startswith("auto"):
        argument = None
    return scanner.add(Mark("open", start, position, name, key, argument, options))


def _options(pattern: re.Pattern[str], text: str, position: int) -> tuple[dict[str, Value], int]:
    options = {}
    while option := pattern.match(text, position):
        options[option[1]], position = Value(option[2], option.span(2)), option.end()
    return options, position


def _admonition(scanner: Scanner, start: int) -> int | None:
    if (found := _ADMONITION.match(scanner.text, start)) is None:
        return None
    title = value(found, 2, 3)
    if title is None and " " in found[1] and not _INDENTED.match(scanner.text, found.end()):
        return None  # "!!! read this first" is prose
    kind = found[1].split()[0]
    title = title or Value(kind.capitalize(), (found.start(1), found.start(1) + len(kind)))
    return scanner.add(Mark("indented", *found.span(), found[1].lower(), "box", title))


def _tab(scanner: Scanner, start: int) -> int | None:
    if (found := _TAB.match(scanner.text, start)) is None:
        return None
    options = {"new": Value("true", found.span(1))} if "!" in found[1] else {}
    return scanner.add(Mark("indented", *found.span(), "tab", "tab", value(found, 2), options))


def _colons(scanner: Scanner, start: int) -> int | None:
    text = scanner.text
    if closing := scanner.closings.pop(start, None):
        return scanner.add(closing)
    found = _COLONS.match(text, start)
    if found and found[2]:
        return _directive(scanner, found, found[2], value(found, 5), _closing(scanner, found))
    if found and not any(found.group(3, 4, 5, 6)) and ":::" in scanner.containers[-1:]:
        return scanner.add(Mark("close", *found.span(), key=scanner.containers.pop()))
    if found and (name := found[3]):
        if name.lower() in BOXES or ("." not in name and scanner.find(closing_fence(":::"), start)):
            scanner.containers.append(":::")
            options = arguments(text, found.start(6) + 1, found.end(6) - 1) if found[6] else {}
            return scanner.add(Mark("open", *found.span(), name.lower(), ":::", value(found, 4, 5), options))
        if not found[5] and (body := _INDENTED_OPTIONS.match(text, found.end())):
            return scanner.add(Mark("hidden", start, body.end()))  # mkdocstrings
    if end := icon(scanner, start):
        return end
    # The parser would take `:smile:` for a definition.
    return None if text[start + 1] in " \t-\n" else scanner.add(Mark("text", start, start + 1))


def _slashes(scanner: Scanner, start: int) -> int | None:
    if (found := _SLASHES.match(scanner.text, start)) is None:
        return None
    if not (name := found[2]):
        closes = found[1] in scanner.containers[-1:]
        return scanner.add(Mark("close", *found.span(), key=scanner.containers.pop())) if closes else None
    if not scanner.find(closing_fence("///"), start):
        return None
    scanner.containers.append(found[1])
    options, end = _options(_BLOCK_OPTION, scanner.text, found.end())
    title = None if name == "html" else value(found, 3)
    if title is None and name in BOXES:
        title = Value(name.capitalize(), found.span(2))
    return scanner.add(Mark("open", start, end, name.lower(), found[1], title, options))


def _snippet(scanner: Scanner, start: int) -> int | None:
    if found := _SNIPPET.match(scanner.text, start):
        return scanner.add(Mark("include", *found.span(), argument=value(found, 2)))
    if found := _SNIPPETS.match(scanner.text, start):
        return scanner.add(Mark("include", *found.span(), argument=value(found, 1)))
    return scanner.add(Mark("hidden", *found.span())) if (found := _SECTION.match(scanner.text, start)) else None


def _listing(scanner: Scanner, start: int) -> int | None:
    found = _LISTING.match(scanner.text, start)
    return scanner.add(Mark("listing", *found.span(), argument=value(found, 1))) if found and "/" in found[1] else None


def _target(scanner: Scanner, start: int) -> int | None:
    found = _TARGET.match(scanner.text, start)
    return scanner.add(Mark("anchor", *found.span(), found[1])) if found else None


def _comment(scanner: Scanner, start: int) -> int | None:
    is_myst = scanner.dialect.generator == "sphinx"
    return scanner.add(Mark("comment", start, scanner.line_end(start))) if is_myst else None


def _statement(scanner: Scanner, start: int) -> int | None:
    text = scanner.text
    after_a_mark = bool(scanner.marks) and scanner.marks[-1].end == start - 1
    if text[start - 1] != "\n" or not (start < 2 or text[start - 2] == "\n" or after_a_mark):
        return None
    if scanner.dialect.mdx and text[start + 6] in " {*":
        limit = next(reversed(scanner.closings), len(text)) - 1  # the end of the fence around it
        return scanner.add(Mark("hidden", start, scanner.script.statement_end(start, max(start + 6, limit))))
    if found := _IMPORT.match(text, start):
        scanner.imports = True
        return scanner.add(Mark("hidden", *found.span()))
    return None


def _unshown(scanner: Scanner, start: int) -> int | None:
    """An abbreviation's definition, or the place for a table of contents."""
    return scanner.add(Mark("hidden", *found.span())) if (found := _UNSHOWN.match(scanner.text, start)) else None


LINE_RULES: dict[str, Rule] = {
    "`": _fence, "~": _fence, "!": _admonition, "?": _admonition, "=": _tab, ":": _colons, "/": _slashes,
    "-": _snippet, "<": _listing, "(": _target, "%": _comment, "i": _statement, "e": _statement,
    "*": _unshown, "[": _unshown,
}  # fmt: skip
