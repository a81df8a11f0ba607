"""Checking one constraint."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import starmap

from ikkan.constraints import emptiness, wording
from ikkan.constraints.cells import with_changed_cells
from ikkan.constraints.exemptions import Exemptions
from ikkan.constraints.matching import match_all, under_like_keys, without_mirror_images
from ikkan.constraints.model import Constraint, Context, Match
from ikkan.constraints.outcome import Comparison, Outcome
from ikkan.constraints.reading import Reading, read
from ikkan.constraints.sides import Pairing, is_paired, lacking_partners, pages_of, pair_up
from ikkan.constraints.wording import Side
from ikkan.document.page import Page
from ikkan.errors import IkkanError, UnreadableError
from ikkan.findings import Finding, Location, fingerprint
from ikkan.selection.model import Item, Region, Selection
from ikkan.selection.selecting import items_of

__all__ = ["Comparison", "Outcome", "check_constraint", "check_constraints", "unreadable"]

NOT_INCLUDED = "ikkan/not-included"


def check_constraint(constraint: Constraint, context: Context) -> Outcome:
    """Raises IkkanError for a malformed file outside the site; a page that can't be read is a finding."""
    return check_constraints([constraint], context, may_let_go=False)[0]


def check_constraints(constraints: Sequence[Constraint], context: Context, *, may_let_go: bool = True) -> list[Outcome]:
    """Unless `may_let_go` is false, the items of a large site keep their spans, and not their elements."""
    checks = [_Check(constraint, context) for constraint in constraints]
    readings = [reading for check in checks for reading in check.readings]
    read(readings, context, may_let_go=may_let_go)
    outside = (each for each in readings if each.selection.file or each.selection.command)
    malformed = {(error.file, str(error)) for each in outside for error in each.unreadable}
    if malformed:
        raise IkkanError("\n".join(error for _, error in sorted(malformed)))
    return [check.finish() for check in checks]


class _Check:
    def __init__(self, constraint: Constraint, context: Context) -> None:
        self._constraint, self._context = constraint, context
        self._outcome = Outcome(constraint)
        self._exemptions = Exemptions(constraint)
        self._sides = [emptiness.Emptiness(constraint, side, context) for side in ("every", constraint.other_name)]
        self._pairings = self._pair()
        every = list(dict.fromkeys(page for pairing in self._pairings for page in pairing.every))
        other = list(dict.fromkeys(page for pairing in self._pairings for page in pairing.other))
        self.readings = (
            Reading(constraint.every, every, self._titled(constraint.other, other)),
            Reading(constraint.other, other, self._titled(constraint.every, every)),
        )

    def finish(self) -> Outcome:
        outcome, pairings = self._outcome, self._pairings
        outcome.every, outcome.other = (reading.selected for reading in self.readings)
        outcome.findings += self._unread()
        complete = not any(reading.unreadable for reading in self.readings)
        outcome.comparisons = [comparison for pairing in pairings for comparison in self._comparisons(pairing)]
        if complete:
            outcome.findings += self._empty()
        if not any(finding.kind == "empty" for finding in outcome.findings):
            outcome.findings += self._compare()
            if complete:
                outcome.findings += self._idle()
        # A file that two pages include, or a page built for two languages, shows one mistake twice.
        unique = {
            (finding.location, finding.fingerprint, finding.message): finding for finding in outcome.findings[::-1]
        }
        outcome.findings = list(unique.values())[::-1]
        return outcome

    def _pair(self) -> list[Pairing]:
        constraint, outcome = self._constraint, self._outcome
        every, other = (pages_of(side, self._context.site) for side in (constraint.every, constraint.other))
        for side, pages in zip(self._sides, (every, other), strict=True):
            outcome.findings += side.absent_pages(bool(pages))
        if not is_paired(constraint):
            return [Pairing(every.get((), []), other.get((), []))]
        pairings, outcome.unpaired = pair_up(every, other)
        if every and other and not pairings:
            outcome.findings.append(
                emptiness.no_pairs(constraint, *(next(iter(side.values()))[0] for side in (every, other)))
            )
        elif constraint.needs_partner and pairings:
            for page, partner in lacking_partners(constraint, outcome.unpaired, self._context.site):
                if self._exemptions.excuse_page(page.name):
                    outcome.excused_items.append(Item(page.name, Region(page, 0, 0), made_up=page.name))
                else:
                    outcome.findings.append(wording.no_partner(constraint, page, partner))
        return pairings

    @staticmethod
    def _titled(selection: Selection, pages: Sequence[Page]) -> frozenset[str]:
        """The pages whose addresses a link's target is compared with, where an h1 has no fragment."""
        takes = {selection.take, *(part.take for part in selection.key)}
        return frozenset(page.name for page in pages) if "address" in takes else frozenset()

    def _unread(self) -> Iterator[Finding]:
        rule, remedy = self._constraint.name, "correct it, or give it another language"
        for reading in self.readings:
            yield from map(unreadable, reading.unreadable)
            for location, reason in (block for selected in reading.selected.values() for block in selected.bad_blocks):
                name = fingerprint(rule, "unreadable", location.file, (), reason)
                message = f"this code block was not checked, as {reason}"
                yield Finding(rule, "warning", "unreadable", message, location, (), name, help=remedy)
            for selected in reading.selected.values():
                yield from starmap(_not_included, selected.lacking_includes)

    def _comparisons(self, pairing: Pairing) -> Iterator[Comparison]:
        constraint, outcome = self._constraint, self._outcome
        every = [outcome.every[page] for page in pairing.every if page in outcome.every]
        # With a page unread, whatever stands in it would be reported as missing.
        if not every or (len(every) < len(pairing.every) and (constraint.both_ways or constraint.every.count)):
            return
        side = Side(constraint.every, every, items_of(constraint.every, every))
        for pages in [[page] for page in pairing.other] if constraint.in_each else [pairing.other]:
            if pages and all(page in outcome.other for page in pages):
                other = [outcome.other[page] for page in pages]
                yield Comparison(side, Side(constraint.other, other, items_of(constraint.other, other)))

    def _empty(self) -> list[Finding]:
        outcome = self._outcome
        pages = (list(outcome.every.values()), list(outcome.other.values()))
        if found := [
            finding for side, each in zip(self._sides, pages, strict=True) if (finding := side.no_items(each))
        ]:
            return found
        if self._constraint.compare == "passages" and not self._constraint.shared:
            return [emptiness.nothing_compared(self._constraint, outcome.shared)] if outcome.comparisons else []
        filled = [each for each in outcome.comparisons if each.every.items and each.other.items]
        if self._constraint.every.key and filled and not any(map(self._shares_a_key, filled)):
            return [emptiness.no_shared_key(self._constraint, filled[0].every, filled[0].other)]
        return []

    def _shares_a_key(self, comparison: Comparison) -> bool:
        ours, theirs = comparison.every.values, comparison.other.values
        return not ours.keys().isdisjoint(theirs) or (
            self._constraint.wildcards and bool(under_like_keys(ours, theirs))
        )

    def _compare(self) -> Iterator[Finding]:
        constraint = self._constraint
        by_item: dict[Item, list[tuple[Finding, Match, Side]]] = defaultdict(list)
        for comparison in self._outcome.comparisons:
            every, other = comparison.every, comparison.other
            comparison.forward = match_all(every.items, other.items, constraint, self._context)
            forward, note = self._failures(comparison.forward, other)
            for match in forward:
                self._outcome.failures.append((match, other))
                finding = wording.finding(constraint, match, other, note)
                if constraint.in_each and constraint.compare != "records":
                    by_item[match.item].append((finding, match, other))
                else:
                    yield finding
            if constraint.both_ways and constraint.compare != "translation":  # one alignment shows both ways
                comparison.backward = match_all(other.items, every.items, constraint, self._context)
                backward, note = self._failures(comparison.backward, every)
                self._outcome.failures += [(match, every) for match in backward]
                for match in without_mirror_images(forward, backward):
                    yield wording.finding(constraint, match, every, note)
        for (first, _, _), *more in by_item.values():
            yield wording.also_against(first, more)

    def _failures(self, matches: list[Match], other: Side) -> tuple[list[Match], str]:
        """The matches that break the constraint, and a note on the share found if `ratio` sets one."""
        constraint = self._constraint
        failed = [match for match in matches if match.found == constraint.forbidden]
        left = []
        for match in failed:
            if self._exemptions.excuse(match, other):
                self._outcome.excused_items.append(match.item)
            else:
                left.append(match)
        if not constraint.compares_whole or not left:
            return left, ""
        note = ""
        if constraint.ratio != 1:
            found = len({(match.item.key, match.item.value) for match in matches if match.found})
            total = found + len({(match.item.key, match.item.value) for match in left})
            if Fraction(found, total) >= constraint.ratio:
                return [], ""
            note = f"{found} of {total} items are found, and `ratio` asks for {float(constraint.ratio):g}"
        return left if constraint.forbidden else with_changed_cells(left, other.items), note

    def _idle(self) -> Iterator[Finding]:
        """Findings on what did no work: the whole comparison, or an entry of `except`."""
        constraint = self._constraint
        if not self._outcome.items_checked and not constraint.forbidden:
            yield emptiness.nothing_compared(constraint)
        for entry in self._exemptions.unused():
            message = f"the exception {wording.quoted(entry.typed)} excuses nothing any more"
            yield constraint.finding("unused-exception", message, entry.location, (), entry.typed, remedy="remove it")


def _not_included(location: Location, reason: str) -> Finding:
    """Only a warning, as the generator may look in a folder that ikkan doesn't know of."""
    name = fingerprint(NOT_INCLUDED, "not-included", location.file, (), reason)
    message, remedy = f"what this includes was not checked, as {reason}", "correct it, or check the built site"
    return Finding(NOT_INCLUDED, "warning", "not-included", message, location, (), name, help=remedy)


def unreadable(error: UnreadableError) -> Finding:
    name = fingerprint("ikkan/unreadable", "unreadable", error.file, (), "")
    message = f"{error.file} was not checked: {error.reason}"
    place = Location(error.file, error.line)
    return Finding("ikkan/unreadable", "error", "unreadable", message, place, (), name, help=error.remedy)
