"""The marks that git leaves in a file where a merge had a conflict."""

from ikkan.text.lazy import lazy_pattern

CONFLICT = "it has an unresolved merge conflict"
RESOLVING = "keep the lines that you want, and delete those that start with <<<<<<<, ======= and >>>>>>>"

_MARK = lazy_pattern(r"(?m)^<{7,} ")


def conflict_line(text: str) -> int | None:
    """Where the first conflict starts."""
    return text.count("\n", 0, found.start()) + 1 if (found := _MARK.search(text)) else None
