"""The candidate that a mistyped name was probably meant to be."""

import re
from collections.abc import Iterable


def nearest(text: str, candidates: Iterable[str], at_least: float = 0.0) -> str | None:
    """The most similar candidate, whatever its case. Of equals, the first."""
    from rapidfuzz import fuzz, process

    found = process.extractOne(
        text, list(candidates), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=at_least * 100
    )
    return found[0] if found else None


def are_siblings(one: str, other: str) -> bool:
    """Whether two names are alike only in what they belong to, as `docker.network` and `docker.endpoint` are."""
    parts = [re.split(r"[-_./#]", name) for name in (one, other)]
    shared = set(parts[0]) & set(parts[1])
    own = ["".join(part for part in each if part not in shared) for each in parts]
    return bool(shared) and all(text.isalpha() for text in own) and nearest(own[0], own[1:], 0.6) is None
