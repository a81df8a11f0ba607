"""A number, version, date or setting that was changed, and is still stated elsewhere of the same thing."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ikkan.discovery.diff.changes import Rewording
from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import File, PlainFile
from ikkan.discovery.diff.leads import Cause, Lead, Spot, clues
from ikkan.discovery.diff.letters import Phrase
from ikkan.discovery.diff.quiet import dates_something, speaks_of_the_past
from ikkan.discovery.diff.statements import Statement, words_of
from ikkan.discovery.diff.surroundings import Surroundings, content_words
from ikkan.discovery.weights import Diff
from ikkan.text.tokens import is_name
from ikkan.text.values import Value, values_in

_DIGITS = re.compile(r"\d+")
_CAMEL = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
_DEFAULT = re.compile(r"(?i)default|既定|デフォルト|初期値")
_SELF_EVIDENT = ("phone", "ip", "date")
"""Two of these are seldom equal by chance."""
_ALIKE = {"version": "number"}


class Stated(NamedTuple):
    """A value where it stands. A word under a key, such as `false`, is a value of the kind `word`."""

    statement: Statement
    start: int
    end: int
    value: Value | None

    @property
    def spot(self) -> Spot:
        return Spot(self.statement, (self.start, self.end))

    def agrees(self, other: "Stated") -> bool:
        if self.value and other.value:
            return self.value.agrees(other.value)
        return self.spot.text.lower() == other.spot.text.lower()


def leads(edit: Edit) -> Iterator[Lead]:
    followed = set()
    for change in (*edit.changes.reworded, *edit.code_changes.reworded):
        for old, new in _changed(change):
            if (same := (old.statement.text, old.start, new.spot.text, old.statement.headings)) not in followed:
                followed.add(same)
                yield from _follow(edit, change, old, new)


def _changed(change: Rewording) -> Iterator[tuple[Stated, Stated]]:
    old, new = change.old, change.new
    if not change.swaps:
        return
    went, came = [], []
    if _DIGITS.search(old.text) or _DIGITS.search(new.text) or len(change.swaps) == 1:
        before, after = _values(old), _values(new)
        went, came = _surplus(before, after), _surplus(after, before)
    for stated in went:
        kinds = [each for each in came if _kind(each) == _kind(stated)]
        own = [each for each in went if _kind(each) == _kind(stated)]
        if len(kinds) == len(own):
            yield stated, kinds[own.index(stated)]
    if not went and len(change.swaps) == 1 and old.key and old.key == new.key:
        swap = change.swaps[0]
        if len(swap.old) == len(swap.new) == 1 and _is_setting(old, swap.old.start):
            yield Stated(old, *old.tokens[swap.old.start][1:], None), Stated(new, *new.tokens[swap.new.start][1:], None)


def _is_setting(statement: Statement, index: int) -> bool:
    """A data file's value, a cell of its own, or a default; not any word of a description."""
    token = statement.tokens[index]
    is_cell = any(cell.strip("\"'") == token.text for cell in statement.cells)
    return (
        statement.kind == "line"
        or is_cell
        or bool(_DEFAULT.search(statement.text, max(0, token.start - 30), token.start))
    )


def _values(statement: Statement) -> list[Stated]:
    return [Stated(statement, value.start, value.end, value) for value in values_in(statement.text)]


def _surplus(these: list[Stated], those: list[Stated]) -> list[Stated]:
    spare, surplus = list(those), []
    for stated in these:
        if match := next((each for each in spare if each.agrees(stated)), None):
            spare.remove(match)
        else:
            surplus.append(stated)
    return surplus


def _kind(stated: Stated) -> str:
    return _ALIKE.get(stated.value.kind, stated.value.kind) if stated.value else "word"


class _About:
    """What a value is the value of."""

    def __init__(self, stated: Stated) -> None:
        self._stated = stated
        self._statement = stated.statement

    @cached_property
    def key(self) -> list[str]:
        """The words of the name that it is set under. Its own key may be the last of a path."""
        statement = self._statement
        if isinstance(statement.file, PlainFile):
            if path := statement.file.path_at(statement, self._stated.start):
                return _parts(" ".join(path[-2:]))
            names = re.findall(
                r"""["'](--?[\w-]+|[\w.-]{3,})["']|([A-Za-z_]\w+)(?: ?: ?[\w\[\]]+)? ?:?=""",
                statement.text[: self._stated.start],
            )
            return _parts(
                next((quoted or bare for quoted, bare in names if not _DEFAULT.fullmatch(bare)), statement.key)
            )
        if statement.key and len(statement.key) <= self._stated.start and not _DEFAULT.fullmatch(statement.key):
            is_label = statement.is_code or statement.kind == "row" or len(statement.key.split()) <= 3
            if is_label:
                return _parts(statement.key)
        heading = "".join(statement.headings[-1:]).split(" ")[0]
        return _parts(heading) if is_name(heading) or _DEFAULT.search(statement.text) else []

    @cached_property
    def beside(self) -> set[str]:
        """The words next to it."""
        text, reach = self._statement.text, Diff.WORDS_BESIDE_A_VALUE
        before, after = (_telling(part) for part in (text[: self._stated.start][-80:], text[self._stated.end :][:80]))
        return {*before[-reach:], *after[: reach - 1]}

    @cached_property
    def nearby(self) -> set[str]:
        """The words of its statement and of its heading."""
        return {*_parts(f"{self._statement.text} {' '.join(self._statement.headings[-1:])}"), *self.key}


def _parts(name: str) -> list[str]:
    return [word.removesuffix("s") for word in words_of(_CAMEL.sub(" ", name)) if word not in ("default", "defaults")]


def _telling(text: str) -> list[str]:
    telling = content_words(_CAMEL.sub(" ", text))
    return [
        word.removesuffix("s")
        for word in words_of(_CAMEL.sub(" ", text))
        if word in telling and not word.isdecimal() and len(word) > 1
    ]


def _follow(edit: Edit, change: Rewording, old: Stated, new: Stated) -> Iterator[Lead]:
    about, kind = _About(old), old.value.kind if old.value else "word"
    if dates_something(old.statement, old.start, old.end):
        return
    from_code = old.statement.file.name not in edit.before.files
    if from_code and not about.key:
        return
    is_rare = kind in _SELF_EVIDENT or (kind == "version" and old.spot.text.count(".") > 1)
    cause = Cause("value", old.spot.text, new.spot.text, new.spot, change.old)
    around = Surroundings(change, cause.old, cause.new)
    places = [stated for stated in _restated(edit, change, old, about, is_rare) if not _also_states(stated, new)]
    for stated in places:
        place, theirs = stated.statement, _About(stated)
        if dates_something(place, stated.start, stated.end) or (place.kind == old.statement.kind == "line"):
            continue
        same_key = _names(about, theirs) or _names(theirs, about)
        shared = about.beside & theirs.beside
        is_data = "line" in (place.kind, old.statement.kind)
        found = clues(
            changed_value=True,
            same_key=same_key,
            other_key=about.key and theirs.key and not same_key,
            word_beside=shared and not same_key,
            words_beside=len(shared) > 1 and not same_key,
            rare_value=is_rare and len(places) <= Diff.FEW_COPIES,
            telling_value=kind not in ("number", "word") or len(old.spot.text) > 3,
            example_setting=(place.kind == "code" or old.statement.kind == "code") and kind != "version",
            stated_by_data=is_data and same_key,
            next_entry=_is_next_entry(change.new, place),
            past_tense=speaks_of_the_past(place),
        )
        if same_key or shared or is_rare:
            yield Lead(cause, stated.spot, found | around.clues(place))
    if kind == "phone":
        yield from _dialled(edit, change, cause, old)


def _restated(edit: Edit, change: Rewording, old: Stated, about: _About, is_rare: bool) -> Iterator[Stated]:
    """A value has many spellings, so the files are told by its subject, unless its digits are rare enough."""
    digits = max(_DIGITS.findall(old.spot.text), key=len, default="")
    plain = old.spot.text if old.value is None or old.value.kind in ("version", "ip") else ""
    phrases = (
        [plain.lstrip("v")]
        if plain
        else [digits[-4:].lstrip("0")]
        if is_rare
        else [" ".join(about.key[-2:]), *about.beside]
    )
    subject = {*about.key[-1:], *about.beside}
    for file in edit.files_with(change.new, *phrases):
        if not is_rare and not _may_state(file, subject, old):
            continue
        for place in edit.untouched(file):
            lowered = place.text.lower()
            if old.value is None:
                if old.spot.text.lower() in lowered:
                    words = (Stated(place, token.start, token.end, None) for token in place.tokens)
                    yield from [word for word in words if word.agrees(old)][:1]
            elif (plain.lstrip("v") in place.text) if plain else is_rare or _mentions(place, lowered, subject):
                yield from [stated for stated in _values(place) if stated.agrees(old)][:1]


def _mentions(place: Statement, lowered: str, subject: set[str]) -> bool:
    heading = "".join(place.headings[-1:]).lower()
    return any(word in lowered or word in heading for word in subject)


def _may_state(file: File, subject: set[str], old: Stated) -> bool:
    """Most values may be written with other digits, or with none. A word, or a number of middling size, may not."""
    text = old.spot.text
    if old.value is None or (old.value.kind == "number" and text.isdecimal() and 20 < int(text) < 1000):
        return file.letters.has_words(Phrase.of(text)) and any(file.letters.has(Phrase.of(word)) for word in subject)
    return any(file.letters.has(Phrase.of(word)) for word in subject)


def _also_states(stated: Stated, new: Stated) -> bool:
    """Then it lists the choices, or tells of the change."""
    if new.value is None:
        return (
            stated.statement.kind != "row"
            and new.spot.text in stated.statement.texts
            and not _DEFAULT.search(stated.statement.text[: stated.start][-30:])
        )
    return any(each.agrees(new) for each in _values(stated.statement))


def _names(one: _About, other: _About) -> bool:
    """Whether the other place speaks of the one's key."""
    return bool(one.key) and set(one.key) <= other.nearby


def _is_next_entry(one: Statement, other: Statement) -> bool:
    """Two rows of one table, or two items of one list, are about two things."""
    return bool(one.block and other.block and one.block.group is not None and one.block.group is other.block.group)


def _dialled(edit: Edit, change: Rewording, cause: Cause, old: Stated) -> Iterator[Lead]:
    """A link's target is a place of its own, also under the label that was edited."""
    for file in edit.files_with(
        change.new, "tel" + re.sub(r"\D", "", old.spot.text), re.sub(r"\D", "", old.spot.text)[-8:]
    ):
        for statement in file.statements:
            for address in statement.addresses:
                if address.href.startswith("tel:") and any(
                    old.value and each.agrees(old.value) for each in values_in(address.href)
                ):
                    yield Lead(cause, Spot(statement, address), clues(certain=True))
