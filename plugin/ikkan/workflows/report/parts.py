"""Running each analysis for the report. One that fails leaves a gap, which says why."""

import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from ikkan.discovery.duplicates.differences import Cluster, Spot
from ikkan.discovery.suggest.model import Suggestion
from ikkan.document.site import Site
from ikkan.errors import IkkanError, UnreadableError
from ikkan.history.summary import History
from ikkan.parallel.executor import Workers
from ikkan.project.model import Project
from ikkan.report import translations as translations_report
from ikkan.report.diff import summary_text as edits_text
from ikkan.report.duplicates import summary_text
from ikkan.report.html.counts import clusters_text, outside_text
from ikkan.report.html.data import MOST_COPIES
from ikkan.report.html.model import Absent, Checked, Duplicates, Found, LeftBehind, Protection, Stale, Translations
from ikkan.report.terminal import counted
from ikkan.report.text import TextReport
from ikkan.text.terms import is_telling
from ikkan.text.words import Tokeniser
from ikkan.workflows.check import CheckResult, NoConstraintsError, check_project
from ikkan.workflows.diff import NoPagesError, diff_project
from ikkan.workflows.duplicates import duplicates_project
from ikkan.workflows.history import Request, project_history
from ikkan.workflows.links import link_findings
from ikkan.workflows.report.output import portable
from ikkan.workflows.report.protection import protection
from ikkan.workflows.stale import stale_pages
from ikkan.workflows.suggest import suggest_project
from ikkan.workflows.translations import NoTranslationsError, translation_findings
from ikkan.workspace.git import NoHistoryError

Part = TypeVar("Part")

_TERMS = 5
_PAGES_FOR_TERMS = 300


class Parts:
    """Gathers the notices of the analyses that it runs."""

    def __init__(self, project: Project, workers: Workers) -> None:
        self._project, self._workers = project, workers
        self.notices: list[str] = []
        self.failures: list[str] = []

    def attempt(self, name: str, analysis: Callable[[], Part]) -> Part | Absent:
        try:
            return analysis()
        except (NoConstraintsError, NoHistoryError, NoPagesError, NoTranslationsError) as error:
            return Absent(self.portable(error.cause), self.portable(error.remedy), failed=False)
        except IkkanError as error:
            absent = Absent(self.portable(error.cause), self.portable(error.remedy))
        except Exception as error:
            absent = Absent(self.portable(f"ikkan failed unexpectedly: {error!r}"), "please report this")
        self.failures.append(f"the report lacks {name}: {' '.join(absent.cause.split())}; {absent.remedy}".rstrip("; "))
        return absent

    def portable(self, text: str) -> str:
        return portable(text, self._project.root)

    def distinct_notices(self) -> list[str]:
        """Each analysis names an unreadable page, in words of its own."""
        alike = (notice.replace(" was left out: ", " was skipped: ") for notice in self.notices)
        return list(dict.fromkeys(map(self.portable, alike)))

    def check(self, site: Site, result: CheckResult | None) -> Checked:
        result = result or check_project(self._project, site)
        self.notices += result.notices
        text = TextReport()
        covered = text.summary([], result.summary).removeprefix(f"{text.verdict([])}. ")
        read = {page.name for outcome in result.outcomes for page in (*outcome.every, *outcome.other)}
        summary = covered + outside_text(read - site.pages.keys()) + text.excused(*result.excused.counts)
        return Checked(result.findings, summary, result.excused.known, outcomes=result.outcomes)

    def protection(self, site: Site, check: Checked | Absent) -> Protection | Absent:
        if isinstance(check, Absent) and check.failed:
            return Absent("it is measured by checking the constraints", "correct what stops the check")
        outcomes = () if isinstance(check, Absent) else check.outcomes
        return protection(site, outcomes, Tokeniser(self._project.settings.japanese))

    def suggestions(self, site: Site) -> Sequence[Suggestion]:
        result = suggest_project(self._project, site, workers=self._workers)
        self.notices += result.notices
        return result.suggestions

    def duplicates(self, site: Site) -> Duplicates:
        """A difference that is excused is left out of its cluster."""
        result = duplicates_project(self._project, site, workers=self._workers)
        self.notices += result.notices
        left = set(result.findings)
        clusters = [
            replace(each, differences=kept)
            for each in result.clusters
            if (kept := tuple(found for found in each.differences if result.finding_of[found] in left))
            or not each.differences
        ]
        places = {spot: result.locate(spot) for spot in sorted({*_shown(clusters)})}
        summary = summary_text(result.summary) + outside_text(result.pages.keys() - site.pages.keys())
        summary += clusters_text(clusters, len(result.clusters), len(result.findings))
        return Duplicates(result.findings, summary, result.excused.known, clusters=clusters, places=places)

    def links(self, site: Site) -> Found:
        result = link_findings(self._project, site)
        self.notices += result.notices
        summary = f"Read {counted(result.summary.links, 'link')} in {counted(result.summary.pages, 'page')}."
        unseen = "" if result.summary.history else " Former titles need git history, and were not looked for."
        return Found(result.findings, summary + unseen, result.excused.known)

    def left_behind(self, since: str | None) -> LeftBehind:
        result = diff_project(self._project, since=since)
        findings = [finding for finding in result.findings if finding in result.behind]
        unread = [f"{each.location.file} {each.message}" for each in result.findings if each not in result.behind]
        self.notices += [*result.notices, *unread] if result.summary.changed_files else []
        summary = edits_text(result.summary, "ikkan report")
        command = shlex.join(["ikkan", "diff", *(["--since", since] if since else [])])
        return LeftBehind(
            findings, summary, result.excused.known, behind=result.behind, command=command, files=result.pages
        )

    def translations(self) -> Translations:
        result = translation_findings(self._project, side_by_side=True)
        self.notices += result.notices if result.summary.history else []  # the summary says that there was none
        summary = translations_report.summary_text(result.summary)
        return Translations(result.findings, summary, result.excused.known, pages=result.pages)

    def history(self, site: Site | None, terms: Sequence[str]) -> History:
        terms = terms or (self._heading_terms(site) if site else ())
        result = project_history(self._project, Request(terms=tuple(dict.fromkeys(terms))))
        self.notices += result.notices
        return result.history

    def stale(self, site: Site | None) -> Stale:
        result = stale_pages(self._project, site=site)
        self.notices += result.notices if result.summary.pages else []  # the part itself says that none was judged
        date, judged, unjudged = result.summary.date, result.summary.pages, result.summary.without_rhythm
        summary = f"Judged {counted(judged, 'page')} by their rhythm, as of {date}."
        few = f" {counted(unjudged, 'page')} had too few edits to judge." if unjudged else ""
        return Stale(result.findings, summary + few, result.excused.known, date=date, judged=judged)

    def _heading_terms(self, site: Site) -> list[str]:
        """The words that most pages have in their headings, which are what the site is about."""
        tokeniser, pages = Tokeniser(self._project.settings.japanese), list(site.pages.values())
        counts: Counter[str] = Counter()
        for page in pages[:: len(pages) // _PAGES_FOR_TERMS + 1]:
            with suppress(UnreadableError):
                counts.update({word for each in page.flow.headings for word in tokeniser.words(page.flow.folded(each))})
            page.release()
        return sorted(filter(is_telling, counts), key=lambda word: (-counts[word], word))[:_TERMS]


def _shown(clusters: Sequence[Cluster]) -> Iterator[Spot]:
    for cluster in clusters:
        for spots in (cluster.copies, *(version for each in cluster.differences for version in each.versions)):
            yield from spots[:MOST_COPIES]
