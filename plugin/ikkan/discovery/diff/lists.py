"""A page's lists, in the wide sense: items, rows, terms, the headings under one heading, the names in a sentence."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ikkan.discovery.diff.definitions import defined_in
from ikkan.discovery.diff.files import File, PlainFile
from ikkan.discovery.diff.leads import Spot
from ikkan.discovery.diff.letters import Phrase
from ikkan.discovery.diff.statements import Statement
from ikkan.discovery.weights import Diff
from ikkan.text.lazy import lazy_pattern
from ikkan.text.tokens import is_number

_SEPARATOR = lazy_pattern(r",? (?:and|or) |, ?|、")
_FLAGS = lazy_pattern(r"--?\w[\w-]*(?: ?[,|/] ?--?\w[\w-]*)+")
_OPTION = lazy_pattern(r"--[a-z][\w-]+|[A-Z][A-Z\d]*_\w+")
_FEWEST_IN_A_SENTENCE = 4
_LONGEST_NAME = 3


class Item(NamedTuple):
    key: bytes
    """The letters of its name."""
    name: str
    spot: Spot


class ItemList:
    def __init__(self, kind: str, items: list[Item]) -> None:
        self.kind = kind
        self.items = items
        self.statement = items[0].spot.statement
        self.under = self.statement.headings[: -1 if kind == "heading" else None]

    @cached_property
    def keys(self) -> frozenset[bytes]:
        return frozenset(item.key for item in self.items)


class ListChange(NamedTuple):
    old: ItemList
    new: ItemList

    @property
    def came(self) -> list[Item]:
        return [item for item in self.new.items if item.key not in self.old.keys]

    @property
    def went(self) -> list[Item]:
        return [item for item in self.old.items if item.key not in self.new.keys]


class _Group:
    """Statements that may make a list. Few groups are ever compared, so their items are named only then."""

    def __init__(self, statements: list[Statement], *, is_sentence: bool = False) -> None:
        self.statements = statements
        self.is_sentence = is_sentence
        self.most_items = _commas(statements[0]) + 2 if is_sentence else len(statements)

    @cached_property
    def content(self) -> tuple[object, ...]:
        return (self.statements[0].headings[:-1], *(statement.text for statement in self.statements))

    @cached_property
    def lists(self) -> list[ItemList]:
        if self.is_sentence:
            return list(_enumerations(self.statements[0]))
        columns = [[item for item in map(item_of, self.statements) if item.key]]
        # A table's rows may be known by their first cells too.
        firsts = [_item(row, row.cells[0]) for row in self.statements if row.cells and row.cells[0] != row.opening]
        if len({item.key for item in firsts if not is_number(item.name)}) == len(self.statements):
            columns.append(firsts)
        return [ItemList(self.statements[0].kind, items) for items in columns if items]


def changed_lists(old: File, new: File) -> Iterator[ListChange]:
    """Each list whose items changed, with the one that it was."""
    before, after = _differing(old, new), _differing(new, old)
    kept = {(each.keys, each.under) for each in before} & {(each.keys, each.under) for each in after}
    formers = [each for each in before if (each.keys, each.under) not in kept]
    for each in after:
        if (each.keys, each.under) not in kept:
            alike = (former for former in formers if former.kind == each.kind)
            former = max(alike, key=lambda former: _likeness(former, each), default=None)
            if former and former.keys != each.keys and _likeness(former, each) >= Diff.SAME_LIST:
                yield ListChange(former, each)


def _differing(file: File, other: File) -> list[ItemList]:
    if isinstance(file, PlainFile):
        return file.remembered(_keys)
    same = {group.content for group in other.remembered(_groups)}
    return [each for group in file.remembered(_groups) if group.content not in same for each in group.lists]


def _likeness(old: ItemList, new: ItemList) -> float:
    """A list keeps its heading, or else most of its items."""
    return len(old.keys & new.keys) / len(old.keys | new.keys) - Diff.MOVED_LIST * (old.under != new.under)


def lists_in(file: File, fewest: float = 0) -> list[ItemList]:
    """Those with fewer items than `fewest` may be left out."""
    if isinstance(file, PlainFile):
        return file.remembered(_keys)
    groups = file.remembered(_groups)
    return [each for group in groups if group.most_items >= fewest for each in group.lists]


def _groups(file: File) -> list[_Group]:
    members: dict[object, list[Statement]] = defaultdict(list)
    sentences = []
    for statement in file.statements:
        if (group := _group(statement)) is not None:
            members[group].append(statement)
        if not statement.is_code and _commas(statement) >= 2:
            sentences.append(_Group([statement], is_sentence=True))
    return [*map(_Group, members.values()), *sentences]


def _commas(statement: Statement) -> int:
    return statement.text.count(",") + statement.text.count("、")


def item_of(statement: Statement) -> Item:
    return _item(statement, _name(statement))


def _item(statement: Statement, name: str) -> Item:
    start = max(0, statement.text.find(name))
    return Item(Phrase.of(name).letters, name, Spot(statement, (start, start + len(name))))


def _group(statement: Statement) -> object:
    if (block := statement.block) is None:
        return None
    if statement.kind == "heading":
        return block.section.parent
    if statement.kind == "row" and block.element.find("td") is None:
        return None
    return block if statement.kind == "code" else block.group


def _name(statement: Statement) -> str:
    """The code or link that it opens with, or else its key. Of `-q`, `--quiet` that is the longer."""
    text = statement.opening
    if not statement.is_code and statement.block:
        openers = (
            *statement.file.mentions.get(statement.block, ())[:4],
            *(each.label for each in statement.addresses[:1]),
        )
        if flags := _FLAGS.match(text):
            return str(max(re.findall(r"--?\w[\w-]*", flags[0]), key=len))
        if opener := next((each for each in openers if each and text.startswith(each)), ""):
            return re.split(r"(?<=\S) ?[(\[=<]", opener)[0]
    return statement.key or text


def _keys(file: File) -> list[ItemList]:
    """What a program defines or a data file sets, as a reference would list it: all together, and key by key."""
    if isinstance(file, PlainFile) and file.is_sample:
        return []
    defined = [spot for line in file.statements for spot in defined_in(line) if _OPTION.fullmatch(spot.text)]
    groups: dict[object, list[Item]] = defaultdict(list)
    for spot in defined:
        groups[spot.text[0] == "-"].append(Item(Phrase.of(spot.text).letters, spot.text, spot))
    for line, path in file.paths_by_line if isinstance(file, PlainFile) and file.is_data else ():
        for group, name in (("paths", ".".join(path)), (path[:-1], path[-1])):
            groups[group].append(Item(Phrase.of(name).letters, name, Spot(line)))
    unique = (list({item.key: item for item in reversed(items)}.values())[::-1] for items in groups.values())
    return list({each.keys: each for each in (ItemList("line", items) for items in unique)}.values())


def _enumerations(statement: Statement) -> Iterator[ItemList]:
    """The first name ends a clause and the last may start one, so they are cut to the length of the others."""
    for sentence in re.finditer(r"(?:[^.:;。()]|[.:](?=\S))+", statement.text):
        parts = [part.strip() for part in _SEPARATOR.split(sentence[0])]
        inner = [len(part.split()) for part in parts[1:-1]]
        if len(parts) >= _FEWEST_IN_A_SENTENCE and min(inner) > 0 and max(inner) <= _LONGEST_NAME:
            parts[0], parts[-1] = (
                " ".join(words) for words in (parts[0].split()[-min(inner) :], parts[-1].split()[: max(inner)])
            )
            items, position = [], sentence.start()
            for part in filter(None, parts):
                position = statement.text.find(part, position)
                items.append(Item(Phrase.of(part).letters, part, Spot(statement, (position, position + len(part)))))
            yield ItemList("sentence", items)
