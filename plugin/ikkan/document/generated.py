"""Text that says that a program wrote it, and will write it again."""

from ikkan.text.lazy import lazy_pattern

_HEAD_LINES = 12
_MADE = r"(?:auto(?:matically)?[- ]?)?generated"
_WARNING = lazy_pattern(
    r"(?i)\b(?:do not|don['’]t|never) (?:manually |directly )?(?:edit|modify|change)\b|\bnot be edited\b|@generated\b"
    r"|\b(?:auto(?:matically)?[- ]?generated|generated (?:automatically|by|from|with|using|file))\b"
    r"|自動生成|編集しないで|編集禁止"
)
# In text that readers see, "generated" is as often the page's subject.
_OF_ITSELF = lazy_pattern(
    rf"(?i)\bthis (?:file|page|document(?:ation)?|reference) (?:is|was|has been) {_MADE}\b"
    r"|この(?:ファイル|ページ|ドキュメント)は.{0,30}自動生成"
)
_COMMENT = lazy_pattern(
    r"(?s)<!--(.{0,2000}?)-->|\{/\*(.{0,2000}?)\*/\}|\{\{/\*(.{0,2000}?)\*/\}\}"
    r"|(?m:^(?:\[(?://|comment)\]: |\.\.(?= |$)(?! \S+::)|% |// )([^\n]*(?:\n +\S[^\n]*)*))"
)
_HASH_COMMENT = lazy_pattern(r"(?m)^(?:#|/?\*+) .*")
_FRONT_MATTER = lazy_pattern(r"(?s)\A(---|\+\+\+)[ \t\r]*\n.*?\n\1")
_FLAG = lazy_pattern(r"(?im)^(?:auto[-_]?)?generated *[:=] *true")
_END = lazy_pattern(r"(?i)(?<![a-z])(?:end|stop)(?![a-z])|^\s*/\w|tocstop")
_START = lazy_pattern(r"(?i)(?<![a-z])(?:begin|start)(?![a-z])|\[\[\[cog|^\s*toc\s*$")
_TOOL = lazy_pattern(
    r"(?i)generat|(?<![a-z])(?:auto\w*|docs?gen|codegen|(?:doc)?toc|tf_docs|cog|all-contributors)(?![a-z])|do not edit"
)
_FENCE = lazy_pattern(r"(?ms)^[ \t]*(```+|~~~+).*?^[ \t]*\1")


def says_generated(text: str, *, is_prose: bool = True) -> bool:
    """Whether its first lines say so of the whole file. In prose a line that starts with # is no comment."""
    front = found[0] if is_prose and (found := _FRONT_MATTER.match(text)) else ""
    body = _FENCE.sub("", text[len(front) : len(front) + 4000])
    head = "\n".join(body.lstrip().split("\n")[:_HEAD_LINES])
    comments = _HASH_COMMENT.findall(front if is_prose else head)
    # A comment further down, or one that opens a region, speaks of what follows it.
    for found in _COMMENT.finditer(head):
        if _START.search(found[0]) or _has_prose(head[: found.start()]):
            break
        comments.append(found[0])
    return bool(_FLAG.search(front) or any(map(_WARNING.search, comments)) or _OF_ITSELF.search(head))


def _has_prose(text: str) -> bool:
    """More than a title."""
    return sum(any(map(str.isalpha, line)) for line in _COMMENT.sub("", text).split("\n")) > 1


def generated_lines(text: str) -> list[range]:
    """The lines between each pair of comments such as `BEGIN GENERATED` and `END GENERATED`, counted from 1."""
    text = _FENCE.sub(lambda fence: "\n" * fence[0].count("\n"), text)
    regions, start = [], None
    for found in _COMMENT.finditer(text):
        words = found[found.lastindex or 0]
        if start is not None and _END.search(words):
            regions.append(range(text.count("\n", 0, start) + 1, text.count("\n", 0, found.end()) + 2))
            start = None
        elif start is None and _START.search(words) and _TOOL.search(words):
            start = found.start()
    return regions
