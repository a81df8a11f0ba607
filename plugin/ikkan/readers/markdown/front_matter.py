"""The YAML or TOML at the top of a page."""

from ikkan.document.model import Setting
from ikkan.document.source import Piece, Source
from ikkan.errors import UnreadableError
from ikkan.text.lazy import lazy_pattern

# Without a key, the dashes are a rule.
_OPENING = lazy_pattern(r"""---[ \t]*+\n(?=---|(?:\s*+#.*+)*+\s*+[\w"'$@][^\n:]*+:(?!\S))|\+\+\+[ \t]*+\n""")
_CLOSINGS = {"-": lazy_pattern(r"\n(?:---|\.\.\.)[ \t]*+(?=\n|\Z)"), "+": lazy_pattern(r"\n\+\+\+[ \t]*+(?=\n|\Z)")}
_MOST_SETTINGS = 100_000


def _split(written: Piece) -> tuple[Piece | None, Piece]:
    text = written.source.text
    opening = _OPENING.match(text, written.start, written.end)
    closing = opening and _CLOSINGS[opening[0][0]].search(text, opening.end() - 1, written.end)
    if not opening or not closing:
        return None, written
    return Piece(written.source, opening.end(), closing.start() + 1), written._replace(start=closing.end())


def body_of(written: Piece) -> Piece:
    return _split(written)[1]


def front_matter(source: Source) -> list[Setting]:
    """Each scalar, in the order of the source."""
    written = _split(source.whole())[0]
    if written is None:
        return []
    from ikkan.readers.data import parse
    from ikkan.readers.data.nodes import DataError, Node

    data_format = "toml" if source.text.startswith("+") else "yaml"
    try:
        roots = parse(written.text, data_format)
    except DataError as error:
        line = source.location(written.start + error.offset, written.start + error.offset).line
        reason = f"its front matter is not valid {data_format.upper()}: {error.reason}"
        raise UnreadableError(source.file, reason, "correct the front matter", line) from None
    settings: list[Setting] = []
    waiting: list[tuple[tuple[str, ...], Node]] = [((), root) for root in roots]
    for _ in range(_MOST_SETTINGS):
        if not waiting:
            return settings
        path, node = waiting.pop()
        if node.scalar is not None and path:
            start, end = (written.start + offset for offset in node.span)
            settings.append(Setting(path, node.scalar, source.location(start, end)))
        waiting += [((*path, child.name), child.node) for child in reversed(node.children)]
    raise UnreadableError(source.file, f"its front matter has over {_MOST_SETTINGS:,} values", "use fewer aliases")
