"""Setting aside the findings that a comment silences or the baseline knows of."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.errors import UnreadableError
from ikkan.findings import Finding, in_order
from ikkan.project.model import Project
from ikkan.readers.ignores import IgnoreComment, ignore_comments
from ikkan.store.baseline import Entry, baseline_file, read_baseline

NEVER_EXCUSED = ("empty", "unreadable", "stale-build")
"""These say that something was not checked at all."""


@dataclass(frozen=True)
class Excused:
    findings: list[Finding] = field(default_factory=list)
    """What is left to report, in order."""
    known: list[Finding] = field(default_factory=list)
    ignored: list[Finding] = field(default_factory=list)
    fixed: list[Entry] = field(default_factory=list)
    """The baseline's entries that are found no more, each with the count that is gone."""
    covers: Callable[[str], bool] = field(default=lambda _: False, compare=False)
    """Whether the run looked for all the findings of a rule, so that one it didn't find is gone."""
    moved: Mapping[Finding, Finding] = field(default_factory=dict, compare=False)
    """Each finding in built HTML that is reported in its source."""

    @property
    def counts(self) -> tuple[int, int, int]:
        """How many findings are known, ignored and fixed."""
        return len(self.known), len(self.ignored), sum(entry.count for entry in self.fixed)


def excuse(
    project: Project, site: Site, findings: Iterable[Finding], covers: Callable[[str], bool], *, at_source: bool = False
) -> Excused:
    """Apply the ignore comments and the baseline. `covers` accepts the rules that this run looked for."""
    findings = in_order(findings)
    unchecked = {finding.rule for finding in findings if finding.kind in NEVER_EXCUSED}

    def covered(rule: str) -> bool:
        return covers(rule) and unchecked.isdisjoint((rule, "ikkan/unreadable"))

    is_ignored = _ignoring(site)
    ignored: list[Finding] = []
    open_findings: list[Finding] = []
    left = []
    moved = {} if at_source else _in_sources(project, site, findings)
    for found in findings:
        finding = moved.get(found, found)
        if finding.kind in NEVER_EXCUSED:
            left.append(finding)
        else:
            (ignored if is_ignored(found) else open_findings).append(finding)
    entries = read_baseline(baseline_file(project.settings_file)).findings
    known, new, unspent = _match(open_findings, entries, covered)
    return Excused(in_order(left + new), in_order(known), ignored, unspent, covered, moved)


def _in_sources(project: Project, site: Site, findings: list[Finding]) -> dict[Finding, Finding]:
    if not findings or not project.html_folder:
        return {}
    from ikkan.project.built.pointing import Pointer

    pointer = Pointer(project, site)
    return {finding: pointer.finding(finding) for finding in findings}


def entries_for(findings: Iterable[Finding], without: Collection[str] = NEVER_EXCUSED) -> list[Entry]:
    """As the baseline would record them. `without` names the kinds to leave out."""
    groups: dict[str, list[Finding]] = defaultdict(list)
    for finding in in_order(findings):
        if finding.kind not in without:
            groups[finding.fingerprint].append(finding)
    return [
        Entry(
            group[0].location.file,
            group[0].rule,
            group[0].kind,
            min(finding.message for finding in group),
            name,
            len(group),
            tuple(sorted(map(_context, group))),
        )
        for name, group in groups.items()
    ]


def by_fingerprint(entries: Iterable[Entry]) -> dict[str, Entry]:
    """A merge may leave a fingerprint twice. That allows no more findings than the larger entry does."""
    return {entry.fingerprint: entry for entry in sorted(entries, key=lambda entry: entry.count)}


def _match(
    findings: Sequence[Finding], entries: Sequence[Entry], covered: Callable[[str], bool]
) -> tuple[list[Finding], list[Finding], list[Entry]]:
    """The known findings, the new ones, and what is left of the entries."""
    by_name = by_fingerprint(entries)
    by_message = defaultdict(list)
    for entry in by_name.values():
        if covered(entry.rule):
            by_message[entry.rule, entry.kind, entry.message].append(entry)

    def before_moving(finding: Finding) -> list[str]:
        alike = by_message.get((finding.rule, finding.kind, finding.message), ())
        return [entry.fingerprint for entry in alike if entry.file != finding.location.file]

    known, new, left = compare(findings, by_name.values(), before_moving)
    return known, new, sorted(entry for entry in left if covered(entry.rule))


def compare(
    findings: Sequence[Finding], entries: Collection[Entry], aliases: Callable[[Finding], list[str]] = lambda _: []
) -> tuple[list[Finding], list[Finding], list[Entry]]:
    """The findings that the entries account for, the others, and what is left of the entries.

    Among findings of one fingerprint, those on the same text are paired first. Their `aliases` are tried last.
    """
    if not entries:
        return [], list(findings), []
    spare = Counter({entry.fingerprint: entry.count for entry in entries})
    lines = Counter((entry.fingerprint, line) for entry in entries for line in entry.context)

    def on_the_same_line(finding: Finding) -> list[str]:
        line = finding.fingerprint, _context(finding)
        lines[line] -= 1
        return [finding.fingerprint] if lines[line] >= 0 else []

    known: list[Finding] = []
    new = list(findings)
    for names in (on_the_same_line, lambda finding: [finding.fingerprint], aliases):
        waiting, new = new, []
        for finding in waiting:
            if (name := next((each for each in names(finding) if spare[each]), None)) is not None:
                spare[name] -= 1
            (new if name is None else known).append(finding)
    return known, new, [replace(entry, count=spare[entry.fingerprint]) for entry in entries if spare[entry.fingerprint]]


def _context(finding: Finding) -> str:
    line = " ".join("".join(finding.location.excerpt or ()).split())
    return hashlib.sha256(line.encode("utf-8", "surrogatepass")).hexdigest()[:6]


def _ignoring(site: Site) -> Callable[[Finding], bool]:
    """Comments on other people's sites don't count."""
    by_file = {page.file: page for pages in (site.files, site.pages) for page in pages.values()}

    @cache
    def comments(page: Page) -> list[IgnoreComment]:
        try:
            return ignore_comments(page)
        except UnreadableError:
            return []

    def is_ignored(finding: Finding) -> bool:
        place = finding.location
        pages = filter(None, (site.pages.get(place.page or ""), by_file.get(place.file)))
        return any(comment.silences(finding.rule, place) for page in pages for comment in comments(page))

    return is_ignored
