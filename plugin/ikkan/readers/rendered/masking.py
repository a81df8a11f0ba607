"""Blanking the parts of Markdown that a reader doesn't see, with every offset kept."""

import html
import re
from typing import NamedTuple

from ikkan.document.flow import BLOCKS

BOUNDARY = "\0"
"""Stands where a block's tag was."""

DIRECTIVE = re.compile(r"(?m):::[ ]*\S+|\{\{.*?\}\}|\{[%!*].*|-+8<-+.*|^(?:!!!|\?\?\?|///)[ ]*\w.*")
"""What stands in the source for generated text."""

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?:[\w\"'#].*\n(?:.*\n)*?)?(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_FENCE = re.compile(
    r"^[ \t>]*(?:(?:[-*+:]|\d+[.)])[ \t]+)?(?P<fence>`{3,}(?=[^`\n]*$)|~{3,})(?P<info>.*)$", re.MULTILINE
)
_LANGUAGE = re.compile(r"[ \t]*(?:\{[ \t]*\.)?([\w+#.-]+)(?![\w=])")
_TITLE = re.compile(r"""\btitle=(["'])(.*?)\1""")
_TARGET = r"""\((?:[^()\n]|\([^()\n]*\)|\n(?!\s*\n))*+\)"""
_COMMENT = r"(?s:<!--.*?-->)"
_WITHIN_BLOCK = r"[^`\n]|\n(?![ \t]*(?:[\n|]|[-*+][ ]))"
_CODE_SPAN = (
    rf"(?<!`)(?P<ticks>`++)(?P<lexer>\#![\w+-]+[ ])?(?:{_WITHIN_BLOCK}|(?!(?P=ticks)(?!`))`++)++(?P=ticks)(?!`)"
)
_INVISIBLE = re.compile(
    rf"""(?xm) (?=[\\`<&!\[\]{{:]|^) (?:                            # what any of them starts with, for speed
      (?P<kept> \\[^\w\s] | {_CODE_SPAN} | <(?:https?://|[\w.+-]+@)[^\s<>]*> )
    | (?P<entity> &\#?\w+; )
    | {_COMMENT} | (?si:<(?P<raw>script|style)\b.*?</(?P=raw)>)
    | </?(?P<tag>[a-zA-Z][\w:-]*+)(?:\s(?:"[^"]*"|'[^']*'|[^<>])*+|/)?>
    | !\[[^\]\n]*\](?:{_TARGET}|\[[^\]\n]*\])?                      # an image
    | \](?:{_TARGET}|\[(?!\^)[^\]\n]*\])                            # a link's target
    | \[\^[^\]\n]+\]:?                                              # a footnote's mark
    | ^[ \t>]*\*?\[[^\]\n^]+\]:[ \t].*                              # a reference or an abbreviation
    | \{{\{{.*?\}}\}} | \{{%(?s:.{{0,500}}?)%\}} | \{{\#[ ].*?\#\}}  # Jinja
    | \{{[: ]*(?:[\#.][\w-]|[\w-]+=)[^{{}}\n]*\}}                    # attributes
    | ^[ \t>]*(?:[-*+:][ \t]+)*(?:\d+[.)][ \t]+(?:\[[ xX]\][ ])?|\[[ xX]\][ ])  # a list's number or checkbox
    | ^[ \t>]*(?:!!!|\?\?\?\+?)[ \t]*[\w -]+(?=")                   # an admonition's type, before its title
    | ^[ \t>]*(?:===[!+]*[ ]+"|/{{3,}}[ \t]*tab[ \t]*\|).*          # a tab's label, which shows elsewhere
    | ^[ \t>]*/{{3,}}[ \t]*[\w-]+[ \t]*\|
    | ^[ \t>]*(?=.*\|)(?=.*-)[|: \t-]+$                             # the rule below a table's header
    | ^[ \t]*:::[ ].*(?:\n[ \t]+\S.*)*                              # mkdocstrings, with its options
    | (?<![\w:]):[a-z][a-z0-9_+-]*:(?![\w:])                        # an icon
    )"""
)
_HIDDEN = rf"(?P<kept>{_CODE_SPAN})|{_COMMENT}"
_NOT_NEWLINE = re.compile(r"[^\n]")


class Fence(NamedTuple):
    start: int
    end: int
    language: str


class Masked(NamedTuple):
    shown: str
    """Without what usually doesn't show: link targets, tags, attributes, directives."""
    literal: str
    """Without only what never shows, for syntax that this site leaves as text."""
    fences: list[Fence]


def mask(source: str) -> Masked:
    matter = _FRONT_MATTER.match(source)
    position = matter.end() if matter else 0
    shown, literal = [_blank(source[:position])], [_blank(source[:position])]
    fences: list[Fence] = []
    while True:
        opening, closing = _next_fence(source, position)
        prose = source[position : opening.start("fence") if opening else len(source)]
        shown.append(_INVISIBLE.sub(_replacement, prose))
        literal.append(re.sub(_HIDDEN, lambda it: it["kept"] or _blank(it[0]), prose) if "<!--" in prose else prose)
        if opening is None:
            return Masked("".join(shown), "".join(literal), fences)
        start = opening.start("fence")
        shown.append(_title_only(source[start : opening.end()]) + source[opening.end() : closing])
        literal.append(source[start:closing])
        language = _LANGUAGE.match(opening["info"])
        fences.append(Fence(start, closing, language[1].lower() if language else ""))
        position = closing


def without_backticks(source: str) -> str:
    """As `Masked.shown`, with nothing taken for code: a stray backtick makes code of what isn't."""
    return _INVISIBLE.sub(_replacement, source.replace("`", " "))


def _next_fence(source: str, position: int) -> tuple[re.Match[str] | None, int]:
    """The next opening fence that is closed and not commented out, and where its block ends."""
    searched = position
    while opening := _FENCE.search(source, searched):
        searched = opening.end()
        comment = source.rfind("<!--", position, opening.start())
        starts_line = comment >= 0 and not source[source.rfind("\n", 0, comment) + 1 : comment].strip()
        if starts_line and (comment_end := source.find("-->", comment)) > opening.start():
            searched = comment_end
            continue
        fence = opening["fence"]
        if closing := re.compile(rf"^[ \t>]*{fence}{fence[0]}*[ \t]*$", re.MULTILINE).search(source, opening.end()):
            return opening, closing.end()
    return None, len(source)


def _title_only(fence_line: str) -> str:
    title = _TITLE.search(fence_line)
    return (" " * title.start(2) + title[2] if title else "").ljust(len(fence_line))


def _blank(text: str) -> str:
    return _NOT_NEWLINE.sub(" ", text) if "\n" in text else " " * len(text)


def _replacement(found: re.Match[str]) -> str:
    text = found[0]
    if found["kept"]:
        return text.replace(found["lexer"], _blank(found["lexer"]), 1) if found["lexer"] else text
    if found["entity"]:
        return html.unescape(text).replace("|", " ").ljust(len(text))[: len(text)]
    tag = (found["tag"] or "").lower()
    return BOUNDARY + _blank(text[1:]) if tag in BLOCKS or tag in ("br", "label", "button") else _blank(text)
