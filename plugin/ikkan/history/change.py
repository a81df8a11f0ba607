"""The degree of change between two versions of a page, from their checksums and min-hashes."""

from typing import Literal, NamedTuple

from ikkan.history.shingles import MIN_HASHES, Texts
from ikkan.history.timeline import Version
from ikkan.history.updates import same_text

Degree = Literal["unchanged", "markup", "small", "medium", "large", "rewritten"]

_AT_LEAST: tuple[tuple[int, Degree], ...] = ((57, "small"), (29, "medium"), (1, "large"), (0, "rewritten"))


class Change(NamedTuple):
    degree: Degree
    resemblance: float
    """The share of equal min-hashes, which estimates the share of 5-word shingles that the versions have in common."""


def compare(texts: Texts, before: Version, after: Version) -> Change:
    if before.checksum == after.checksum:
        return Change("unchanged", 1.0)
    if same_text(texts.read(before), texts.read(after)):
        return Change("markup", 1.0)
    resemblance = float((texts.sketch(before) == texts.sketch(after)).mean())
    return Change(degree_of(resemblance), resemblance)


def degree_of(resemblance: float) -> Degree:
    """The class of a change of text."""
    return next(degree for equal, degree in _AT_LEAST if round(resemblance * MIN_HASHES) >= equal)
