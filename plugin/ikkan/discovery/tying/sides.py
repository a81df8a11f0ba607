"""The ways to select one value, or one list. The plainest come first."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from ikkan.discovery.diff.files import PlainFile
from ikkan.discovery.diff.leads import Spot
from ikkan.discovery.diff.letters import Phrase
from ikkan.discovery.diff.lists import ItemList, lists_in
from ikkan.discovery.diff.statements import Address, Statement
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.writing import containing, literal
from ikkan.discovery.tying.bench import Bench, is_within
from ikkan.text.values import same_value, whole_value

WORD = r"(?:[A-Za-z\d_]+|[^\W\d_]{1,3})"
"""Japanese has no spaces, so a few characters stand for a word."""
_SHAPES = (r"\d+(?:\.\d+)*", r"v?\d+(?:\.\d+)*", r"--[\w-]+", r"[\w-]+", r"[\w.-]*\w", r"\S*\w", r"\S+")
_WORDS_AROUND = ((2, 0), (3, 0), (2, 2), (5, 2), (0, 2), (0, 4))
_LONGEST_VALUE = 30
_NAMES = (r"^(.+?)(?::|\s[-–—(]|\(|$)", r"^[\w./-]+", r"^\W*([\w.-]+)")
"""What an item of a list starts with."""


class Said(NamedTuple):
    """A value in its text, which is a statement's or a link's target."""

    spot: Spot
    before: str
    value: str
    after: str

    @classmethod
    def at(cls, spot: Spot, wanted: str) -> "Said":
        """`wanted`, if that overlaps the spot; otherwise the spot's own text."""
        text = spot.text if isinstance(spot.part, Address) else spot.statement.text
        start, end = spot.start, spot.start + len(spot.text)
        found = text.find(wanted, max(0, start - len(wanted) + 1)) if wanted else -1
        if 0 <= found < end:
            start, end = found, found + len(wanted)
        return cls(spot, text[:start], text[start:end], text[end:])

    def past(self, length: int) -> "Said":
        """With the value's first characters counted among what stands before it."""
        return self._replace(before=self.before + self.value[:length], value=self.value[length:])


def scopes(bench: Bench, statement: Statement, *, above: int = 0) -> list[Steps]:
    """Its whole file, and then its section. For a heading, the section `above` its own."""
    source, headings = bench.source(statement.file.name), statement.headings
    return [source, *(source | {"section": title} for title in headings[: len(headings) - above][-1:])]


def shape(*texts: str) -> str | None:
    return next((each for each in _SHAPES if all(re.fullmatch(each, text, re.ASCII) for text in texts)), None)


def value_sides(bench: Bench, said: Said, other: str, *, may_have_both: bool) -> Iterator[Steps]:
    """Those that select this value there, and no different one. `other` is what it was, or should be."""
    allowed = (said.value, other) if may_have_both else (said.value,)
    for steps in _value_steps(said, other):
        for scope in scopes(bench, said.spot.statement):
            items = bench.items(scope | steps)
            is_alone = all(any(same_value(item.value, each) for each in allowed) for item in items)
            if is_alone and any(is_within(item.location, said.spot.statement) for item in items):
                yield scope | steps
                break


def _value_steps(said: Said, other: str) -> Iterator[Steps]:
    statement, part = said.spot
    if isinstance(part, Address):
        tag, name = ("img", "src") if part.element.tag == "img" else ("a", "href")
        prefixes = (part.href[: step.end()] for step in re.finditer("[/:]", part.href))
        start = max((each for each in prefixes if (said.before + other).startswith(each)), default="")
        start = start or part.href[: part.href.find(":") + 1]
        yield from ({"select": f'{tag}[{name}^="{start}"]', "take": f"@{name}"} | each for each in _cuts(said, other))
        yield from ({"select": tag, "take": f"@{name}"} | each for each in _in_context(said, other))
        if part.label:
            yield from ({"select": containing("a", part.label), "take": "@href"} | each for each in _cuts(said, other))
        return
    if isinstance(statement.file, PlainFile) and (path := statement.file.path_at(statement, len(said.before))):
        dotted = ".".join(f'"{key}"' if "." in key else key for key in path)
        yield from ({"path": dotted} | each for each in _cuts(said, other))
    if column := column_of(statement, said.value):
        row = {"column": column_of(statement, statement.key) or 1, "match": f"^{literal(statement.key)}"}
        yield from ({"column": column, "where": row} | each for each in _cuts(said, other))
    lines = {"take": "lines"} if statement.is_code else {}
    yield from (lines | each for each in _in_context(said, other))
    yield from (each for each in _cuts(said, other) if "values" in each)


def _kind(text: str) -> str | None:
    """Of a value that has several spellings, which no short pattern covers."""
    value = whole_value(text)
    return value.kind if value and value.kind not in ("number", "version") else None


def _cuts(said: Said, other: str) -> Iterator[Steps]:
    yield {}
    if kind := _kind(said.value):
        yield {"values": [kind]}
    elif pattern := shape(said.value, other):
        yield {"match": pattern}


def _in_context(said: Said, other: str) -> Iterator[Steps]:
    kind, pattern = _kind(said.value), shape(said.value, other)
    flags = "" if (said.before + said.after).isascii() else "(?a)"
    for left, right in _WORDS_AROUND:
        before, after = last_words(said.before, left), first_words(said.after, right)
        if not re.search(r"\w", before + after):
            continue
        if kind:
            near = f".{{1,{_LONGEST_VALUE}}}{'?' * bool(before and after)}"
            yield {"match": f"{literal(before)}({near}){literal(after)}", "values": [kind]}
        elif pattern:
            yield {"match": f"{flags}{literal(before)}({pattern}){literal(after)}"}
        elif (before or not said.before) and (after or not said.after):
            take = {} if before and after else {"take": "lines"}
            yield take | {"match": f"{literal(before) or '^'}(.+?){literal(after) or '$'}"}


def first_words(text: str, count: int) -> str:
    found = re.match(rf"(?:\W*(?>{WORD})){{0,{count}}}", text)
    return found[0] if found else ""


def last_words(text: str, count: int) -> str:
    return first_words(text[::-1], count)[::-1]


def column_of(row: Statement, text: str) -> str | None:
    """The header above the cell that has this text."""
    if not row.cells or not row.block or not text:
        return None
    header = next(each for each in row.file.statements if each.block and each.block.group is row.block.group)
    found = [title for title, cell in zip(header.cells, row.cells, strict=False) if title and text in cell]
    exact = [title for title, cell in zip(header.cells, row.cells, strict=False) if title and text == cell]
    return next(iter(exact + found), None)


def keyed_side(bench: Bench, said: Said) -> Steps | None:
    """All the values of its kind in its file, each under what it is about."""
    statement = said.spot.statement
    source = bench.source(statement.file.name)
    if isinstance(statement.file, PlainFile):
        return (
            source | {"path": "**", "key": {"take": "name"}}
            if statement.file.path_at(statement, len(said.before))
            else None
        )
    if (column := column_of(statement, said.value)) and (key := column_of(statement, statement.key)):
        return source | {"column": column, "key": {"column": key}}
    if statement.block and statement.block.section.level > 1 and said.before.rstrip().endswith(":"):
        return source | {"field": statement.key, "key": {"heading": f"h{statement.block.section.level}"}}
    return None


def lists_with(statement: Statement) -> list[ItemList]:
    return [each for each in lists_in(statement.file) if any(item.spot.statement is statement for item in each.items)]


def list_sides(bench: Bench, items: ItemList) -> list[Steps]:
    """Those whose items are nearest to the list's."""
    scored = []
    for steps in _list_steps(items):
        for scope in scopes(bench, items.statement, above=items.kind == "heading"):
            keys = {Phrase.of(item.value).letters for item in bench.items(scope | steps)}
            if len(keys & items.keys) > len(keys ^ items.keys):
                scored.append((len(keys ^ items.keys), scope | steps))
    return [side for _, side in sorted(scored, key=lambda each: each[0])]


def _list_steps(items: ItemList) -> Iterator[Steps]:
    statement, first, last = items.statement, items.items[0], items.items[-1]
    if items.kind == "sentence":
        before = last_words(statement.text[: first.spot.start], 3)
        after = first_words(statement.text[last.spot.start + len(last.name) :], 1) or "."
        pattern = rf"{literal(before) or '^'}(.+?)(?:{literal(after)}|$)"
        yield {"take": "paragraphs", "replace": {f".*?{pattern}.*|.+": r"\1"}, "split": ",? (?:and|or) |, ?|、"}
        return
    if items.kind == "row":
        wholes: list[Steps] = [{"column": column_of(statement, first.name) or 1}]
    elif statement.is_code or not statement.block:
        wholes = [{"take": "code"}, *({"select": "pre", "nth": nth, "take": "code"} for nth in (1, 2, 3))]
    elif items.kind == "item":
        wholes = [{"select": each} for each in ("li", "li a", "li code:first-child", "li strong:first-child")]
    else:
        wholes = [{"select": statement.block.element.tag}]
    yield from wholes
    yield from (whole | {"match": pattern} for pattern in _NAMES for whole in wholes)


def folder_side(bench: Bench, page: str, index: str) -> Steps:
    """The pages beside one, but for the folder's own and the index of them."""
    ((step, name),) = bench.source(page).items()
    folder, file = posixpath.split(name)
    stem, ending = posixpath.splitext(file)
    glob = posixpath.join(posixpath.dirname(folder), "*", file) if stem == "index" else f"{folder}/*{ending}"
    own = (posixpath.join(folder, f"{each}{ending}") for each in ("index", "README", "_index") if each != stem)
    names = dict.fromkeys((*own, *bench.source(index).values()))
    left_out = [each for each in names if posixpath.dirname(each) == folder and bench.items({step: each})]
    return {step: glob.lstrip("/")} | ({"exclude": left_out} if left_out else {}) | {"take": "address"}
