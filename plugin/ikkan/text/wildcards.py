"""Names that stand for many: `manylinux-*-image`, `routers.<name>.rule`, `/users/{id}`."""

import re
from collections.abc import Iterable
from fnmatch import translate
from functools import lru_cache
from glob import escape

_WILDCARD = r"\*+|<[\w-]+>|\{[\w-]+\}"


class Names:
    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(names)
        self._patterns = {name: pattern for name in self._names if (pattern := _pattern(name))}

    def matching(self, name: str) -> list[str]:
        """The names that it stands for, and those that stand for it."""
        own = _pattern(name)
        covered = [other for other in self._names if own.match(other)] if own else []
        return list(dict.fromkeys([*covered, *(other for other, each in self._patterns.items() if each.match(name))]))


@lru_cache(4096)
def _pattern(name: str) -> re.Pattern[str] | None:
    """None for a wildcard with no word beside it, which would let anything pass."""
    parts = re.split(_WILDCARD, name)
    if len(parts) == 1 or not any(map(str.isalnum, "".join(parts))):
        return None
    return re.compile(translate("?*".join(map(escape, parts))))
