"""MDX has no indented code, so authors indent freely. CommonMark must not see that."""

from collections.abc import Iterator

from ikkan.text.lazy import lazy_pattern

_LINE = lazy_pattern(r"(?m)^([ \t]*+)(?=\S)((?:[-*+]|\d{1,9}[.)])[ \t]++(?=\S))?(`{3,}+(?![^`\n]*`)|~{3,}+)?(.*)")


def without_free_indentation(text: str) -> Iterator[tuple[int, int, str]]:
    """Replacements that leave each line just the indentation of the list item that it is in."""
    items = [(0, 0)]  # the column of each open item's content, as written and as it will be
    fence, fence_column, unwrapped = "", 0, ""
    for line in _LINE.finditer(text):
        indentation, bullet, ticks, rest = line.groups()
        column = len(indentation.expandtabs(4))
        if not fence:
            while column < items[-1][0]:
                items.pop()
        wanted = " " * items[-1][1]
        if not fence:
            if bullet:
                column += len(bullet)
                items.append((column, len(wanted) + len(bullet)))
            if ticks and rest.strip() == "mdx-code-block":
                unwrapped = ticks
            elif ticks and ticks == unwrapped and not rest.strip():
                unwrapped = ""
            elif ticks:
                fence, fence_column = ticks, column
        elif ticks and ticks.startswith(fence) and not bullet and not rest.strip():
            fence = ""
        else:
            wanted += _beyond(indentation, fence_column)
        if wanted != indentation:
            yield *line.span(1), wanted


def _beyond(indentation: str, column: int) -> str:
    """What a line of code keeps, where its fence stands at this column."""
    width = 0
    for index, character in enumerate(indentation):
        if width >= column:
            return indentation[index:]
        width += 4 - width % 4 if character == "\t" else 1
    return ""
