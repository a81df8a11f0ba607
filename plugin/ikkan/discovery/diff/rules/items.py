"""An item that was added to, renamed in or dropped from one of two lists that agreed."""

from collections.abc import Iterator

from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import File
from ikkan.discovery.diff.leads import Cause, Lead, clues
from ikkan.discovery.diff.letters import Phrase
from ikkan.discovery.diff.lists import Item, ItemList, ListChange, lists_in
from ikkan.discovery.diff.quiet import speaks_of_the_past
from ikkan.discovery.diff.surroundings import subject_of
from ikkan.discovery.weights import Diff

_MOST_PROBES = 12


def leads(edit: Edit) -> Iterator[Lead]:
    for change in edit.changed_lists:
        if len(change.old.keys) >= Diff.FEWEST_ITEMS:
            others = list(_agreeing(edit, change))
            for other in others:
                yield from _follow(edit, change, other, len(others))


def _agreeing(edit: Edit, change: ListChange) -> Iterator[ItemList]:
    old = change.old
    probes = [Phrase.of(item.name) for item in old.items[:: max(1, len(old.items) // _MOST_PROBES)]]
    own = {item.spot.statement for item in change.new.items}
    added_files = {new for former, new in edit.pairs if former is None}
    for file in edit.audience(change.new.statement):
        if file not in added_files and _has_most(file, probes):
            for other in lists_in(file):
                shared = len(old.keys & other.keys)
                if (
                    shared >= Diff.FEWEST_ITEMS
                    and shared >= Diff.LIST_WITHIN * len(other.keys - change.new.keys | old.keys & other.keys)
                    and shared >= Diff.LIST_COVERS * len(old.keys)
                    and other.statement not in own
                    and (other.kind == "code") == (old.kind == "code")
                    and not _is_new(edit, other)
                ):
                    yield other


def _is_new(edit: Edit, items: ItemList) -> bool:
    """What the edit wrote is as its author wants it."""
    return all(item.spot.statement in edit.written for item in items.items)


def _has_most(file: File, probes: list[Phrase]) -> bool:
    spare = len(probes) * (1 - Diff.LIST_COVERS)
    for probe in probes:
        if (spare := spare - (not file.letters.has(probe))) < 0:
            return False
    return True


def _follow(edit: Edit, change: ListChange, other: ItemList, lists: int) -> Iterator[Lead]:
    old, new = change
    shared = len(old.keys & other.keys)
    mine, theirs = subject_of(new.statement), subject_of(other.statement)
    is_index = _links_to(edit, other, new.statement.file) or _links_to(edit, new, other.statement.file)
    of_the_lists = clues(
        lists_agreed=True,
        same_items=old.keys <= other.keys <= old.keys | new.keys,
        long_list=shared >= Diff.LONG_LIST,
        short_list=shared <= Diff.FEWEST_ITEMS,
        many_lists=lists > Diff.FEW_LISTS,
        list_of_links=is_index,
        lines_of_code=old.kind == "code",
        two_of_a_kind=not is_index and _are_two_of_a_kind(new, other),
        past_tense=speaks_of_the_past(other.statement),
        reworked=len(change.came) + len(change.went) > shared / 2,
    )
    successors = {pair.old: pair.new for pair in edit.changes.reworded}
    came = {item.spot.statement: item for item in change.came if new.kind != "sentence"}
    for item in change.went:
        successor = came.pop(successors.get(item.spot.statement), None)  # type: ignore[arg-type]
        place = next((each for each in other.items if each.key == item.key), None)
        if place and (place.spot.statement not in edit.written or other.kind == "sentence"):
            if successor is None:
                cause = Cause("removed", item.name, "", item.spot, item.spot.statement)
                moved = edit.written_letters.has_words(Phrase.of(item.name))
                yield Lead(cause, place.spot, of_the_lists | clues(still_written=moved))
            elif successor.key not in other.keys:
                yield Lead(
                    Cause("name", item.name, successor.name, successor.spot, item.spot.statement),
                    place.spot,
                    of_the_lists,
                )
    for item in change.came:
        if (
            (new.kind == "sentence" or item.spot.statement in came)
            and item.spot.statement in edit.written
            and not _lists(other, item)
        ):
            cause = Cause("added", "", item.name, item.spot, old.statement)
            words = set(item.spot.statement.words)
            found = clues(
                names_its_subject=set(Phrase.of(item.name).words)
                and words & (mine - theirs)
                and not is_index
                and item.name.lower() in mine - theirs,
                mentioned_there=other.statement.file is not new.statement.file
                and other.statement.file.letters.has_words(Phrase.of(item.name)),
            )
            yield Lead(cause, _beside(item, new, other).spot, of_the_lists | found)


def _lists(items: ItemList, item: Item) -> bool:
    """Under that name, or under one that holds it."""
    return item.key in items.keys or any(
        Phrase.of(item.name).words and Phrase.of(item.name).words <= Phrase.of(each.name).words for each in items.items
    )


def _beside(item: Item, own: ItemList, other: ItemList) -> Item:
    """The item that the new one belongs after, or else before."""
    index, by_key = own.items.index(item), {each.key: each for each in other.items}
    return next(
        by_key[each.key]
        for each in (*reversed(own.items[:index]), *own.items[index:], *other.items)
        if each.key in by_key
    )


def _links_to(edit: Edit, items: ItemList, file: File) -> bool:
    """Whether it is a table of contents for that page."""
    statements = [item.spot.statement for item in items.items]
    targets = [edit.after.target(each.file, each.addresses[0].href) for each in statements if each.addresses]
    return sum(target.startswith(f"{file.name}#") for target in targets) > len(statements) / 2


def _are_two_of_a_kind(one: ItemList, other: ItemList) -> bool:
    """Sections under one heading, or pages of one folder, that have the same parts."""
    first, second = one.statement, other.statement
    if one.kind != other.kind:
        return False
    if first.file is second.file:
        return first.headings != second.headings
    return first.file.name.rpartition("/")[0] == second.file.name.rpartition("/")[0]
