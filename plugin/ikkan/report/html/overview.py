"""The first view. It is written out as HTML, so that a preview that runs no script still shows it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from ikkan.constraints.model import Constraint
from ikkan.report.html.model import Absent, Checked, Contents, PageShare, Protection
from ikkan.report.terminal import counted

State = Literal["broken", "warning", "known", "kept", "unchecked", "off"]

_EXPOSED_PAGES = 6


@dataclass(frozen=True)
class Row:
    constraint: Constraint
    state: State
    items: int
    findings: int


@dataclass(frozen=True)
class Verdict:
    state: State
    text: str


@dataclass(frozen=True)
class Share:
    """Of the repeated words."""

    words: int
    repeated: int
    protected: int
    exposed: Sequence[PageShare]
    """The pages with most repeated words that nothing protects."""

    @property
    def percent(self) -> int:
        """Never rounded to none or to all."""
        rounded = round(100 * self.protected / max(self.repeated, 1))
        return min(max(rounded, 1), 99) if 0 < self.protected < self.repeated else rounded


def constraint_rows(contents: Contents) -> list[Row]:
    """The worst first."""
    return sorted(_rows(contents.constraints, contents.check), key=lambda row: get_args(State).index(row.state))


def _rows(constraints: Sequence[Constraint], check: Checked | Absent) -> Iterator[Row]:
    if isinstance(check, Absent):
        yield from (Row(each, "off" if each.severity == "off" else "unchecked", 0, 0) for each in constraints)
        return
    items = {outcome.constraint.name: outcome.items_checked for outcome in check.outcomes}
    found, known = (Counter(finding.rule for finding in findings) for findings in (check.findings, check.known))
    unread = {
        outcome.constraint.name
        for outcome in check.outcomes
        if any(finding.rule == "ikkan/unreadable" for finding in outcome.findings)
    }
    errors = {finding.rule for finding in check.findings if finding.severity == "error"}
    signs: dict[State, set[str]] = {"broken": errors, "unchecked": unread, "warning": set(found), "known": set(known)}
    for constraint in constraints:
        name = constraint.name
        rest: State = "kept" if name in items else "off"
        state = next((state for state, names in signs.items() if name in names), rest)
        yield Row(constraint, state, items.get(name, 0), found[name] or known[name])


def verdict(rows: Sequence[Row], check: Checked | Absent) -> Verdict:
    states: Counter[State] = Counter(row.state for row in rows if row.state != "off")
    total = states.total()
    if not rows and isinstance(check, Absent) and check.failed:
        return Verdict("unchecked", "Nothing could be checked")
    if not total:
        return Verdict("off", "Every constraint is turned off" if rows else "No constraint guards this site yet")
    endings: dict[State, tuple[str, str]] = {
        "broken": ("is broken", "are broken"),
        "unchecked": ("could not be checked", "could not be checked"),
        "warning": ("has warnings", "have warnings"),
        "known": ("has only known findings", "have only known findings"),
    }
    for state, ending in endings.items():
        if count := states[state]:
            return Verdict(state, f"{count:,} of {counted(total, 'constraint')} {ending[count > 1]}")
    return Verdict("kept", f"All {total:,} constraints are kept" if total > 1 else "The one constraint is kept")


def share(protection: Protection) -> Share:
    pages = protection.pages
    exposed = sorted((page for page in pages if page.protected < page.repeated), key=lambda p: p.protected - p.repeated)
    repeated, protected = sum(page.repeated for page in pages), sum(page.protected for page in pages)
    return Share(protection.words, repeated, protected, exposed[:_EXPOSED_PAGES])
