"""The facts that one block states and its counterpart doesn't: values, names, paths and addresses."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple
from urllib.parse import unquote

from ikkan.pairing.translation.outline import Target, Unit
from ikkan.text.languages import without_language
from ikkan.text.scripts import foreign_letters
from ikkan.text.tokens import is_name
from ikkan.text.traced import Span
from ikkan.text.values import Value, values_in

_ADDRESS = re.compile(
    r"https?://[!#-&*-;=?-Z^_a-z~]*[\w/=]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
    # After a word in any script, a slash only means "or". Hiragana is no word's end, but a particle.
    r"|(?<![\w/<.*)\]\-À-\u2fff\u30a1-\ud7a3])(?:~|\.\.?)?/[\w.-]*[a-z][\w.-]*(?:/[\w.-]+)*(?<!\.)"
    r"|(?<![\w-])--[a-z][\w-]+|\b[a-z][a-z\d]*(?:_[a-z\d]+)+\b|\b[a-z][\w-]+(?:\.[a-z][\w-]+)+\b",
    re.ASCII | re.IGNORECASE,
)
_MAY_BE_AN_ADDRESS = re.compile(r"[/@_]|--|\.[a-zA-Z]")
_DIGITS = re.compile(r"[0-9]+")
_FIGURE = re.compile(r"(?<![a-uw-zA-Z\d])\d")
"""A digit that is not within a name, such as i18n."""
_GROUPED = re.compile(r"(?<=\d)[., '](?=\d{3}(?!\d))")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\d?(?!\d))")
_SMALL_RANGE = re.compile(r"(?<!\d)[1-9] ?[~、,-] ?[2-9](?!\d)")
_SIGNS = {**dict.fromkeys("✓✔✅☑○◯", "yes"), **dict.fromkeys("✗✘✕❌×", "no")}
_PLACEHOLDER = re.compile(r"<[^<>]*>|\{[^{}]*\}|\[[^\[\]]*\]")
_UNTRANSLATABLE = re.compile(r"\d+|^--[\w-]+|//[^/]+|@.+|[a-z]+[A-Z][a-z]+")
"""The parts of a name that stay as they are, though an example's words are translated."""
_UNCOUNTED = 2
"""Up to this, one language has a number where another has "a", "both" or "a pair"."""
_SPELT_OUT = 20
"""Up to this, a language whose words ikkan doesn't know may have spelt a number out."""
_ORDINALS = "third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|dozen|triple|quarter|half|decade|century"
_A_PERIOD = re.compile(r"\ban? (?=(?:minute|hour|day|week|month|year)\b)")


class Fact(NamedTuple):
    kind: str
    """`value`, `name` or `link`."""
    text: str
    within: Span | Target | None
    is_absent: bool = True
    """False if the other side has it too, but less often."""
    is_telling: bool = True
    """Whether no translation would drop or add it."""


class Setting(NamedTuple):
    """What lies around one side's block."""

    nearby: str
    """The text to which a translator may have moved a fact."""
    page: str
    spells_known: bool
    """Whether it is in English or Japanese, whose words for numbers are known."""
    shares_script: bool
    """Whether both sides are in one script, so that a translated word can't be told from a name."""


Clash = tuple[Fact | None, Fact | None]
"""What the original says and what the translation says instead. Either may say nothing."""


def clashes(one: Unit, other: Unit, ours: Setting, theirs: Setting) -> list[Clash]:
    if one.text == other.text and [link.href for link in one.links] == [link.href for link in other.links]:
        return []
    if {_SIGNS.get(unit.text.strip("\ufe0f")) for unit in (one, other)} == {"yes", "no"}:
        return [(Fact("value", one.text, None), Fact("value", other.text, None))]
    found: list[Clash] = []
    has_same_links = [destination(link.href) for link in one.links] == [destination(link.href) for link in other.links]
    for unmatched in (_values, _names) if has_same_links else (_values, _names, _links):
        mine, yours = list(unmatched(one, other, ours, theirs)), list(unmatched(other, one, theirs, ours))
        found += _paired(mine, yours, ours, is_cell=one.kind == "cell")
    return found


def _paired(mine: list[Fact], yours: list[Fact], ours: Setting, *, is_cell: bool) -> Iterator[Clash]:
    ranked = (sorted(side, key=lambda fact: (not fact.is_absent, not fact.is_telling)) for side in (mine, yours))
    for one, other in zip_longest(*ranked):
        if one and other and _is_translated(one, other, ours.shares_script and not is_cell):
            continue
        if one and other and (one.is_absent + other.is_absent) >= (1 if one.kind == "value" else 2):
            yield one, other
        elif one and one.is_absent and one.is_telling:
            yield one, other if one.kind == "name" else None
        elif other and other.is_absent and other.is_telling:
            yield from [] if _may_be_added(other, "" if one or is_cell else ours.page) else [(one, other)]


def _may_be_added(fact: Fact, page: str) -> bool:
    """A translator adds a link in the reader's language, or one of the page's names to make a sentence clear."""
    return fact.kind == "link" or (fact.kind == "name" and has(page, fact.text) > 0)


def _is_translated(one: Fact, other: Fact, shares_script: bool) -> bool:
    """A placeholder, an example's own words, or a link to the same thing in the reader's language."""
    mine, yours = unquote(one.text), unquote(other.text)
    if one.kind == "value":
        return not _DIGITS.search(mine + yours)
    if one.kind == "link":
        hosts = [text.partition("//")[2].partition("/")[0] for text in (mine, yours)]
        is_localised = hosts[0] != hosts[1] and len({without_language(f"//{host}") for host in hosts}) == 1
        return is_localised or bool(foreign_letters(mine + yours))
    if foreign_letters(mine) != foreign_letters(yours) or without_language(mine) == without_language(yours):
        return True
    if _PLACEHOLDER.sub("", mine) == _PLACEHOLDER.sub("", yours):
        return True
    return shares_script and _UNTRANSLATABLE.findall(mine) == _UNTRANSLATABLE.findall(yours)


def has(text: str, name: str) -> int:
    """How often, as a whole name or its plural. Case doesn't count, nor do the spaces in an expression."""
    text, name = text.lower(), name.lower()
    if name not in text:
        return int(not name.isalnum() and _squeezed(name) in _squeezed(text))
    count, start = 0, 0
    while (start := text.find(name, start)) >= 0:
        end = start + len(name)
        after = text[end : end + 2].removeprefix("s") if name[-1].isalpha() else text[end : end + 1]
        count += not (_joins(text[max(0, start - 1) : start], name[0]) or _joins(name[-1], after[:1]))
        start = end
    return count


def _squeezed(text: str) -> str:
    return text.replace(" ", "").replace("'", '"')


def _joins(one: str, other: str) -> bool:
    return all(each.isascii() and (each.isalnum() or each == "_") for each in (one, other))


def _names(unit: Unit, other: Unit, ours: Setting, theirs: Setting) -> Iterator[Fact]:
    """Whether or not the other side sets them as code."""
    names = [*unit.mentions, *_written_addresses(_without(unit.text, unit.mentions))]
    for name in (name for name in dict.fromkeys(names) if other.mentions.count(name) < names.count(name)):
        core = name.strip("\"'`.,:;").removesuffix("()").removesuffix("/") or name
        there = max(has(other.text, core), other.mentions.count(name))
        if there >= names.count(name) or (not there and has(theirs.nearby, core)):
            continue
        if "://" not in name or destination(name) not in map(destination, _addresses(other)):
            start = unit.text.find(name)
            within = (start, start + len(name)) if start >= 0 else None
            yield Fact("name", name, within, not there, _is_telling_name(name, unit, ours.shares_script))


def _is_telling_name(name: str, unit: Unit, shares_script: bool) -> bool:
    """A plain word in backticks may be put into the translator's own."""
    if foreign_letters(name) or _PLACEHOLDER.fullmatch(name) or not any(map(str.isalnum, name)):
        return False
    if name in unit.mentions:
        return is_name(name) or not name.replace(" ", "").isalpha() or (unit.kind == "cell" and name == unit.text)
    return "://" in name or "@" in name or (not shares_script and not name.isidentifier())


@lru_cache(4096)
def _written_addresses(text: str) -> list[str]:
    return _ADDRESS.findall(text) if _MAY_BE_AN_ADDRESS.search(text) else []


def _addresses(unit: Unit) -> list[str]:
    return [*_written_addresses(unit.text), *(link.href for link in unit.links)]


def _without(text: str, names: list[str]) -> str:
    """With a letter in the place of each of their characters, so that positions hold."""
    position = 0
    for name in names:
        start = first = text.find(name, position)
        while start > 0 and _joins(text[start - 1], name[0]):
            start = text.find(name, start + 1)
        if (start := first if start < 0 else start) >= 0:
            position = start + len(name)
            text = text[:start] + "ø" * len(name) + text[position:]
    return text


def _values(unit: Unit, other: Unit, ours: Setting, theirs: Setting) -> Iterator[Fact]:
    if not (_FIGURE.search(unit.text) or _FIGURE.search(other.text)):
        return
    prose = _without(unit.text, unit.mentions)
    stated = _values_in(other.text, theirs.spells_known)
    spare, numbers = list(stated), _numbers(other.text)
    unmatched = []
    for value in _values_in(_without(prose, _written_addresses(prose)), ours.spells_known):
        if (same := next((each for each in spare if each.agrees(value)), None)) is None:
            unmatched.append(value)
        else:
            spare.remove(same)
            numbers -= _numbers(other.text[same.start : same.end])
    for value in unmatched:
        text = unit.text[value.start : value.end]
        # Where only one side's unit or month is understood, the same digits must do.
        own = _numbers(text)
        is_contradicted = value.kind != "number" and any(each.kind == value.kind and not each.spelt for each in spare)
        if own and own <= numbers and not (is_contradicted and ours.spells_known and theirs.spells_known):
            numbers -= own
        elif not value.spelt or value.meaning != "1":
            is_absent = not any(each.agrees(value) for each in stated) and not has(theirs.nearby, text)
            yield Fact("value", text, (value.start, value.end), is_absent, _is_telling(value, unit, other, theirs))


@lru_cache(1024)
def _values_in(text: str, is_known: bool) -> list[Value]:
    """Most other languages write 2.000,5 or 2 000,5. Their words are not read as English ones."""
    if is_known:
        return values_in(_A_PERIOD.sub(lambda found: "1 ".rjust(len(found[0])), text))
    return [value for value in values_in(_DECIMAL_COMMA.sub(".", _GROUPED.sub("_", text))) if not value.spelt]


def _numbers(text: str) -> Counter[str]:
    return Counter(digits.lstrip("0") for digits in _DIGITS.findall(_GROUPED.sub("", text)))


def _is_telling(value: Value, unit: Unit, other: Unit, theirs: Setting) -> bool:
    text = unit.text[value.start : value.end]
    if not _DIGITS.search(text):
        return False
    if value.kind not in ("number", "duration") or not (whole := re.fullmatch(r"(\d+)\D*", text)):
        return True
    # 2~3回 is "a couple of times".
    if _SMALL_RANGE.search(unit.text, max(0, value.start - 3), value.end + 3) and not _DIGITS.search(other.text):
        return False
    is_known = theirs.spells_known and not re.search(_ORDINALS, other.text.lower())
    return int(whole[1]) > (_UNCOUNTED if is_known else _SPELT_OUT)


def _links(unit: Unit, other: Unit, ours: Setting, theirs: Setting) -> Iterator[Fact]:
    others = [destination(href) for href in _addresses(other)] if unit.links else []
    for link in unit.links:
        mine = destination(link.href)
        if mine and not any(_same_destination(mine, each) for each in others) and not has(theirs.nearby, mine):
            yield Fact("link", link.href, link)


@lru_cache(4096)
def destination(href: str) -> str:
    """Without what a translation changes: the language, the fragment, and the way up to the site's root."""
    path = without_language(unquote(href.strip()).partition("#")[0])
    return re.sub(r"^(?:\.*/)+|(?:(?:^|/)(?:index|readme))?(?:\.(?:mdx?|html?|rst))?/?$", "", path.lower())


def _same_destination(one: str, other: str) -> bool:
    """One may be relative where the other is not."""
    return bool(other) and (f"/{one}".endswith(f"/{other}") or f"/{other}".endswith(f"/{one}"))
