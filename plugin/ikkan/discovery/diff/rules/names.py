"""A name or an address that was replaced, and still stands elsewhere."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from ikkan.discovery.diff.changes import Rewording
from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.leads import Cause, Lead, Spot, clues
from ikkan.discovery.diff.quiet import is_placeholder, speaks_of_the_past
from ikkan.discovery.diff.statements import Address, Statement
from ikkan.discovery.diff.surroundings import Surroundings
from ikkan.discovery.weights import Diff
from ikkan.text.lexicon import FUNCTION_WORDS
from ikkan.text.tokens import Token, is_name, is_number

_VERSION = re.compile(r"v?\d+(?:\.[\dx]+)*(?:-?(?:alpha|beta|rc|a|b)\.?\d*)?")
_SEGMENT = re.compile(r"(?<=[^/])(?=[/#?])")


class Replaced(NamedTuple):
    change: Rewording
    old: Spot
    new: Spot


def leads(edit: Edit) -> Iterator[Lead]:
    by_name: dict[str, list[Replaced]] = defaultdict(list)
    for change in edit.changes.reworded:
        for replaced in (*_replaced_names(change), *_replaced_addresses(change)):
            by_name[replaced.old.text].append(replaced)
    for old, replacements in by_name.items():
        yield from _follow(edit, old, replacements)


def _replaced_names(change: Rewording) -> Iterator[Replaced]:
    for swap in change.swaps:
        went = [
            token for token in change.old.tokens[swap.old.start : swap.old.stop] if token.text not in change.new.texts
        ]
        came = [
            token for token in change.new.tokens[swap.new.start : swap.new.stop] if token.text not in change.old.texts
        ]
        for token in went if came else ():
            if _may_name(change.old, token) and (successor := _successor(token, went, came)):
                yield Replaced(change, Spot(change.old, token[1:]), Spot(change.new, successor[1:]))


def _may_name(statement: Statement, token: Token) -> bool:
    text = token.text
    if is_number(text) or len(text) < 2 or text.lower() in FUNCTION_WORDS:
        return False
    is_proper = text[0].isupper() and statement.kind != "heading" and not statement.is_code
    return is_name(text) or is_proper or statement.is_set_as_code(text) or _is_lower_case_title(statement, text)


def _is_lower_case_title(statement: Statement, text: str) -> bool:
    return statement.kind == "heading" and statement.text == text and text.islower()


def _successor(token: Token, went: list[Token], came: list[Token]) -> Token | None:
    """The one in its place, or else the one that is spelt most like it."""
    if len(went) == len(came) <= 2:
        return came[went.index(token)]
    likest = max(came[: Diff.LONG_COPY], key=lambda each: _alike(token.text, each.text))
    return likest if _alike(token.text, likest.text) >= Diff.NAMES_ALIKE else None


def _alike(old: str, new: str) -> float:
    return SequenceMatcher(None, old.lower(), new.lower()).ratio()


def _replaced_addresses(change: Rewording) -> Iterator[Replaced]:
    """Where a relative link leads depends on its page, so those have a rule of their own."""
    for old, new in change.retargeted:
        if old.href.startswith("/") or re.match(r"(?!tel:)\w+:", old.href):
            yield Replaced(change, Spot(change.old, old), Spot(change.new, new))


def _follow(edit: Edit, old: str, replacements: list[Replaced]) -> Iterator[Lead]:
    first = max(replacements, key=lambda each: sum(each.new.text == other.new.text for other in replacements[:20]))
    new = first.new.text
    sought, successor = _renamed_part(old, new)
    pattern = standing_alone(sought, as_prefix=sought != old or _renames_a_segment(old, new))
    files = edit.files_with(first.change.new, sought, whole_words=True)
    spots = [spot for file in files for place in edit.untouched(file) for spot in spots_in(place, pattern)]
    spots = [spot for spot in spots if not _has(spot.statement, new) and (is_name(old) or _is_set_alike(spot, first))]
    if not spots:
        return
    cause = Cause("name", sought, successor, first.new, first.change.old)
    of_the_change = _about(edit, pattern, replacements, first, spots)
    around = Surroundings(first.change, old, new)
    for spot in spots:
        of_the_place = clues(
            same_words_around=any(_has_same_context(spot, each.old) for each in replacements[:20]),
            past_tense=speaks_of_the_past(spot.statement),
            under_a_prefix=sought != old and old not in spot.text and old not in spot.statement.text,
        )
        nearby = around.clues(spot.statement) - {"parallel_neighbours"}
        yield Lead(cause, spot, of_the_change | of_the_place | nearby)


def _about(
    edit: Edit, pattern: re.Pattern[str], replacements: list[Replaced], first: Replaced, spots: list[Spot]
) -> frozenset[str]:
    old, new, change = first.old.text, first.new.text, first.change
    is_address = isinstance(first.old.part, Address) or "://" in old
    renames_definition = any(defines(each.change.old, old) for each in replacements)
    is_upgrade = _VERSION.sub("", old) == _VERSION.sub("", new)
    is_new = not any(_stands_in(file.source.text, new) for file in edit.before.files.values())
    labels = {part.label for part in (first.old.part, first.new.part) if isinstance(part, Address)}
    return clues(
        replaced_name=True,
        address=is_address,
        relabelled=len(labels) > 1 and not is_upgrade and _alike(old, new) < Diff.RESPELT,
        upgrade=is_upgrade and any(map(str.isdecimal, old)) and bool(re.search(r"\d\.\d|v\d", old)),
        plain_word=not is_name(old) and not is_address,
        new_to_the_site=is_new,
        alike=not is_address and not is_upgrade and _alike(old, new) >= Diff.NAMES_ALIKE,
        replaced_again=len(replacements) > 1 and len({each.new.text for each in replacements}) == 1,
        replaced_variously=len({each.new.text for each in replacements}) > 1,
        still_written=any(any(spots_in(statement, pattern)) for statement in edit.written),
        left_on_its_page=any(spot.statement.file is change.new.file for spot in spots),
        mostly_remains=len(spots) > Diff.MOSTLY_REMAINS * len(replacements),
        definition_renamed=renames_definition,
        still_defined=not renames_definition and any(defines(spot.statement, old) for spot in spots),
        placeholder=is_placeholder(old) or is_placeholder(new),
        example_value=change.old.is_code and bool(change.old.key) and old not in change.old.key and not is_upgrade,
    )


def _stands_in(text: str, name: str) -> bool:
    return name in text and standing_alone(name).search(text) is not None


def defines(statement: Statement, name: str) -> bool:
    """Whether it is the heading, term, row or item that describes the name."""
    if statement.is_code or statement.kind == "paragraph" or statement.texts[:1] != [name]:
        return False
    return statement.kind != "item" or (statement.is_set_as_code(name) and not statement.addresses)


def standing_alone(name: str, *, as_prefix: bool = False) -> re.Pattern[str]:
    """Not as part of a longer name. With `as_prefix`, a path may go on."""
    longer = r"[A-Za-z0-9_]|[-.][A-Za-z0-9]" if name[-1].isalnum() else r"[A-Za-z0-9_]"
    longer += "" if as_prefix else r"|[/#?]\w" if "/" in name else ""
    before = r"(?<![A-Za-z0-9_])(?<![A-Za-z0-9]-)" + (r"(?<![\w.]/)(?<!\w\.)" if "/" in name else "")
    return re.compile(rf"{before}{re.escape(name)}(?!{longer})")


def spots_in(statement: Statement, pattern: re.Pattern[str]) -> Iterator[Spot]:
    """The first in its text or, failing that, in each link's target that leads off the site."""
    if found := pattern.search(statement.text):
        yield Spot(statement, found.span())
    else:
        yield from (Spot(statement, address) for address in statement.addresses if pattern.search(address.href))


def _has(statement: Statement, name: str) -> bool:
    """A statement with both names explains the change, or lists two things."""
    return any(_stands_in(text, name) for text in statement.content)


def _is_set_alike(spot: Spot, replaced: Replaced) -> bool:
    """An ordinary word is a name only where it is set as one."""
    if isinstance(spot.part, Address):
        return isinstance(replaced.old.part, Address)
    return not replaced.change.old.is_set_as_code(spot.text) or spot.statement.is_set_as_code(spot.text)


def _renamed_part(old: str, new: str) -> tuple[str, str]:
    """Of two addresses that differ in one segment, the parts up to it: whatever lies below has moved too."""
    if "://" not in old or not _renames_a_segment(old, new):
        return old, new
    before, after = _SEGMENT.split(old), _SEGMENT.split(new)
    last = next(index for index, part in enumerate(before) if part != after[index]) + 1
    return "".join(before[:last]), "".join(after[:last])


def _renames_a_segment(old: str, new: str) -> bool:
    before, after = _SEGMENT.split(old), _SEGMENT.split(new)
    differing = [mine for mine, theirs in zip(before, after, strict=False) if mine != theirs]
    return len(before) == len(after) > 1 and len(differing) == 1 and not differing[0].endswith(":")


def _has_same_context(spot: Spot, replaced: Spot) -> bool:
    if isinstance(spot.part, Address) or isinstance(replaced.part, Address):
        labels = [part.label.lower() for part in (spot.part, replaced.part) if isinstance(part, Address)]
        return len(labels) == 2 and labels[0] == labels[1]
    mine, theirs = _around(spot), _around(replaced)
    return mine == theirs or any(a == b and len(a) == 2 for a, b in zip(mine, theirs, strict=True))


def _around(spot: Spot) -> tuple[list[str], list[str]]:
    tokens = spot.statement.tokens
    before = [token.text for token in tokens if token.end <= spot.start]
    return before[-2:], [token.text for token in tokens[len(before) + 1 :][:2]]
