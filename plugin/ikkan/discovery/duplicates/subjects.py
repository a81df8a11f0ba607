"""What a place on a site is about, to tell a copy from a parallel thing that is meant to differ."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache

from ikkan.discovery.weights import Records
from ikkan.text.terms import names_a_subject, overlap, stem, stems
from ikkan.text.words import words

_KIND = re.compile(
    r"(?i)\b(?:theme|skin|plan|tier|edition|preset|variant|flavou?r|campus)s?\b"
    r"|テーマ|プラン|エディション|キャンパス|コース|支店"
)
"""A site has several of each of these, and describes them all alike."""
_VARIETIES = frozenset(map(stem, ("basic", "default", "advanced", "full", "old", "new", "first", "second", "基本")))
_COMPONENTS = frozenset(
    map(stem, ["server", "client", "agent", "worker", "controller", "frontend", "backend", "サーバー", "クライアント"])
)
"""A system has several of these, each with its own options and requirements."""
_TYPE_TITLE = re.compile(r"(?:(?:Class|Interface|Enum|Record|Annotation|Struct|Trait) )+[A-Z].*")
_API_TITLE = re.compile(rf"{_TYPE_TITLE.pattern}|\S*(?:[a-z][A-Z]|\w_\w)\S*")


class Relation(IntEnum):
    PARALLEL = 0
    """Two of a kind, such as "Alpha theme" and "Beta theme"."""
    UNRELATED = 1
    """Each has a subject that the other lacks."""
    SAME = 2


@dataclass(frozen=True)
class Subject:
    page: str
    headings: tuple[str, ...]
    introduction: str = ""

    @cached_property
    def path(self) -> list[str]:
        parts = re.sub(r"(?:/index)?\.\w+(?:@.*)?$|/$", "", self.page).split("/")
        return [part.replace("_", " ") for part in parts if part]

    @cached_property
    def text(self) -> str:
        """Letters only, so that `accessLog` is found in access-logs.md."""
        return " ".join("".join(words(part.replace("_", " "))) for part in (*self.path, *self.headings))

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(term for part in (*self.path, *self.headings) for term in terms(part))

    @cached_property
    def _parts(self) -> frozenset[str]:
        return frozenset(part for text in (*self.path, *self.headings) for part in parts(text))

    @cached_property
    def kinds(self) -> frozenset[str]:
        """Such as `theme`, if its headings say that it is one. A table right under "Plans" lists them, and is none."""
        *above, last = [heading.casefold() for heading in self.headings] or [""]
        own = [kind for kind in _KIND.findall(last) if kind != last and (kind == "campus" or not kind.endswith("s"))]
        return frozenset(map(stem, [*_KIND.findall(" ".join(above)), *own]))

    @property
    def is_guide(self) -> bool:
        """Whether its title says what kind of page it is, where a bare name may be that of one thing among several."""
        return any(len(word) > 3 and not names_a_subject(stem(word)) for word in words("".join(self.headings[:1])))

    @cached_property
    def _itself(self) -> "Subject":
        return Subject("/".join(self.path[-1:]), self.headings)

    def is_about(self, word: str) -> bool:
        """As `mentions`, but a folder that holds the page is not enough."""
        return self._itself.mentions(word) or (self.mentions(word) and len(word) > 7)

    def mentions(self, word: str) -> bool:
        if stem(word) in self._parts or (len(word) > 4 and stem(word) in self.text):
            return True
        # A compound, such as `tcpServersTransport` on tcp/serverstransport.md.
        return len(word) > 7 and any(
            word[:cut] in self.terms and len(word) - cut > 4 and stem(word[cut:]) in self.text for cut in range(3, 8)
        )


@lru_cache(65_536)
def terms(text: str) -> frozenset[str]:
    """With its function words, for the A of "Theme A" is none."""
    return frozenset(map(stem, words(text)))


def parts(text: str) -> frozenset[str]:
    """With the words that its identifiers are made of."""
    return terms(text).union(stems(text))


def relation(one: Subject, other: Subject) -> Relation:
    own = _own(one, other), _own(other, one)
    frames = [*zip(one.headings, other.headings, strict=False), *zip(one.path[-1:], other.path[-1:], strict=False)]
    if any(_fill_one_frame(terms(first), terms(second), own) for first, second in frames):
        return Relation.PARALLEL
    if (
        _are_two_apis(one, other)
        or _are_numbered(one, other)
        or (one.kinds & other.kinds and _are_named_apart(one, other))
    ):
        return Relation.PARALLEL
    telling = _telling(own[0]), _telling(own[1])
    if not (telling[0] and telling[1]):
        return Relation.SAME
    if all(subject <= _COMPONENTS for subject in telling):
        return Relation.PARALLEL
    introductions = one.introduction, other.introduction
    if _are_siblings(one, other, telling) or (
        all(terms(text) & subject for text, subject in zip(introductions, telling, strict=True))
        and overlap(*introductions) >= Records.LIKE_INTRODUCTIONS
    ):
        return Relation.PARALLEL
    return Relation.UNRELATED


def _are_numbered(one: Subject, other: Subject) -> bool:
    """As "From v28 to v29" and "From v29 to v30" are: two titles that differ in their numbers alone."""
    titles = {*one.headings[:1], *other.headings[:1]}
    return len(titles) == 2 and len({re.sub(r"(?<=[^\d.])\d[\d.]*", "0", title) for title in titles}) == 1


def _are_two_apis(one: Subject, other: Subject) -> bool:
    """Two packages may each have a "Class Date", in files of one name."""
    titles = [*one.headings[:1], *other.headings[:1]]
    if len(titles) < 2 or not all(map(_API_TITLE.fullmatch, titles)):
        return False
    are_namesakes = one.path[-1:] == other.path[-1:] and bool(_TYPE_TITLE.fullmatch(titles[0]))
    return are_namesakes or titles[0].casefold() != titles[1].casefold()


def _own(one: Subject, other: Subject) -> frozenset[str]:
    """`AccessLog` is not another subject than "Access log"."""
    return one.terms - other.terms - set(map(stem, other.text.split()))


def _are_named_apart(one: Subject, other: Subject) -> bool:
    """Whether each has a name of its own besides its kind, as "Default theme" and "Dark theme" have."""
    first, second = (terms(_KIND.sub(" ", " ".join(subject.headings))) for subject in (one, other))
    return all(_telling(own) or own & _VARIETIES for own in (first - second, second - first))


def _telling(some: Iterable[str]) -> set[str]:
    return set(filter(names_a_subject, some))


def _fill_one_frame(one: frozenset[str], other: frozenset[str], own: tuple[frozenset[str], frozenset[str]]) -> bool:
    """Two titles that differ only in their subject, as "Server options" and "Client options" do."""
    frame, slots = one & other, (one & own[0], other & own[1])
    if not frame or not all(slots):
        return False
    return all(map(_telling, slots)) or bool(_telling(frame) and all(len(term) == 1 for slot in slots for term in slot))


def _are_siblings(one: Subject, other: Subject, telling: tuple[set[str], set[str]]) -> bool:
    """As themes/alpha.md and themes/beta.md are, http/routers.md and tcp/routers.md, or two sections under Themes."""
    has_one_outline = len(one.headings) > 1 and one.headings[-1:] == other.headings[-1:]
    for first, second, is_path in ((one.path, other.path, True), (one.headings, other.headings, False)):
        differing = [index for index, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1]]
        if len(first) != len(second) or len(differing) != 1:
            continue
        index = differing[0]
        above = first[index - 1] if index else ""
        # A folder for a topic holds pages that may well repeat each other; one for a kind of thing holds models.
        are_models = index > 1 or bool(re.search(r"[a-z]\d", f"{first[index]} {second[index]}"))
        is_kind = bool(_telling(terms(above))) and (
            above.endswith("s") or not above.isascii() or has_one_outline or (is_path and are_models)
        )
        is_framed = is_kind or (is_path and index < len(first) - 1)
        if is_framed and terms(first[index]) & telling[0] and terms(second[index]) & telling[1]:
            return True
    return False
