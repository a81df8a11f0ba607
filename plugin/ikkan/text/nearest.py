"""The candidate that a mistyped name was probably meant to be."""

from collections.abc import Iterable


def nearest(text: str, candidates: Iterable[str], at_least: float = 0.0) -> str | None:
    """The most similar candidate, whatever its case. Of equals, the first."""
    from rapidfuzz import fuzz, process

    found = process.extractOne(
        text, list(candidates), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=at_least * 100
    )
    return found[0] if found else None
