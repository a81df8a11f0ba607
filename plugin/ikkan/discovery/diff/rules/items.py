"""An item that was added to, renamed in or dropped from one of two lists that agreed."""

from collections import Counter
from collections.abc import Iterator

from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import File
from ikkan.discovery.diff.leads import Cause, Lead, clues
from ikkan.discovery.diff.letters import Phrase
from ikkan.discovery.diff.lists import Item, ItemList, ListChange, lists_in
from ikkan.discovery.diff.quiet import speaks_of_the_past
from ikkan.discovery.diff.surroundings import are_two_of_a_kind, content_words, subject_of
from ikkan.discovery.weights import Diff
from ikkan.text.tokens import is_name, length, tokens

_MOST_PROBES = 12
_SAME_START = 7
"""In letters."""


def leads(edit: Edit) -> Iterator[Lead]:
    changes = [change for change in edit.changed_lists if change.old.kind != "code" or edit.wants_guesses]
    changes = [change for change in changes if len(change.old.keys) >= Diff.FEWEST_ITEMS]
    # An option's heading and its entry in the contents are one change.
    repeated = Counter(
        key for _, key in {(each.new.statement.file, item.key) for each in changes for item in (*each.came, *each.went)}
    )
    for change in changes:
        others = list(_agreeing(edit, change))
        kinds = Counter(other.kind for other in others)
        for other in others:
            of_the_lists = _about(edit, change, other) | clues(many_lists=kinds[other.kind] > Diff.FEW_LISTS)
            for item, lead in _follow(edit, change, other):
                lead.clues |= of_the_lists | clues(changed_again=repeated[item.key] > 1)
                yield lead


def _agreeing(edit: Edit, change: ListChange) -> Iterator[ItemList]:
    """What the edit wrote is as its author wants it."""
    old, new = change
    probes = [Phrase.of(item.name) for item in old.items[:: max(1, len(old.items) // _MOST_PROBES)]]
    for file in edit.audience(new.statement):
        for other in (
            lists_in(file, max(Diff.FEWEST_ITEMS, Diff.LIST_COVERS * len(old.keys))) if _has_most(file, probes) else ()
        ):
            shared, own = len(old.keys & other.keys), len(other.keys - old.keys - new.keys)
            needed = max(Diff.FEWEST_ITEMS, Diff.LIST_WITHIN * (shared + own), Diff.LIST_COVERS * len(old.keys))
            is_alike = shared >= needed and _are_comparable(new, other)
            if is_alike and not all(item.spot.statement in edit.written for item in other.items):
                yield other


def _are_comparable(one: ItemList, other: ItemList) -> bool:
    """An example need not show every option, and two data files are often meant to differ."""
    return one is not other and (one.kind == "code") == (other.kind == "code") and not one.kind == other.kind == "line"


def _has_most(file: File, probes: list[Phrase]) -> bool:
    missing = (probe for probe in probes if not file.letters.has_words(probe))
    return all(count <= len(probes) * (1 - Diff.LIST_COVERS) for count, _ in enumerate(missing, 1))


def _about(edit: Edit, change: ListChange, other: ItemList) -> frozenset[str]:
    old, new = change
    shared = len(old.keys & other.keys)
    is_contents = _is_contents(edit, other, new) or _is_contents(edit, new, other)
    links = [
        edit.after.target(new.statement.file, each.href)
        for item in change.came
        for each in item.spot.statement.addresses[:1]
    ]
    leads_elsewhere = (
        other.kind == "heading" and links and not any(link.startswith(other.statement.file.name) for link in links)
    )
    return clues(
        lists_agreed=True,
        same_items=old.keys <= other.keys <= old.keys | new.keys,
        long_list=shared >= Diff.LONG_LIST,
        short_list=shared <= Diff.FEWEST_ITEMS and not all(_is_telling(item) for item in old.items),
        partial_list=shared < Diff.LISTS_AGREE * len(old.keys),
        contents=is_contents,
        leads_elsewhere=is_contents and leads_elsewhere,
        same_targets=_link_alike(edit, new, other),
        lines_of_code=old.kind == "code",
        two_of_a_kind=new.kind == other.kind and are_two_of_a_kind(new.statement, other.statement),
        past_tense=speaks_of_the_past(other.statement),
        reworked=len(change.came) + len(change.went) > shared / 2,
    )


def _is_telling(item: Item) -> bool:
    """Few lists share such an item by chance."""
    return is_name(item.name) or length([token.text for token in tokens(item.name)]) > 1


def _follow(edit: Edit, change: ListChange, other: ItemList) -> Iterator[tuple[Item, Lead]]:
    reworded = {pair.old: pair.new for pair in edit.changes.reworded} if change.new.kind != "sentence" else {}
    came = {item.spot.statement: item for item in change.came}
    places = {item.key: item for item in other.items if item.spot.statement not in edit.written}
    renamed = set()
    for item in change.went:
        former = item.spot.statement
        successor = came.get(reworded[former]) if former in reworded else None
        renamed.add(successor)
        if (place := places.get(item.key)) and successor is None:
            is_kept = edit.written_letters.has_words(Phrase.of(item.name)) or any(
                item.key in each.keys
                for each in lists_in(change.new.statement.file)
                if each.kind == "heading" == change.new.kind
            )
            cause = Cause("removed", item.name, "", item.spot, former)
            yield item, Lead(cause, place.spot, clues(still_written=is_kept))
        elif place and successor and successor.key not in other.keys:
            cause = Cause("name", item.name, successor.name, successor.spot, former)
            yield item, Lead(cause, place.spot, _of_the_item(successor, change.new, other))
    for item in change.came:
        if (
            item not in renamed
            and not item.name.strip("[]().").isdecimal()  # the next number of a numbered table
            and (item.spot.statement in edit.written or change.new.kind == "line")
            and not _lists(other, item, change.new)
        ):
            cause = Cause("added", "", item.name, item.spot, change.old.statement)
            yield item, Lead(cause, _beside(item, change.new, other).spot, _of_the_item(item, change.new, other))


def _of_the_item(item: Item, own: ItemList, other: ItemList) -> frozenset[str]:
    file = other.statement.file
    return clues(
        names_its_subject=content_words(item.name) & (subject_of(own.statement) - subject_of(other.statement))
        and not is_name(item.name),
        mentioned_there=file is not own.statement.file and file.letters.has_words(Phrase.of(item.name)),
    )


def _lists(items: ItemList, item: Item, own: ItemList) -> bool:
    """Under that name, under one that holds it, or under one that starts alike where the other items don't."""
    words = Phrase.of(item.name).words
    if any(item.key in each.key and words <= Phrase.of(each.name).words for each in items.items):
        return True
    unmatched = (key for key in items.keys - own.keys if item.name.replace(" ", "").isalpha())
    return any(key[:_SAME_START] == item.key[:_SAME_START] for key in unmatched)


def _beside(item: Item, own: ItemList, other: ItemList) -> Item:
    """The item that the new one belongs after, or else before."""
    index, by_key = own.items.index(item), {each.key: each for each in other.items}
    nearest = (*reversed(own.items[:index]), *own.items[index:], *other.items)
    return next(by_key[each.key] for each in nearest if each.key in by_key)


def _targets(edit: Edit, items: ItemList) -> list[str]:
    statements = [item.spot.statement for item in items.items]
    return [edit.after.target(each.file, each.addresses[0].href) for each in statements if each.addresses]


def _is_contents(edit: Edit, items: ItemList, headings: ItemList) -> bool:
    targets = _targets(edit, items) if headings.kind == "heading" != items.kind else []
    return sum(target.startswith(f"{headings.statement.file.name}#") for target in targets) > len(items.items) / 2


def _link_alike(edit: Edit, one: ItemList, other: ItemList) -> bool:
    """Two indexes of the same pages."""
    pages = {target for target in set(_targets(edit, one)) & set(_targets(edit, other)) if target in edit.after.files}
    return len(pages) > len(other.items) / 2
