"""What a reader sees of Markdown source, found without rendering it.

Rendering every old version would cost many builds of the site, and run the plugins that it named then.
"""

import html
import re
from collections.abc import Iterator
from functools import lru_cache

from ikkan.history.timeline import Content
from ikkan.text.fold import fold

_FRONT_MATTER = re.compile(
    r"\A---[ \t]*\n(?=\s*(?:#.*\n\s*)*[\w\"'-]+[ \t]*:)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
_META_TITLE = re.compile(r"^title:(.*)", re.MULTILINE)
# Starting on the newline, not on ^, lets the engine skip from line to line.
_OPENING = re.compile(r"\n[ \t>]*(?:(?:[-*+]|\d+\.) +)?(?:(`{3,})[^`\n]*(?=\n)|(~{3,}).*|(<!--))")
_HEADING = re.compile(r"^(?:#(?!#)(.+)|(\S.*)\n=+[ \t]*)$|<h1\b[^<>]*>(.{,500}?)</h1>", re.MULTILINE)
_CODE = re.compile(r"(?<![`\\])(`{1,4})(?!`)(.+?)(?<!`)\1(?!`)", re.DOTALL)
_TAGS = (
    "a|abbr|article|aside|b|blockquote|br|caption|center|cite|code|col|colgroup|dd|del|details|dfn|div|dl|dt|em|"
    "figcaption|figure|font|h[1-6]|hr|i|iframe|img|ins|kbd|li|mark|ol|p|picture|pre|s|samp|section|small|source|span|"
    "strong|sub|summary|sup|table|tbody|td|tfoot|th|thead|tr|tt|u|ul|var|video"
)
_TARGET = r"\(\s*+(<[^<>\n]*>|(?:[^\s()]|\([^\s()]*\))*)(?:\s+(?:\"[^\"]*\"|'[^']*'))?\s*\)"
_IMAGE = re.compile(rf"!\[([^\[\]]*)\]{_TARGET}")
_LINK = re.compile(
    rf"\]{_TARGET}"
    r"|^[ \t]*\[(?!\^)[^\]\n]+\]:\s*(\S+)(?:\s+[\"'(].*[\"')])?[ \t]*$"
    r"|<a\s[^<>]*?href=[\"']([^\"'<>]*)[\"'][^<>]*>",
    re.MULTILINE,
)
_AUTOLINK = re.compile(r"<((?:https?://|mailto:)[^<>\s]+|[\w.+-]+@[\w.-]+)>")
_LINE_MARKUP = re.compile(
    r"^[ \t>]*(?:[-=*_|:+][-=*_|:+ \t]*$"  # rules, heading underlines and table rules
    r"|(?:!!!|\?\?\?\+?|///+|===\+?)[ \t]*(?:[\w -]*\"(.*)\"|[\w-]*)"  # admonitions and tabs, but for the title
    r"|(?:(?:[-*+:]|\d{1,9}[.)])[ \t]+)*(?:#++(?:(.*)[ \t]#+[ \t]*$)?)?)",
    re.MULTILINE,
)
_INLINE_MARKUP = re.compile(
    rf"(?s:<!--(?:(?!<!--).)*?-->)|</?(?i:{_TAGS})(?:\s[^<>]*)?/?>"
    r"|\{:[^{}\n]*\}|\{ *(?:[#.][\w-]|[\w-]+=)[^{}\n]*\}"  # attribute lists
    r"|\]\[[^\[\]]*\]|!\[|\[TOC\]|[\[\]*]|~~|(?<![^\W_])_+|_+(?![^\W_])|\\(?=\W|_|$)"
)
_HELD = re.compile("\0")


def read_markdown(source: str) -> Content:
    """The title, text and links of a Markdown source."""
    source = source.lstrip("\ufeff").replace("\r\n", "\n").replace("\0", "")
    title = ""
    if front := _FRONT_MATTER.match(source):
        source = source[front.end() :]
        title = named[1].strip(" \t\"'") if (named := _META_TITLE.search(front[1])) else ""
    blocks: list[str] = []
    links: list[str] = []
    for part, is_code in _parts(f"\n{source}\n"):
        if is_code:
            blocks.append(fold(part))
            continue
        if not title and (heading := _HEADING.search(part)):
            title = _prose("# " + (heading[1] or heading[2] or heading[3]))[0]
        for text, targets in map(_prose, part.split("\n\n")):
            blocks.append(text)
            links += targets
    return Content(title, tuple(filter(None, blocks)), tuple(links))


def _parts(source: str) -> Iterator[tuple[str, bool]]:
    """Prose and fenced code by turns, without the comments that may span paragraphs."""
    start = 0
    while opening := _OPENING.search(source, start):
        yield source[start : opening.start()], False
        fence = opening[1] or opening[2]
        closing = _closing(fence).search(source, opening.end())
        if fence:
            code = source[opening.end() : closing.start() if closing else None]
            yield re.sub(r"\n[ \t]*>", "\n", code) if ">" in opening[0].partition(fence)[0] else code, True
        elif closing is None:
            start = opening.end()
            break
        start = closing.end() if closing else len(source)
    yield source[start:], False


@lru_cache(maxsize=16)
def _closing(fence: str | None) -> re.Pattern[str]:
    return re.compile(rf"\n[ \t>]*{fence}+[ \t]*(?=\n)" if fence else "-->")


@lru_cache(maxsize=1 << 16)
def _prose(block: str) -> tuple[str, tuple[str, ...]]:
    """The text and link targets of one paragraph, list or table."""
    code: list[str] = []
    links: list[str] = []

    def hold(match: re.Match[str]) -> str:
        code.append(match[2].strip())
        return "\0"

    def link(match: re.Match[str]) -> str:
        links.append((match[1] or match[2] or match[3] or "").strip("<>"))
        return ""

    def autolink(match: re.Match[str]) -> str:
        links.append(match[1])
        return match[1]

    text = _AUTOLINK.sub(autolink, _IMAGE.sub(r"\1", _CODE.sub(hold, block)))
    text = _LINE_MARKUP.sub(lambda match: match[1] or match[2] or "", _LINK.sub(link, text))
    text = html.unescape(_INLINE_MARKUP.sub(_keep_held, text).replace("|", " "))
    held = iter(code)
    return fold(_HELD.sub(lambda _: next(held, ""), text)), tuple(filter(None, links))


def _keep_held(markup: re.Match[str]) -> str:
    """Code inside dropped markup keeps its place, so that later code is put back where it stood."""
    return "\0" * markup[0].count("\0")
