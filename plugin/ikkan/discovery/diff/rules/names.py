"""A name or an address that was replaced or withdrawn, and still stands elsewhere."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator

from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.leads import Cause, Lead, Spot, clues
from ikkan.discovery.diff.lists import item_of
from ikkan.discovery.diff.quiet import is_alias, is_placeholder, speaks_of_the_past
from ikkan.discovery.diff.replacements import Replaced, defines, replaced_in, spots_in, standing_alone, stands_in
from ikkan.discovery.diff.statements import Address, Statement
from ikkan.discovery.diff.surroundings import Surroundings, are_two_of_a_kind, is_next_entry
from ikkan.discovery.weights import Diff
from ikkan.text.tokens import is_name

_NEGATED = re.compile(r"(?i)(?:non|not|no|un|dis|en)[-_]?")
_OF_ITS_PLACE = ("names_its_subject", "fits_its_section")
_MOST_COMPARED = 20


def leads(edit: Edit) -> Iterator[Lead]:
    by_name: dict[str, list[Replaced]] = defaultdict(list)
    for change in edit.changes.reworded:
        for replaced in replaced_in(change):
            by_name[replaced.old.text].append(replaced)
    moves = Counter(part for some in by_name.values() if (part := some[0].renamed_part))
    for replacements in by_name.values():
        successors = Counter(each.new.text for each in replacements)
        replacements.sort(key=lambda each: -successors[each.new.text])
        yield from _follow(edit, replacements, moves)
    for statement in edit.changes.removed:
        if (
            not statement.is_code
            and edit.successors.get(statement.file)
            and (item := item_of(statement)).name not in by_name
        ):
            yield from _follow_withdrawal(edit, item.spot)


def _follow(edit: Edit, replacements: list[Replaced], moves: Counter[tuple[str, str]]) -> Iterator[Lead]:
    first = replacements[0]
    whole, part = (first.old.text, first.new.text), first.renamed_part
    old, new = part or whole
    pattern = standing_alone(old, as_prefix=part is not None)
    spots = [spot for spot in _spots(edit, first.change.new, old, pattern) if _may_be_behind(spot, first, new)]
    if not spots:
        return
    causes = {each: Cause("name", *each, first.new, first.change.old) for each in (whole, (old, new))}
    kept = [each for each in edit.written if any(spots_in(each, old, pattern)) and not _has(each, new, old)]
    of_the_change = _about(edit, replacements, spots) | clues(
        still_written=2 * len(kept) >= len(replacements),
        kept_as_an_alias=any(is_alias(each) for each in edit.written if old in each.text and _has(each, old, new)),
    )
    around = Surroundings(first.change, *whole)
    is_parameter = any(each.is_parameter for each in replacements)
    is_one_use = of_the_change.isdisjoint(("upgrade", "address", "versioned", "changed_again", "definition_renamed"))
    for spot in spots:
        place = spot.statement
        is_below = part is not None and part != whole and not _has(place, whole[0])
        of_the_place = clues(
            same_words_around=any(_has_same_context(spot, each.old) for each in replacements[:_MOST_COMPARED]),
            parameter=is_parameter and place.file is not first.change.new.file and place.text != first.change.old.text,
            two_of_a_kind=is_one_use
            and place.file is not first.change.new.file
            and are_two_of_a_kind(first.change.old, place),
            same_command=_is_in_one_command(spot, first.old),
            past_tense=speaks_of_the_past(place),
            within_an_address=isinstance(spot.part, Address)
            and not (spot.part.is_name or first.is_address or first.is_versioned),
            other_address=is_below and part and moves[part] < Diff.MOVED_ADDRESSES,
            next_entry=is_next_entry(first.change.new, place) and "definition_renamed" not in of_the_change,
            defined_there_too=defines(first.change.old, old)
            and defines(place, old)
            and place.kind == first.change.old.kind
            and place.file is first.change.new.file,
        )
        # A name that is mistyped is so wherever it stands.
        nearby = around.clues(place) - {"parallel_neighbours", *(_OF_ITS_PLACE if first.is_respelt else ())}
        yield Lead(causes[(old, new) if is_below else whole], spot, of_the_change | of_the_place | nearby)


def _spots(edit: Edit, origin: Statement, name: str, pattern: re.Pattern[str]) -> Iterator[Spot]:
    for file in edit.files_with(origin, name, whole_words=True):
        if name in file.source.text or not (name.isalnum() and file.source.text.isascii()):
            for place in edit.untouched(file):
                yield from spots_in(place, name, pattern)


def _may_be_behind(spot: Spot, replaced: Replaced, new: str) -> bool:
    """A statement with both names explains the change. An ordinary word is a name only where it is set as one."""
    if _has(spot.statement, new, replaced.old.text) or (spot.statement.kind == "field" and not is_name(spot.text)):
        return False
    if isinstance(spot.part, Address):
        return replaced.is_address or (is_name(replaced.old.text) and (":" in spot.text or spot.part.is_name))
    is_code = replaced.change.old.is_set_as_code(spot.text)
    place = spot.statement
    if "-" in spot.text and place.is_set_as_code(spot.text):
        return True
    is_alone = spot.text == place.key or (place.block and spot.text in place.file.mentions.get(place.block, ()))
    return is_name(spot.text) or not is_code or bool(is_alone) or _has_same_context(spot, replaced.old)


def _about(edit: Edit, replacements: list[Replaced], spots: list[Spot]) -> frozenset[str]:
    first = replacements[0]
    old, new = first.old.text, first.new.text
    is_upgrade, is_address = first.is_upgrade, first.is_address
    renames_definition = any(defines(each.change.old, old) for each in replacements)
    labels = {part.label for part in (first.old.part, first.new.part) if isinstance(part, Address)}
    is_new = not any(stands_in(file.source.text, new, old) for file in edit.before.files.values())
    successors = {each.new.text for each in replacements}
    return clues(
        replaced_name=True,
        address=is_address,
        relabelled=len(labels) > 1 and not is_upgrade and first.likeness < Diff.RESPELT,
        upgrade=is_upgrade,
        plain_word=not is_name(old) and not is_address and " " not in old and old.isascii(),
        under_a_label=not old.isascii()
        or (" " in old and (old[0].isdecimal() or first.change.old.key == first.change.new.key != "")),
        new_to_the_site=is_new,
        alike=not is_upgrade and first.likeness >= Diff.NAMES_ALIKE,
        unlike=is_address and first.is_another_thing,
        refined=new.endswith(f"/{old.lstrip('$')}") or (is_address and new.startswith(old)),
        fits_its_section=first.follows_its_text,
        made_local="://" in old and "://" not in new,
        other_case=old.lower() == new.lower(),
        moved=is_address and not is_new and first.has_moved,
        respelt=first.is_respelt and is_name(old) and not is_new,
        versioned=first.is_versioned and not (is_upgrade or is_address) and len(replacements) > 1,
        requalified=first.is_requalified and not is_address,
        defined_in_many=len(
            {spot.statement.file for spot in spots if defines(spot.statement, old)} - {first.change.new.file}
        )
        > 1,
        opposite=_NEGATED.sub("", old) == _NEGATED.sub("", new),
        changed_again=len(replacements) > 1 and len(successors) == 1,
        replaced_variously=len(successors) > 1,
        mostly_remains=len(spots) > max(Diff.FEW_COPIES, Diff.MOSTLY_REMAINS * len(replacements)),
        definition_renamed=renames_definition,
        still_defined=not renames_definition and any(defines(spot.statement, old) for spot in spots),
        placeholder=is_placeholder(old) != is_placeholder(new) or is_placeholder(" ".join(first.differing_words[0])),
        one_example=not (is_upgrade or (is_address and is_new) or any(_is_interface(each) for each in replacements)),
        changed_often=len(replacements) > 2
        and len(successors) == 1
        and (is_new or first.is_versioned)
        and (is_name(old) or is_address),
        widespread=len(spots) > Diff.WIDESPREAD * len(replacements) and not (first.is_versioned or is_address),
    )


def _is_interface(replaced: Replaced) -> bool:
    """In prose, or a key, flag or variable that an example sets. An example's other names are often its own."""
    statement, name = replaced.change.old, replaced.old.text
    return (
        statement.kind != "code"
        or replaced.is_versioned
        or name in statement.key
        or name.startswith("-")
        or name.isupper()
    )


def _follow_withdrawal(edit: Edit, named: Spot) -> Iterator[Lead]:
    """The description of a name was removed, and there is no other."""
    statement, name = named.statement, named.text
    if " " in name or not (is_name(name) and defines(statement, name) and statement.is_set_as_code(name)):
        return
    if any(name in each.text for each in edit.written):
        return
    spots = list(_spots(edit, statement, name, standing_alone(name)))
    cause = Cause("removed", name, "", named, statement)
    is_defined = any(defines(spot.statement, name) for spot in spots)
    for spot in spots:
        found = clues(
            definition_removed=True,
            still_defined=is_defined,
            past_tense=speaks_of_the_past(spot.statement),
            placeholder=is_placeholder(name),
        )
        yield Lead(cause, spot, found)


def _has(statement: Statement, name: str, but: str = "") -> bool:
    return any(stands_in(text, name, but) for text in statement.content)


def _has_same_context(spot: Spot, replaced: Spot) -> bool:
    """The same label, or the same two tokens on one side."""
    if isinstance(spot.part, Address) or isinstance(replaced.part, Address):
        labels = [part.label.lower() for part in (spot.part, replaced.part) if isinstance(part, Address)]
        return len(labels) == 2 and labels[0] == labels[1]
    mine, theirs = _around(spot), _around(replaced)
    return mine == theirs or any(a == b and len(a) == 2 for a, b in zip(mine, theirs, strict=True))


def _is_in_one_command(spot: Spot, replaced: Spot) -> bool:
    """Prose quotes the code that an example has, or the other way round."""
    prose, code = sorted((spot.statement, replaced.statement), key=lambda statement: statement.is_code)
    quoted = prose.file.mentions.get(prose.block, ()) if prose.block and code.is_code != prose.is_code else ()
    return any(spot.text in each != spot.text and each in code.text for each in quoted)


def _around(spot: Spot) -> tuple[list[str], list[str]]:
    index = bisect_right(spot.statement.tokens, spot.start, key=lambda token: token.end)
    return spot.statement.texts[max(0, index - 2) : index], spot.statement.texts[index + 1 : index + 3]
