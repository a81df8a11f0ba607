"""Where a tag, an expression or an import ends. JavaScript is only skipped, never understood."""

from ikkan.readers.markdown.marks import Mark, Value, value
from ikkan.text.lazy import lazy_pattern

_NAME = lazy_pattern(r"<(/?)([A-Za-z][\w.:-]*+|(?=>))")
_ATTRIBUTE = lazy_pattern(
    r"""\s*+(?:(?P<end>/?>)|(?P<spread>\{)|(?P<name>[^\s"'<>/={]++)"""
    r"""(?:\s*+=\s*+(?:"(?P<double>[^"]*+)"|'(?P<single>[^']*+)'|(?P<code>\{)|(?P<bare>[^\s<>]++)))?|/(?=\s))"""
)
_LITERAL = lazy_pattern(r"""\{\s*(["'`])([^"'`\\$]*)\1\s*\}""")
_TOKEN = lazy_pattern(
    r"""[{}]|\n[ \t]*+(?=\n)|"(?:[^"\\\n]|\\.){0,2000}+"|(?<!\w)'(?:[^'\\\n]|\\.){0,2000}+'|\\."""
    r"|`(?:[^`\\]|\\(?s:.))*+`|/\*(?s:.*?)(?:\*/|\Z)|(?<!\S)//.*"
)


class Script:
    """The JavaScript within one text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.unclosed: int | None = None
        """The first brace that nothing closes. No other is tried after it, which would take quadratic time."""

    def expression_end(self, start: int) -> int | None:
        depth = 0
        for token in _TOKEN.finditer(self._text, start) if self.unclosed is None else ():
            depth += (token[0] == "{") - (token[0] == "}")
            if not depth:
                return token.end()
        self.unclosed = start if self.unclosed is None else self.unclosed
        return None

    def statement_end(self, start: int, limit: int) -> int:
        """Imports and exports go on to the first blank line outside braces."""
        depth = 0
        for token in _TOKEN.finditer(self._text, start, limit):
            depth += (token[0] == "{") - (token[0] == "}")
            if depth <= 0 and token[0][0] == "\n":
                return token.start()
        if depth > 0 and self.unclosed is None:
            self.unclosed = start
        return limit

    def tag(self, start: int) -> Mark | None:
        """The HTML or JSX tag that starts here. An attribute whose value must be computed is left out."""
        if (named := _NAME.match(self._text, start)) is None:
            return None
        position, options = named.end(), dict[str, Value]()
        while (found := _ATTRIBUTE.match(self._text, position)) and not found["end"]:
            position = found.end()
            if found["spread"] or found["code"]:
                if found["code"] and (literal := _LITERAL.match(self._text, position - 1)):
                    options[found["name"]] = Value(literal[2], literal.span(2))
                if (end := self.expression_end(position - 1)) is None:
                    return None
                position = end
            elif found["name"]:
                options.setdefault(found["name"], value(found, "double", "single", "bare") or Value("", found.span()))
        if found is None:
            return None
        key = "" if found["end"] == "/>" else f"<{named[2].lower()}"
        return Mark("end tag" if named[1] else "tag", start, found.end(), named[2], key, None, options)
