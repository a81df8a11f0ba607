"""The names and addresses that an edit replaced, and where a name stands."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from ikkan.discovery.diff.changes import Rewording
from ikkan.discovery.diff.leads import Spot
from ikkan.discovery.diff.statements import Address, Statement
from ikkan.discovery.weights import Diff
from ikkan.text.lazy import lazy_pattern
from ikkan.text.terms import is_function_word
from ikkan.text.tokens import Token, is_name, is_number

_VERSION = lazy_pattern(r"(?:(?<![A-Za-z])v\d+|\d+\.\d+)(?:\.[\dx]+)*(?:-?(?:alpha|beta|rc|a|b)\.?\d*)?")
_SEGMENT = lazy_pattern(r"(?<=[^/])(?=[/#?])")
_ABSOLUTE = lazy_pattern(r"/|(?!tel:)\w+:")
_OF_ANY_ADDRESS = frozenset(("http", "https", "www", "com", "org", "net", "html"))
_FIRST_STEP = 2
"""After the scheme and the host."""
_PHRASE = lazy_pattern(
    r"\b\d+ [A-Z][a-z]+(?= [A-Z])|\b[A-Z][a-z]+(?: [A-Z][a-z]+)+\b|(?:(?<=:)|(?<=: ))[^\x00-\x7f、。]{3,15}(?= |$)"
)
_OPENS_A_SENTENCE = lazy_pattern(r"(?:^|[.!?] )$")
_MOST_CANDIDATES = 12


class Replaced(NamedTuple):
    change: Rewording
    old: Spot
    new: Spot

    @property
    def is_address(self) -> bool:
        return (isinstance(self.old.part, Address) and not self.old.part.is_name) or "://" in self.old.text

    @property
    def likeness(self) -> float:
        return spelt_alike(*(spot.text.rpartition("://")[2] for spot in (self.old, self.new)))

    @property
    def is_upgrade(self) -> bool:
        """The same name with a later version in it."""
        (old, versions), (new, successors) = (
            (_VERSION.sub("", text), _VERSION.findall(text)) for text in (self.old.text, self.new.text)
        )
        return bool(old) and old == new and list(map(_rank, versions)) < list(map(_rank, successors))

    @property
    def is_requalified(self) -> bool:
        """The same name, with more or less of its path or prefix before it, or of a tag after it."""
        shorter, longer = sorted((self.old.text.lower().lstrip("."), self.new.text.lower().lstrip(".")), key=len)
        has_prefix = longer.endswith(shorter) and longer.removesuffix(shorter).endswith(tuple("./:_"))
        return has_prefix or longer.startswith(f"{shorter}:") or (longer == shorter and "." in longer)

    @property
    def is_parameter(self) -> bool:
        statement = self.change.old
        return statement.kind in ("heading", "term") and "(" in statement.text[: self.old.start]

    @property
    def is_versioned(self) -> bool:
        return all(_VERSION.search(spot.text) for spot in (self.old, self.new))

    @property
    def differing_words(self) -> tuple[set[str], set[str]]:
        old, new = (_words(spot.text) for spot in (self.old, self.new))
        return old - new, new - old

    @property
    def is_respelt(self) -> bool:
        """One word of it was mistyped."""
        went, came = self.differing_words
        one, other = "".join(went), "".join(came)
        is_close = sorted(one) == sorted(other) or spelt_alike(one, other) >= Diff.MISTYPED
        return len(went) == len(came) == 1 and (one + other).isalpha() and is_close

    @property
    def has_moved(self) -> bool:
        """To another host, under a name that it had."""
        old, new = (spot.text.split("/")[2:3] for spot in (self.old, self.new))
        return "://" in self.old.text and old != new and _are_related(_words(self.old.text), _words(self.new.text))

    @property
    def is_another_thing(self) -> bool:
        """Whether two addresses differ in words that have nothing in common. An id or a short link's name is none."""
        went, came = self.differing_words
        is_short = "://" in self.old.text and self.old.text.rstrip("/").count("/") == _FIRST_STEP + 1
        is_id = is_short or all(any(not word.isalpha() for word in words) for words in (went, came))
        return (
            "/" in self.old.text and bool(went and came) and not (is_id or self.has_moved or _are_related(went, came))
        )

    @property
    def follows_its_text(self) -> bool:
        """Whether the statement had the new version already, so that the edit corrects it and no other."""
        came = set(_VERSION.findall(self.new.text)) - set(_VERSION.findall(self.old.text))
        return any(version in self.change.old.texts for version in came)

    @property
    def renamed_part(self) -> tuple[str, str] | None:
        """Of two addresses that differ in one segment, the parts up to it: what lies below may have moved too."""
        old, new = _SEGMENT.split(self.old.text), _SEGMENT.split(self.new.text)
        differing = [index for index, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]]
        if "://" in self.old.text and len(old) == len(new) and len(differing) == 1 and differing[0]:
            # The first step of a path often names an owner, of whose projects only one has moved.
            steps = differing[0] + (2 if differing[0] == _FIRST_STEP else 1)
            return "".join(old[:steps]), "".join(new[:steps])
        return None


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]{3,}", name.lower())) - _OF_ANY_ADDRESS


def _are_related(some: set[str], others: set[str]) -> bool:
    return any(a in b or b in a or spelt_alike(a, b) >= Diff.RESPELT for a in some for b in others)


def _rank(version: str) -> tuple[list[int], bool, str]:
    """A release comes after its previews."""
    release, preview = re.split(r"(?=-?[a-uw-z]|$)", version, maxsplit=1)
    return [int(number) for number in re.findall(r"\d{1,9}", release)], not preview, preview


def spelt_alike(old: str, new: str) -> float:
    return SequenceMatcher(None, old.lower()[:200], new.lower()[:200]).ratio()


def replaced_in(change: Rewording) -> Iterator[Replaced]:
    """Where a relative link leads depends on its page, so those are left to the rule on links."""
    old, new = change.old, change.new
    swapped = [
        (old.tokens[each.old.start : each.old.stop], new.tokens[each.new.start : each.new.stop])
        for each in change.swaps
    ]
    reordered = {token.text for went, _ in swapped for token in went} & {
        token.text for _, came in swapped for token in came
    }
    for went, came in swapped:
        if old.is_code and len(went) == len(old.tokens) > 1 and len(came) != len(went):
            continue  # another line altogether
        if _spelling(went) == _spelling(came):
            continue  # only spaced otherwise, or with the sign that one kind of code puts before it
        went, came = ([token for token in some if token.text not in reordered] for some in (went, came))
        for token in went if came else ():
            successor = _may_name(old, token.text) and _successor(token, went, came)
            if successor and not _is_one_word(token.text, successor.text):
                yield Replaced(change, Spot(old, token[1:]), Spot(new, successor[1:]))
    yield from _replaced_phrases(change)
    for was, now in change.retargeted:
        are_absolute = _ABSOLUTE.match(was.href) and _ABSOLUTE.match(now.href)
        if (was.is_name and now.is_name) or (are_absolute and not _is_one_word(was.href, now.href)):
            yield Replaced(change, Spot(old, was), Spot(new, now))


def _is_one_word(old: str, new: str) -> bool:
    """An ordinary word in another form, or an address with or without its host or its last slash."""
    if "/" not in old:
        return (
            not is_name(old)
            and old.lower().removesuffix("s") == new.lower().removesuffix("s")
            and old.lower() != new.lower()
        )
    shorter, longer = sorted((old.rstrip("/"), new.rstrip("/")), key=len)
    return longer == shorter or ("://" in longer and "/" + longer.split("/", 3)[-1] == shorter)


def _replaced_phrases(change: Rewording) -> Iterator[Replaced]:
    """A proper name of several words, or the name after a label, as in `Venue: Harbour Hall`."""
    for swap in () if change.old.is_code or change.old.kind == "heading" else change.swaps:
        old, new = (_phrase_at(each, part) for each, part in zip((change.old, change.new), swap, strict=True))
        if old and new and old.text not in change.new.text and not is_name(old.text):
            yield Replaced(change, old, new)


def _phrase_at(statement: Statement, changed: range) -> Spot | None:
    if not changed:
        return None
    start = statement.tokens[changed.start].start
    found = next((each for each in _PHRASE.finditer(statement.text) if each.start() <= start < each.end()), None)
    # The first word of a sentence has a capital, name or not.
    is_named = found and not (
        found.start() == start and _OPENS_A_SENTENCE.search(statement.text, 0, start) and found[0][0].isupper()
    )
    return Spot(statement, found.span()) if found and is_named else None


def _spelling(tokens: list[Token]) -> str:
    return "".join(token.text.lstrip(".$").replace(":", "") for token in tokens)


def _may_name(statement: Statement, text: str) -> bool:
    if is_number(text) or len(text) < 2 or is_function_word(text.lower()):
        return False
    is_proper = text[0].isupper() and statement.kind != "heading" and not statement.is_code
    is_lower_case_title = statement.kind == "heading" and statement.text == text and text.islower()
    return is_name(text) or is_proper or is_lower_case_title or statement.is_set_as_code(text)


def _successor(token: Token, went: list[Token], came: list[Token]) -> Token | None:
    """The one in its place, or else the one that is spelt most like it."""
    if len(went) == len(came) <= 2:
        return came[went.index(token)]
    likest = max(came[:_MOST_CANDIDATES], key=lambda each: spelt_alike(token.text, each.text))
    return likest if spelt_alike(token.text, likest.text) >= Diff.NAMES_ALIKE else None


def defines(statement: Statement, name: str) -> bool:
    """Whether it is the heading, term, row or item that describes the name."""
    if (
        statement.kind not in ("heading", "term", "row", "item")
        or not statement.opening.startswith(name)
        or not standing_alone(name).match(statement.opening)
    ):
        return False
    if statement.kind != "heading" and "(" in "".join(statement.headings[-1:]) and name[0].isalpha():
        return False  # a function's parameter means something there alone
    if statement.kind == "item":
        is_labelled = not re.match(r" [a-z]+ ", statement.text[len(name) :])
        is_a_term = name == statement.key != statement.text and name[0].isupper()
        is_linked = any(name in address.label for address in statement.addresses)
        return is_labelled and (is_a_term or statement.is_set_as_code(name)) and not is_linked
    return (
        is_name(name) or statement.is_set_as_code(name) or (name in (statement.text, statement.key) and name.islower())
    )


def standing_alone(name: str, *, as_prefix: bool = False) -> re.Pattern[str]:
    """Not as part of a longer name. With `as_prefix`, a path may go on."""
    before, after = r"(?<![A-Za-z0-9_])(?<![A-Za-z0-9]-)", r"[A-Za-z0-9_]|[-.][A-Za-z0-9]"
    if "/" in name:
        # A path from the root, of several steps, may follow a host.
        before = "" if name.startswith("/") and name.count("/") > 1 else rf"{before}(?<![\w.]/)(?<!\w\.)"
        after = after if as_prefix else rf"{after}|[/#?]\w"
    return re.compile(rf"{before}{re.escape(name)}(?!{after})")


def stands_in(text: str, name: str, but: str = "") -> bool:
    """Not counting where it is only a part of the name `but`."""
    if name not in text:
        return False
    return standing_alone(name).search(text.replace(but, " ") if name in but else text) is not None


def spots_in(statement: Statement, name: str, pattern: re.Pattern[str]) -> Iterator[Spot]:
    """The first in its text or, failing that, in each link's target."""
    if name in statement.text and (found := pattern.search(statement.text)):
        yield Spot(statement, found.span())
    elif statement.addresses:
        yield from (
            Spot(statement, each) for each in statement.addresses if name in each.href and pattern.search(each.href)
        )
