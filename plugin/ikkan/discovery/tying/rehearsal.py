"""What the sources would say once a place is repaired, and after the next such edit. Nothing is written.

A repair is a guess at the markup, so there are several. One that satisfies a constraint shows that it can be met.
"""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from textwrap import dedent, indent
from typing import NamedTuple

from ikkan.discovery.diff.files import PageFile
from ikkan.discovery.diff.leads import Lead, Spot
from ikkan.discovery.diff.rules.links import short_name
from ikkan.discovery.diff.statements import Address, Statement
from ikkan.discovery.tying.bench import Bench, Texts
from ikkan.document.source import Source
from ikkan.findings import Location


class Patch(NamedTuple):
    file: str
    start: int
    end: int
    text: str

    def saying(self, text: str) -> "Patch":
        return self._replace(text=text)


class Rehearsal(NamedTuple):
    repaired: Texts
    drifted: list[Texts]
    """From there, one side changes again."""


Repair = Callable[[Bench, Lead, str], Patch | None]
"""Makes the place say this text."""


def rehearsals(bench: Bench, lead: Lead, others: Sequence[Lead]) -> Iterator[Rehearsal]:
    """The place alone, and then with the `others` that the same two files have."""
    for company in ([], others) if others else ([],):
        for repair in _REPAIRS:
            if own := repair(bench, lead, lead.cause.new):
                rest = [_repaired(bench, other, repair) for other in company]
                drifts = (_applied(bench, [*patches, *rest]) for patches in _drifts(bench, lead, repair, own))
                yield Rehearsal(_applied(bench, [own, *rest]), list(drifts))


def states_before(bench: Bench, lead: Lead) -> list[Texts]:
    """With the edited file as it was, or with only the edited passage put back."""
    edited, former = lead.cause.spot.statement, lead.cause.former
    states: list[Texts] = []
    if former:
        source = former.file.page.source if isinstance(former.file, PageFile) else former.file.source
        states.append({edited.file.name: source.own_text})
    if edited is not former:
        states.append(_applied(bench, [_copied(bench, lead.spot.statement, edited)]))
    return states


def _repaired(bench: Bench, lead: Lead, preferred: Repair) -> Patch | None:
    return next(filter(None, (repair(bench, lead, lead.cause.new) for repair in (preferred, *_REPAIRS))), None)


def _drifts(bench: Bench, lead: Lead, repair: Repair, repaired: Patch) -> Iterator[list[Patch]]:
    cause = lead.cause
    if not cause.new:
        places = (lead.spot, *map(Spot, lead.spot.statement.neighbours(1)))
        for patch in (_at(bench, spot) for spot in places):
            yield [patch.saying(_altered(patch.text)), repaired]
    elif cause.kind in ("link", "count") or cause.former is None:
        if botched := repair(bench, lead, _altered(cause.new)):
            yield [botched]
    else:
        edit = _at(bench, cause.spot)
        part = cause.new if cause.new in edit.text else edit.text
        yield [repaired, edit.saying(edit.text.replace(part, _altered(part)))]


def _altered(text: str) -> str:
    """Of the same shape: its last digit is another, or its first word is longer."""
    if re.search(r"\d", text):
        return re.sub(r"(?s)\d(?=\D*$)", lambda digit: str((int(digit[0]) + 1) % 10), text)
    name = text.rpartition("/")[2] or text
    return text.removesuffix(name) + re.sub(r"(\w)\b", r"\1\1", name, count=1)


def _applied(bench: Bench, patches: Iterable[Patch | None]) -> Texts:
    """Of two that overlap, the first counts."""
    kept: list[Patch] = []
    for patch in filter(None, patches):
        if not any(each.file == patch.file and each.start < patch.end and patch.start < each.end for each in kept):
            kept.append(patch)
    texts = {patch.file: bench.text(patch.file) for patch in kept}
    for file, start, end, text in sorted(kept, reverse=True):
        texts[file] = texts[file][:start] + text + texts[file][end:]
    return texts


def _written(bench: Bench, place: Location, *, whole_lines: bool = False) -> Patch:
    """A patch that changes nothing."""
    text = bench.text(place.file)
    starts = [*Source(place.file, text).line_starts, len(text)]
    first, last = (min(line, len(starts) - 1) for line in (place.line, place.end_line or place.line))
    start, end = starts[first - 1], starts[last]
    if not whole_lines:
        start, end = start + place.column - 1, starts[last - 1] + (place.end_column or place.column) - 1
    return Patch(place.file, start, end, text[start:end])


def _at(bench: Bench, spot: Spot) -> Patch:
    """Where a page can only point to a link's label, its target is sought in the same lines."""
    patch, lines = _written(bench, spot.location), _written(bench, spot.location, whole_lines=True)
    if not isinstance(spot.part, Address) or spot.text in patch.text or spot.text not in lines.text:
        return patch
    starts = (lines.start + found.start() for found in re.finditer(re.escape(spot.text), lines.text))
    start = min(starts, key=lambda each: abs(each - patch.start))
    return Patch(patch.file, start, start + len(spot.text), spot.text)


def _lines(bench: Bench, statement: Statement) -> Patch:
    return _written(bench, Spot(statement).location, whole_lines=True)


def _copied(bench: Bench, model: Statement, target: Statement) -> Patch:
    lines = _lines(bench, target)
    margin = lines.text[: len(lines.text) - len(lines.text.lstrip())]
    return lines.saying(indent(dedent(_lines(bench, model).text).rstrip() + "\n", margin))


def _replaced_within(bench: Bench, lead: Lead, new: str) -> Patch | None:
    old, spot = lead.cause.old, _at(bench, lead.spot)
    for patch in (spot, _written(bench, lead.spot.location, whole_lines=True)) if old and new else ():
        if old in patch.text and (patch is spot or spot.text in old):
            return patch.saying(patch.text.replace(old, new))
    return None


def _replaced_throughout(bench: Bench, lead: Lead, new: str) -> Patch | None:
    """`diff` may have passed over some of the places in the file, which a constraint on them all would not."""
    file, old = lead.spot.location.file, lead.cause.old
    text = bench.text(file)
    if not old or not new or old not in text or file == lead.cause.spot.statement.file.name:
        return None
    return Patch(file, 0, len(text), re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", lambda _: new, text))


def _replaced_whole(bench: Bench, lead: Lead, new: str) -> Patch | None:
    """For a value in another spelling. A target keeps its scheme, such as `tel:`."""
    spot = _at(bench, lead.spot)
    scheme = re.match(r"\w+:(?!//)", spot.text) if isinstance(lead.spot.part, Address) and ":" not in new else None
    return spot.saying(f"{scheme[0]}{new.replace(' ', '-')}" if scheme else new) if lead.cause.old and new else None


def _copied_over(bench: Bench, lead: Lead, new: str) -> Patch | None:
    is_copy = lead.cause.spot.statement is not lead.cause.former and lead.cause.kind in ("copy", "name", "value")
    return _copied(bench, lead.cause.spot.statement, lead.spot.statement) if is_copy else None


def _relinked(bench: Bench, lead: Lead, new: str) -> Patch | None:
    """To the page where it is now or, if what it led to is gone, to a page that is not."""
    if lead.cause.kind != "link" or new.startswith("#"):
        return None
    spot, own = _at(bench, lead.spot), lead.spot.statement.file.name
    if lead.cause.old.startswith("#"):
        return spot.saying(spot.text.partition("#")[0] or posixpath.basename(own))
    return spot.saying(posixpath.relpath(new or own, posixpath.dirname(own) or "."))


def _relinked_by_name(bench: Bench, lead: Lead, new: str) -> Patch | None:
    spot = _at(bench, lead.spot)
    is_page = (
        lead.cause.kind == "link" and new and short_name(lead.cause.old) and short_name(lead.cause.old) in spot.text
    )
    return spot.saying(spot.text.replace(short_name(lead.cause.old), short_name(new))) if is_page else None


def _deleted(bench: Bench, lead: Lead, new: str) -> Patch | None:
    return None if new else _lines(bench, lead.spot.statement).saying("")


def _cut_out(bench: Bench, lead: Lead, new: str) -> Patch | None:
    return None if new else _at(bench, lead.spot).saying("")


def _added_beside(bench: Bench, lead: Lead, new: str) -> Patch | None:
    """As a copy of its neighbour's lines, with the name changed."""
    if lead.cause.old or lead.cause.kind == "copy":
        return None
    place, name = lead.spot.statement, lead.spot.text
    lines = _lines(bench, place)
    if lead.cause.former is None:
        target = place.addresses[0].href.partition("#")[0] if place.addresses else "".join(place.texts[-1:])
        name, new = short_name(target.rstrip("/")), short_name(new)
    gap = "\n" if place.kind in ("heading", "paragraph", "term") else ""
    return lines.saying(f"{lines.text.rstrip()}\n{gap}{lines.text.replace(name, new)}") if name else None


def _added_as_written(bench: Bench, lead: Lead, new: str) -> Patch | None:
    if lead.cause.old or lead.cause.former is None:
        return None
    lines, copy = _lines(bench, lead.spot.statement), _copied(bench, lead.cause.spot.statement, lead.spot.statement)
    return lines.saying(f"{lines.text.rstrip()}\n{copy.text}")


def _added_within(bench: Bench, lead: Lead, new: str) -> Patch | None:
    if lead.cause.old:
        return None
    spot = _at(bench, lead.spot)
    return spot.saying(f"{spot.text}{' ' if lead.cause.kind == 'copy' else ', '}{new}")


_REPAIRS: tuple[Repair, ...] = (
    *(_replaced_within, _replaced_whole, _relinked, _relinked_by_name),
    *(_deleted, _cut_out, _added_beside, _added_as_written, _added_within),
    *(_copied_over, _replaced_throughout),
)
