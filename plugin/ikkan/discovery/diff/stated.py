"""A value where it stands, and what it is the value of."""

from functools import cached_property

from ikkan.discovery.diff.definitions import defined_in
from ikkan.discovery.diff.files import PlainFile
from ikkan.discovery.diff.leads import Spot
from ikkan.discovery.diff.statements import Statement
from ikkan.discovery.weights import Diff
from ikkan.text.lazy import lazy_pattern
from ikkan.text.numerals import NUMBERS
from ikkan.text.terms import is_telling, stem, stems
from ikkan.text.tokens import is_name, tokens
from ikkan.text.values import Value, values_in

_DEFAULT = lazy_pattern(r"(?i)(?:\bdefaults?(?: value)?(?: is| to| of)?|(?:既定|デフォルト|初期)値?(?:は|では)?)\W*$")
_OF_ANY_VALUE = frozenset(
    map(stem, ("default", "value", "version", "requires", "バージョン", "既定値", "デフォルト", "値"))
)
_OWNER = lazy_pattern(r"([A-Za-z][\w.-]*?)(?:[-:@/]|[=<>~^]=?)$")
_SET_IN_CODE = lazy_pattern(r"""["'](--?[\w-]+|[\w.-]{3,})["']|([A-Za-z_]\w+)(?: ?: ?[\w\[\]&]+)? ?:?=""")
_NUMBER = lazy_pattern(r"\d+(?:\.\d+)?")
_SCALES = {
    "duration": (0.001, 1, 60, 3600, 86_400),
    "size": (1, 10**3, 10**6, 10**9, 2**10, 2**20, 2**30),
    "date": (1,),
    "time": (1,),
}
_A_CALL = 5
"""In lines."""
_WITHIN_A_NAME = lazy_pattern(r"\w[._]$")
SELDOM_EQUAL = ("phone", "ip", "date")
_LOCAL_DIGITS = 9
_KANJI = "〇一二三四五六七八九十"
_SENTENCE_END = lazy_pattern(r"[.!?;] |[。！？]")
_FLOOR_BEFORE = lazy_pattern(r"(?i)(?:>=?|≥|\b(?:at least|more than|over|minimum|requires?|from)\b[^.]{0,30}) ?$")
_FLOOR_AFTER = lazy_pattern(r"(?i)\+| \(?(?:or|and) (?:later|newer|above|higher|greater|up)\b| ?以[上降]")


class Stated:
    """A setting such as `false` is a word, and has no `value`."""

    def __init__(self, statement: Statement, start: int, end: int, value: Value | None = None) -> None:
        self.statement = statement
        self.start = start
        self.end = end
        self.value = value
        self.text = statement.text[start:end]
        self.kind: str = value.kind if value else "word"

    @property
    def spot(self) -> Spot:
        return Spot(self.statement, (self.start, self.end))

    @property
    def marks(self) -> set[str]:
        """Two values that agree share one. None for a word, a date or a telephone number, which agree more loosely."""
        if self.value is None or self.kind in ("date", "phone"):
            return set()
        return {self.value.meaning, *_NUMBER.findall(self.text)[:1], self.text}

    def agrees(self, other: "Stated") -> bool:
        if not (self.value and other.value):
            return self.text.lower() == other.text.lower()
        if self.kind == other.kind == "phone":
            return is_one_number(self.value, other.value)
        if {self.kind, other.kind} in ({"number", "duration"}, {"number", "size"}):
            # Code and data leave the unit to the name, and a table to its header.
            bare, amount = (self, other) if self.kind == "number" else (other, self)
            return bare.statement.kind in ("line", "row") and _NUMBER.findall(amount.text) == [bare.text]
        if (self.value.spelt and "." in other.text) or (other.value.spelt and "." in self.text):
            return False
        is_one_kind = self.kind == other.kind or "." in self.text
        return is_one_kind and self.value.agrees(other.value)

    @property
    def is_telling(self) -> bool:
        """More than a word or a small number."""
        return self.kind != "word" and (self.kind != "number" or (len(self.text) > 2 and self.text[0].isdecimal()))

    @property
    def stands_out(self) -> bool:
        """Whether it is worth a look wherever it stands."""
        return self.kind in SELDOM_EQUAL or (self.kind == "version" and self.text.count(".") > 1)

    @property
    def is_default(self) -> bool:
        """Its label may be the term above it."""
        above = self.statement.file.statements[self.statement.index - 1]
        return _DEFAULT.search(self._before[-30:] or (above.text if above.kind == "term" else "")) is not None

    @property
    def is_floor(self) -> bool:
        """The least that will do, which is not the one to use."""
        return bool(_FLOOR_BEFORE.search(self._before) or _FLOOR_AFTER.match(self._after))

    @cached_property
    def spellings(self) -> set[str]:
        """Text of which a place with this value has one, however it writes the rest. In lower case."""
        if self.value is None or self.kind in ("version", "ip"):
            return {self.text.lower().removeprefix("v") if self.value else self.text.lower()}
        if self.kind == "phone":
            digits = "".join(filter(str.isdecimal, self.value.meaning))
            return {digits[-size:] for size in range(3, len(digits) + 1)} | {f"0{digits[size:]}" for size in (1, 2, 3)}
        numbers = [float(each) for each in _NUMBER.findall(self.value.meaning)] or [0]
        amount = numbers[-1 if self.kind == "date" else 0]
        scales = _SCALES.get(self.kind, (1, 1000, 10_000))
        amounts = (
            {each for scale in scales for each in (amount / scale, amount // scale) if each}
            | {amount}
            | ({amount % 12 or 12} if self.kind == "time" else set())
        )
        written = {f"{each:{form}}".removesuffix(".0") for each in amounts if each * 100 % 1 == 0 for form in ("", ",")}
        written |= {f"{each}.0" for each in written}
        padded = {each.zfill(2) for each in written} if self.kind in ("date", "time") else set()
        words = {word for word, number in NUMBERS.items() if number in written}
        kanji = {_KANJI[int(each)] for each in written if each.isdecimal() and int(each) < len(_KANJI)}
        return written | padded | words | kanji | set(_NUMBER.findall(self.text)[:1])

    @cached_property
    def owner(self) -> str:
        """The name that it is joined to, as in `traefik:v3.4` or `torch>=2.6`."""
        found = _OWNER.search(self._before[-60:]) if self.kind in ("version", "number") else None
        return found[1] if found and _subject(found[1]) else ""

    @cached_property
    def key_name(self) -> str:
        """The name that it is set under."""
        statement = self.statement
        if self.owner:
            return self.owner
        if isinstance(statement.file, PlainFile):
            return self._name_in(statement.file)
        is_label = statement.is_code or statement.kind in ("row", "field") or len(statement.key.split()) <= 3
        if is_label and self.text not in statement.key and _subject(statement.key):
            return statement.key
        if self.is_default and (names := [each.text for each in tokens(self._before) if is_name(each.text)]):
            return names[-1]
        above = statement.file.statements[statement.index - 1]
        if statement.index and above.kind == "term" and _subject(above.key):
            return above.key
        heading = "".join(statement.headings[-1:]).partition(" ")[0]
        return heading if self.is_default or (is_name(heading) and statement.kind != "code") else ""

    @cached_property
    def key(self) -> frozenset[str]:
        return _subject(self.key_name)

    @cached_property
    def beside(self) -> frozenset[str]:
        """The terms next to it."""
        if self.path and self.statement.kind == "line" and not self.owner:
            return self.key | _subject(self._entry if self.kind != "version" else "")
        before, after = ([each for each in stems(text) if _is_subject(each)] for text in (self._before, self._after))
        return frozenset((*before[-Diff.WORDS_BESIDE :], *after[: Diff.WORDS_BESIDE], *_subject(self.owner)))

    @cached_property
    def sentence(self) -> frozenset[str]:
        return _subject(f"{self._before} {self._after}") | self.key

    @cached_property
    def frame(self) -> tuple[object, ...]:
        """Equal for one sentence or row with any value filled in."""
        return (self.key,) if self.statement.kind == "row" else (stems(self._before)[-4:], stems(self._after)[:3])

    @cached_property
    def path(self) -> tuple[str, ...]:
        """The keys that lead to it in a data file, or the steps of the dotted name that a page sets it under."""
        file = self.statement.file
        if isinstance(file, PlainFile):
            return file.path_at(self.statement, self.start)
        return tuple(self.key_name.split(".")) if "." in self.key_name and not self.owner else ()

    def is_rivalled_by(self, other: "Stated") -> bool:
        """Whether the other is the like of it elsewhere in the tree: `worker.memory` to `api.memory`."""
        own = _subject(" ".join(self.path))
        if other.path:
            theirs = _subject(" ".join(other.path))
            return bool(own - theirs and theirs - own)
        file = self.statement.file
        if not isinstance(file, PlainFile) or not self.path:
            return len(self.path) > 2 and not _subject(self.path[0]) <= other.sentence and not other.key
        rivals = (_subject(" ".join(path)) for _, path in file.paths_by_line if path[-1] == self.path[-1])
        return any((rival - own) & other.sentence and not (own - rival) & other.sentence for rival in rivals)

    @cached_property
    def _entry(self) -> str:
        """In a list of entries, the name that its own has just above it."""
        above = self.statement.file.statements[: self.statement.index][: -1 - _A_CALL : -1]
        return next((line.text[len(line.key) + 1 :] for line in above if line.key in ("name", "title", "id")), "")

    def speaks_of(self, key: frozenset[str]) -> bool:
        """In its sentence or by its heading. A line of code has its key's path on the lines above.

        A sentence may name several things with versions, so a version is of the one next to it.
        """
        statement = self.statement
        if self.kind == "version" and statement.kind != "row":
            return bool(key) and key <= (self.key if self.owner else self.key | self.beside)
        above = statement.file.statements[: statement.index][-Diff.NEIGHBOURHOOD :] if statement.kind == "code" else []
        context = _subject(" ".join((*statement.headings[-1:], *(line.key for line in above))))
        return bool(key) and key <= self.sentence | context and (len(key) > 1 or key <= self.sentence)

    @cached_property
    def _before(self) -> str:
        return _SENTENCE_END.split(self.statement.text[max(0, self.start - 200) : self.start])[-1]

    @cached_property
    def _after(self) -> str:
        return _SENTENCE_END.split(self.statement.text[self.end : self.end + 200])[0]

    def _name_in(self, file: PlainFile) -> str:
        """In data, its key with the one above; in code, the first name or string that says what it is."""
        if path := file.path_at(self.statement, self.start):
            name = file.value_at((*path[:-1], "name")) if path[-1] == "version" else ""
            # A version is of the thing that it stands under, whatever group that is in.
            return name.rpartition("/")[2] or (path[-1] if self._is_named_version(path[-1]) else " ".join(path[-2:]))
        line = self.statement.text[: self.start]
        names = [quoted or bare for quoted, bare in _SET_IN_CODE.findall(line)]
        # `timeout=30` is named by itself, and `default=30` by the option before it.
        own = names[-1:] if line.rstrip("\"' ").endswith("=") else []
        word = line.split()[:1] if "." in self.text and len(self.statement.tokens) == 2 else []
        if name := next(filter(_subject, (*own, *names, self.statement.key, *word)), ""):
            return name
        # A default may stand on a line of its own: above a field, or among a call's arguments.
        index, is_attribute = self.statement.index, self.statement.text.startswith(("#[", "@"))
        lines = file.statements[index + 1 : index + 2] if is_attribute else file.statements[:index][: -1 - _A_CALL : -1]
        defined = (spot.text for line in lines for spot in defined_in(line) if is_attribute or not line.key)
        return next(filter(_subject, defined), "") if "default" in self.statement.text.lower() else ""

    def _is_named_version(self, key: str) -> bool:
        return (self.kind == "version" or self.is_floor) and bool(_subject(key))


def is_one_number(one: Value, other: Value) -> bool:
    """Two telephone numbers, of which one may have its country's code."""
    return one.kind == other.kind == "phone" and one.meaning[-_LOCAL_DIGITS:] == other.meaning[-_LOCAL_DIGITS:]


def stated_in(statement: Statement) -> list[Stated]:
    """Not the digits within a name, such as the 10 of `python3.10`. No value runs on into the next cell."""
    text, position, found = statement.text, 0, []
    for part in statement.cells or [text]:
        position = max(position, text.find(part, position))
        for value in values_in(part):
            start = position + value.start
            if not (value.kind == "number" and _WITHIN_A_NAME.search(text, max(0, start - 2), start)):
                found.append(Stated(statement, start, position + value.end, value))
        position += len(part)
    return found


def _subject(text: str) -> frozenset[str]:
    return frozenset(filter(_is_subject, stems(text)))


def _is_subject(term: str) -> bool:
    return is_telling(term) and not term[0].isdecimal() and term not in _OF_ANY_VALUE
