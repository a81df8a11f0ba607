"""A code block's logical lines: without comments, and with continued lines joined."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from ikkan.document.elements import Element
from ikkan.document.page import Page
from ikkan.text.fold import CLOSE, EDGE, LINE, OPEN
from ikkan.text.lazy import lazy_pattern
from ikkan.text.traced import Span, Traced

if TYPE_CHECKING:
    from pygments.lexer import Lexer

DIAGRAMS = frozenset((
    "mermaid", "plantuml", "puml", "uml", "dot", "graphviz", "d2", "ditaa", "svgbob", "goat", "nomnoml", "wavedrom",
    "blockdiag", "seqdiag", "sequence", "flow",
))  # fmt: skip
_NO_LANGUAGE = ("", "text", "txt", "plain", "plaintext", "none", "default", "no-highlight", "nohighlight")
_CLASS = lazy_pattern(r"(?:^|\s)(?:(?:language|lang|highlight(?:-source)?)-([\w+#.-]+)|(mermaid)(?!\S))")
_STRUCTURE = lazy_pattern(f"[{OPEN}{CLOSE}{EDGE}{LINE}]")
_PLAIN_COMMENT = lazy_pattern(r"""(?m)"(?:[^"\\\n]|\\.)*"|(?<!\w)'[^'\n]*'|(?P<comment>(?<!\S)(?:#|//).*)""")
# Their lexers read `# comment` as a root prompt, as output, or as part of a command.
_HASH_OR_SLASHES = ("console", "shell-session", "pycon", "dockerfile", "docker")
_CONTINUATIONS = {
    **dict.fromkeys(("powershell", "pwsh", "ps1"), "`"),
    **dict.fromkeys(("bat", "batch", "cmd"), r"\^"),
    **dict.fromkeys(
        ("sh", "bash", "shell", "zsh", "console", "shell-session", "dockerfile", "docker", "properties"), r"(?<!\\)\\"
    ),
    "": r"(?<!\S)\\|(?<!\\)\\(?=\n[ \t])",
}
# Elsewhere a backslash that touches a word ends a Windows path, as in .env and INI files, or is an escape.
_SPACED_BACKSLASH = r"(?<!\S)\\"
# Loading a lexer costs more than checking a page, so the commonest languages are first searched for their signs.
_COMMENT_SIGNS = {
    **dict.fromkeys(("yaml", "yml", "toml", "sh", "bash", "shell", "zsh", "python", "py", "dockerfile"), ("#",)),
    **dict.fromkeys(("json", "js", "javascript", "ts", "typescript", "go", "c", "cpp", "java", "rust"), ("//", "/*")),
}
_NOT_COMMENTS = {"Preproc", "PreprocFile", "Hashbang"}
_LINE = lazy_pattern(r"\S[^\n]*")


def language(page: Page, block: Element) -> str:
    """In lower case; empty if the block names none."""
    holders = [*block.iterchildren("code"), block, *list(block.iterancestors("div", "td", "tr", "tbody", "table"))[:7]]
    for holder in holders:
        named = _CLASS.search(holder.get("class") or "")
        if found := holder.get("data-lang") or (named and (named[1] or named[2])):
            # Pygments calls a language that it doesn't know text, and a diagram's is one.
            if found.lower() not in _NO_LANGUAGE:
                return found.lower()
            break
    written = page.written_language(block) or ""
    return "" if written in _NO_LANGUAGE else written


def plain(text: Traced) -> Traced:
    """A block's text as it would be copied: without marks, and with real newlines."""
    return text.spliced(
        (*mark.span(), "\n" if mark[0] in (LINE, EDGE) else "") for mark in _STRUCTURE.finditer(text.text)
    )


def uncommented(text: Traced, language: str) -> Traced:
    code = plain(text)
    return code.spliced((*span, "\n" * ("\n" in code.text[slice(*span)])) for span in _comments(code.text, language))


def logical_lines(text: Traced, language: str) -> list[Traced]:
    if language in DIAGRAMS:
        return []
    code = uncommented(text, language)
    joint = rf"(?:(?<![ \t])[ \t]++)?(?:{_CONTINUATIONS.get(language, _SPACED_BACKSLASH)})[ \t]*\n[ \t]*"
    code = code.spliced((*found.span(), " ") for found in re.finditer(joint, code.text))
    return [code.cut(*line.span()) for line in _LINE.finditer(code.text)]


def _comments(code: str, language: str) -> Iterator[Span]:
    if language in _COMMENT_SIGNS and not any(sign in code for sign in _COMMENT_SIGNS[language]):
        return
    code = code.replace("\u3000", " ").replace("\xa0", " ")  # a lexer wants a plain space before a comment
    lexer = None if language in _HASH_OR_SLASHES else _lexer(language)
    if lexer is None:
        yield from (found.span() for found in _PLAIN_COMMENT.finditer(code) if found["comment"])
        return
    position = 0
    for _, kind, token in lexer.get_tokens_unprocessed(code + "\n"):
        if not code.startswith(token.rstrip("\n"), position):
            return  # this lexer rewrites its input, so positions are lost
        is_doc_comment = kind[-1:] == ("Doc",) and token.startswith(("//", "/*"))
        if is_doc_comment or (kind[:1] == ("Comment",) and not _NOT_COMMENTS.intersection(kind)):
            yield min(position, len(code)), min(position + len(token), len(code))
        position += len(token)


@cache
def _lexer(language: str) -> "Lexer | None":
    if not language:
        return None
    from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
    from pygments.util import ClassNotFound

    language = {"yml": "yaml", "jsonc": "json", "env": "bash", "dotenv": "bash"}.get(language, language)
    with suppress(ClassNotFound):
        return get_lexer_by_name(language, startinline=True)  # PHP examples seldom start with <?php
    with suppress(ClassNotFound):
        return get_lexer_for_filename(f"a.{language}")
    return None
