"""Patterns that are compiled when first used. A run uses few of a module's, and compiling is dear at start-up."""

import re
from typing import Any, AnyStr, cast


class _Pattern:
    def __init__(self, source: str | bytes, flags: int) -> None:
        self.pattern = source
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        """Called once for each name: from then on the compiled pattern's own method is found."""
        if name.startswith("_"):  # copy and pickle ask before there is a pattern
            raise AttributeError(name)
        found = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found


def lazy_pattern(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """In place of `re.compile`. Call its methods: the functions of `re` don't take it."""
    return cast("re.Pattern[AnyStr]", _Pattern(source, flags))
