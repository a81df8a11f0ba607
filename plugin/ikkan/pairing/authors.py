"""When two lists name the same people: with initials, in either order of a name's parts, or cut short by "et al."."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz.distance import Indel

from ikkan.text.fold import fold
from ikkan.text.lexicon import ET_AL, NAME_PARTICLES
from ikkan.text.scripts import is_japanese

_ET_AL = re.compile(rf"(?i){ET_AL}\W*$")
_BETWEEN = re.compile(r"[,;、&・/]|\band\b")
_REMARK = re.compile(r"\([^()]*\)")
_DAMAGED = re.compile(r"[?#\ufffd]|\d{3}|&(?! \w)|\S&|\b[à-ÿ]\b(?!\.)")
"""What a wrong encoding, or a database's numbering of namesakes, leaves in a name."""
_PART = re.compile(r"[^\W\d_]+")
_SAME_NAME = 0.8
"""The similarity of two spellings of one name, such as Mueller and Muller."""

Person = tuple[str, ...]


def same_authors(one: str, other: str, wholes: tuple[str, str] = ("", "")) -> bool:
    """Also if they are in two scripts, or damaged. `wholes` are the citations, where a name may have been misread."""
    if is_japanese(one) != is_japanese(other) or _DAMAGED.search(_ET_AL.sub("", one) + _ET_AL.sub("", other)):
        return True
    sides = (one, other, wholes[1]), (other, one, wholes[0])
    return all(_ET_AL.search(theirs) or _are_among(ours, theirs, whole) for ours, theirs, whole in sides)


def surnames(authors: str) -> set[str]:
    """And the given names that are written out, since nothing tells which is which."""
    return {part for person in people(authors) for part in person if len(part) > 1}


def has_author(authors: str, person: Person) -> bool:
    return any(_is_same(person, other) for other in people(authors))


@lru_cache(65_536)
def people(authors: str) -> tuple[Person, ...]:
    found: list[Person] = []
    for piece in _BETWEEN.split(_REMARK.sub("", _ET_AL.sub("", fold(authors)))):
        parts = _parts(piece)
        is_given = all(len(part) == 1 for part in parts) or (bool(found) and len(found[-1]) == 1)
        if found and is_given and not is_japanese(piece):  # Lee, A. and Lee, Ann
            found[-1] += parts
        elif parts:
            found.append(parts)
    return tuple(found)


def _parts(name: str) -> Person:
    """In lower case and without accents. The AB of "Lee AB" is two initials."""
    if not is_japanese(name):
        name = "".join(each for each in unicodedata.normalize("NFD", name) if not unicodedata.combining(each))
    parts = (each for part in _PART.findall(name) for each in (part if part.isupper() and len(part) < 4 else [part]))
    return tuple(part.casefold() for part in parts if part not in NAME_PARTICLES and part.lower() not in ("jr", "sr"))


def _are_among(ours: str, theirs: str, whole: str) -> bool:
    named = "".join(part for person in people(theirs) for part in person)
    elsewhere = set(_parts(fold(whole))).difference(*people(theirs))
    return all(
        has_author(theirs, person)
        or (is_japanese("".join(person)) and all(part in named for part in person))
        or not elsewhere.isdisjoint(part for part in person if len(part) > 1)
        for person in people(ours)
    )


def _is_same(one: Person, other: Person) -> bool:
    """They share a name, and no initial contradicts it. Given names may differ, as Bill and William do."""
    if is_japanese(first := "".join(one)):
        return first.startswith(second := "".join(other)) or second.startswith(first)
    shared = [(ours, theirs) for ours in one for theirs in other if _is_one_name(ours, theirs)]
    if len(shared) != 1:
        return bool(shared) or Indel.normalized_similarity(first, "".join(other)) >= _SAME_NAME
    rests = [[part for part in person if part != name] for person, name in zip((one, other), shared[0], strict=True)]
    if not all(rests) or any(ours[0] == theirs[0] for ours in rests[0] for theirs in rests[1]):
        return True
    return shared[0] == (one[-1], other[-1]) and all(max(map(len, rest)) > 1 for rest in rests)


def _is_one_name(one: str, other: str) -> bool:
    return min(len(one), len(other)) > 1 and Indel.normalized_similarity(one, other) >= _SAME_NAME
