"""What one of two aligned pages lacks or says otherwise, in words and with both places."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import Literal, NamedTuple

from ikkan.findings import Location, Related
from ikkan.pairing.translation.aligning import Alignment, Pair
from ikkan.pairing.translation.code import code_clashes
from ikkan.pairing.translation.facts import Clash, Setting, clashes
from ikkan.pairing.translation.outline import Outline, Part, Unit
from ikkan.text.scripts import is_japanese

_ENTRIES = ("row", "item", "term", "card")
_UNTOLD = (("field", "label"), ("field", "label", "paragraph", "heading"))
"""What only the original, or only the translation, may have. A translator may add a note or a caption."""
_LONGEST_QUOTE = 60
_MOST_RELATED = 30
_MOST_TOLD_APART = 4
"""A longer run of rows or items that one side lacks is one finding."""
_LEAST_PARAGRAPH = 40
"""A shorter one, such as "For example:", is often worked into its neighbour."""
_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_ENGLISH = re.compile(r"\b(?:[Tt]he|and|of|with|[Yy]ou|[Tt]his|[Ii]t)\b")


class Difference(NamedTuple):
    kind: Literal["missing", "extra", "differs"]
    message: str
    """It follows a name for the translation."""
    location: Location
    related: tuple[Related, ...]
    name: str
    """The heading, the text or the fact that it is about."""
    about: str
    """All that the original says there, or for `extra` the translation."""
    parts: Pair[Part]
    units: Pair[Unit]


def differences(alignment: Alignment) -> list[Difference]:
    return list(_Comparison(alignment).differences())


def quoted(text: str) -> str:
    if " " not in text and not is_japanese(text):
        return text
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[: _LONGEST_QUOTE - 1].rstrip()}…"'


class _Comparison:
    def __init__(self, alignment: Alignment) -> None:
        self._alignment = alignment
        self._original, self._translation = alignment.original, alignment.translation
        self._shares_script = self._original.is_latin == self._translation.is_latin
        sides = (self._original, self._translation)
        self._settings = [Setting("", side.prose, _is_known(side), self._shares_script) for side in sides]

    def differences(self) -> Iterator[Difference]:
        pairs, told = self._alignment.parts, 0
        for index, parts in enumerate(pairs):
            if parts.original and parts.translation:
                yield from self._gaps(parts)
                yield from self._facts(parts)
            elif index >= told:
                side = 0 if parts.original else 1
                level = next(filter(None, parts)).level
                below = takewhile(lambda each: not each[1 - side] and each[side].level > level, pairs[index + 1 :])  # type: ignore[union-attr]  # noqa: B023
                sections = [part for each in (parts, *below) for part in each if part]
                told = index + len(sections)
                yield self._lone_section(parts, sections, pairs[:index])

    def _lone_section(self, parts: Pair[Part], sections: list[Part], before: list[Pair[Part]]) -> Difference:
        first, more = sections[0], len(sections) - 1
        what = f"the section {quoted(first.title)}" + (f" and its {more} subsection{'s' * (more > 1)}" if more else "")
        side = 0 if parts.original else 1
        last = next(part for each in reversed(before) if (part := each[1 - side]))
        others = (self._translation, self._original)[side].parts
        following = others[others.index(last) + 1 :][:1]
        beside = following[0].units[0] if following else last.units[-1] if last.units else None
        about = "\n".join(part.text for part in sections)
        return self._lone(parts, side, [part.units[0] for part in sections], what, beside, bool(following), about)

    def _gaps(self, parts: Pair[Part]) -> Iterator[Difference]:
        pairs = self._alignment.units(parts)
        for side, gap in _gaps_in(pairs):
            units = [unit for index in gap if (unit := pairs[index][side]) and unit.kind not in _UNTOLD[side]]
            is_prose = all(unit.kind == "paragraph" for unit in units)
            if not units or (is_prose and not self._is_left_out(pairs, gap)):
                continue
            beside, is_next = _beside(pairs, gap, 1 - side, units[0].kind)
            for group in _grouped(units):
                about = "\n".join(unit.text for unit in group)
                yield self._lone(parts, side, group, _what(group), beside, is_next, about)

    def _lone(
        self, parts: Pair[Part], side: int, units: list[Unit], what: str, beside: Unit | None, is_next: bool, about: str
    ) -> Difference:
        name, where = _name(units[0]), "before" if is_next else "after"
        if side:
            note = Related(self._original.locate(beside), f"the original has nothing {where} this")
            place, message = self._translation.locate(units[0]), f"has {what}, which the original lacks"
            return Difference("extra", message, place, (note,), name, about, parts, Pair(None, units[0]))
        notes = tuple(Related(self._original.locate(unit), "in the original") for unit in units[:_MOST_RELATED])
        message = f"lacks {what}" + (f", which belongs {where} this" if beside else "")
        place = self._translation.locate(beside)
        return Difference("missing", message, place, notes, name, about, parts, Pair(units[0], None))

    def _is_left_out(self, pairs: list[Pair[Unit]], indexes: list[int]) -> bool:
        """Not if the paragraphs around it are long enough to hold it."""
        ratio = self._alignment.ratio
        lacking = ratio * sum(unit.size for index in indexes for unit in pairs[index] if unit)
        around = [*pairs[max(0, indexes[0] - 1) : indexes[0]], *pairs[indexes[-1] + 1 :][:1]]
        around += [pair for pair in pairs if not pair.original and pair not in around]
        surplus = sum(
            other.size - ratio * (one.size if one else 0) for one, other in around if other and other.kind != "code"
        )
        return lacking >= _LEAST_PARAGRAPH and surplus < lacking / 2

    def _facts(self, parts: Pair[Part]) -> Iterator[Difference]:
        pairs = self._alignment.units(parts)
        for index, (one, other) in enumerate(pairs):
            if not one or not other or one.kind in ("field", "picture"):
                continue
            if "code" in (one.kind, other.kind):
                found = code_clashes(one, other, self._shares_script)
                yield from (self._differs(parts, Pair(one, other), one, other, [clash]) for clash in found)
                continue
            is_by_cell = len(one.cells) == len(other.cells) > 0
            nearby = ["" if one.cells else _nearby(pairs, index, side) for side in (0, 1)]
            ours, theirs = (setting._replace(nearby=text) for setting, text in zip(self._settings, nearby, strict=True))
            for mine, yours in zip(one.cells, other.cells, strict=True) if is_by_cell else [(one, other)]:
                if some := clashes(mine, yours, ours, theirs):
                    yield self._differs(parts, Pair(one, other), mine, yours, some)

    def _differs(
        self, parts: Pair[Part], units: Pair[Unit], one: Unit, other: Unit, found: Sequence[Clash]
    ) -> Difference:
        found = sorted(found, key=lambda clash: not all(clash))
        mine, yours = found[0]
        about = "\n".join(" ".join(fact.text if fact else "" for fact in clash) for clash in found)
        place = self._translation.locate(other, yours and yours.within)
        note = Related(self._original.locate(one, mine and mine.within), "in the original")
        name = next(fact.text for fact in found[0] if fact)
        return Difference("differs", "; ".join(map(_told, found)), place, (note,), name, about, parts, units)


def _told(clash: Clash) -> str:
    mine, yours = (quoted(fact.text) if fact else "" for fact in clash)
    kind = next(fact.kind for fact in clash if fact)
    if mine and yours and kind == "link":
        return f"links to {yours}, but the original to {mine}"
    if mine and yours:
        return f"says {yours}, but the original says {mine}"
    noun = {"link": "the link to ", "code": "the line "}.get(kind, "")
    return f"lacks {noun}{mine}" if mine else f"has {noun}{yours}, which the original lacks"


def _is_known(outline: Outline) -> bool:
    """Whether it is in English or Japanese."""
    text = outline.prose
    return len(_ENGLISH.findall(text)) > len(text) // 400 if outline.is_latin else bool(_KANA.search(text))


def _name(unit: Unit) -> str:
    first = next((cell.text for cell in unit.cells if cell.text), unit.text)
    return first or "".join(link.href for link in unit.links[:1])


def _gaps_in(pairs: list[Pair[Unit]]) -> Iterator[tuple[int, list[int]]]:
    """Each run of blocks that only one side has, with that side."""
    for has, run in groupby(range(len(pairs)), key=lambda index: [unit is not None for unit in pairs[index]]):
        if not all(has):
            yield has.index(True), list(run)


def _grouped(units: list[Unit]) -> list[list[Unit]]:
    """Each row or item is told by itself, with what stands under it."""
    groups = [units[:1]]
    for unit in units[1:]:
        first = groups[-1][0]
        if unit.kind in _ENTRIES and (unit.depth <= first.depth or first.kind not in _ENTRIES):
            groups.append([unit])
        else:
            groups[-1].append(unit)
    return groups if len(groups) <= _MOST_TOLD_APART else [units]


def _what(units: list[Unit]) -> str:
    first, more = units[0], len(units) - 1
    noun = "code block" if first.code else first.kind
    after = f"{first.kind if all(unit.kind == first.kind for unit in units) and not first.code else 'block'}"
    return f"the {noun} {quoted(_name(first))}" + (f" and {more} more {after}{'s' * (more > 1)}" if more else "")


def _beside(pairs: list[Pair[Unit]], gap: list[int], side: int, kind: str) -> tuple[Unit | None, bool]:
    """The unit on this side that is next to a gap, and whether it follows the gap. One of the same kind is better."""
    after = next((unit for pair in pairs[gap[-1] :] if (unit := pair[side])), None)
    before = next((unit for pair in reversed(pairs[: gap[0]]) if (unit := pair[side])), None)
    return (after, True) if after and (after.kind == kind or not before or before.kind != kind) else (before, False)


def _nearby(pairs: list[Pair[Unit]], index: int, side: int) -> str:
    """Blocks are split and joined in translation, so a fact may stand in one that has no counterpart."""
    around = pairs[max(0, index - 2) : index + 3]
    lone = [unit for pair in around if not all(pair) and (unit := pair[side]) and unit.kind not in ("row", "code")]
    return " ".join(text for unit in lone for text in (unit.text, *(link.href for link in unit.links)))
