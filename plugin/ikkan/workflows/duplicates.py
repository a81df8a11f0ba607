"""Finding near-duplicate objects and paragraphs, and what they disagree on."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy as copied
from dataclasses import dataclass, field, replace
from functools import partial
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary

from ikkan.discovery.duplicates.clusters import clusters_of, is_copy
from ikkan.discovery.duplicates.copies import Link, closest, find_links
from ikkan.discovery.duplicates.data_records import defines_options
from ikkan.discovery.duplicates.differences import Cluster, Difference, Spot, Summary
from ikkan.discovery.duplicates.index import PageIndex, index_page
from ikkan.discovery.duplicates.paragraphs import paragraph_clusters
from ikkan.discovery.duplicates.threshold import Update
from ikkan.discovery.duplicates.wording import RULE, Teller, rank
from ikkan.discovery.repeats.left_out import left_out
from ikkan.discovery.repeats.translations import layouts
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.errors import IkkanError, UnreadableError
from ikkan.findings import Finding, Location
from ikkan.parallel.executor import Executor, Workers
from ikkan.parallel.indexing import Track, index_pages, site_bytes, untracked
from ikkan.project.companions import folders_around, readmes
from ikkan.project.known_findings import Excused, excuse
from ikkan.project.last_updates import last_updates
from ikkan.project.model import Project
from ikkan.project.site import load_site
from ikkan.readers.files import file_page
from ikkan.settings.sections.duplicates import SECTION
from ikkan.text.globs import covered
from ikkan.text.words import Tokeniser
from ikkan.workflows.objects import all_pages, learned_trees, skipped, with_learned
from ikkan.workspace.disk import read_bytes, relative


class Memory(WeakKeyDictionary[Page, PageIndex]):
    """What a host that stays warm keeps, so that only the pages that changed are read again."""


@dataclass(frozen=True)
class DuplicatesResult:
    findings: list[Finding]
    """Ranked, and without those that are excused."""
    excused: Excused
    clusters: list[Cluster]
    """Ranked by their first difference. Those whose copies agree come last."""
    finding_of: Mapping[Difference, Finding]
    updates: Mapping[str, Update]
    summary: Summary
    pages: Mapping[str, Page] = field(repr=False)
    notices: list[str] = field(default_factory=list)

    def locate(self, spot: Spot) -> Location:
        return self.pages[spot.page].locate(spot.start, spot.end)


def duplicates_project(
    project: Project,
    site: Site | None = None,
    *,
    memory: Memory | None = None,
    workers: Workers | None = None,
    track: Track = untracked,
) -> DuplicatesResult:
    """A host that has the site already, with every page rendered, passes it in."""
    unread: list[UnreadableError] = []
    site = _with_project_files(project, site or load_site(project), unread)
    search = _Search(project, site, Memory() if memory is None else memory, unread)
    with (workers or Workers()).executor(site_bytes(project.root, search.pages.values())) as executor:
        indexes = search.index(executor, track)
        if not indexes:
            raise search.nothing_to_compare()
        clusters, updates = search.clusters(indexes, executor)
    finding_of = search.tell(clusters, updates)
    excused = _excuse(project, site, list(dict.fromkeys(finding_of.values())), is_complete=not search.unread)
    finding_of = {difference: excused.moved.get(each, each) for difference, each in finding_of.items()}
    dates = Counter(updates[name].source if name in updates else "unknown" for name in _names(clusters))
    objects, passed_over = sum(len(index.trees) for index in indexes), len(all_pages(site)) - len(search.pages)
    summary = Summary(len(indexes), objects, len(clusters), passed_over, dict(sorted(dates.items())))
    notices = [*map(skipped, search.unread), *search.tokeniser.notices]
    return DuplicatesResult(excused.findings, excused, clusters, finding_of, updates, summary, search.pages, notices)


def _with_project_files(project: Project, site: Site, unread: list[UnreadableError]) -> Site:
    """The README and the files that define options are compared as its pages are."""
    folders = (project.root / folder for folder in folders_around(project))
    names = [
        relative(path, project.root) for folder in folders for path in folder.glob("*") if defines_options(path.name)
    ]
    own = {(project.root / page.file).resolve() for page in site.pages.values()}
    pages = dict(site.pages)
    for name in (*readmes(project), *sorted(names)) if site.pages else ():
        if (path := project.root / name).is_file() and path.resolve() not in own:
            shown = f"./{name}" if name in pages else name  # docs/ may have a README.md too
            try:
                pages[shown] = file_page(
                    name, partial(read_bytes, path, name), project.settings.content_rules, page_name=shown
                )
            except UnreadableError as error:
                unread.append(error)
    return replace(site, pages=pages)


class _Search:
    def __init__(self, project: Project, site: Site, memory: Memory, unread: list[UnreadableError]) -> None:
        self._project, self._site, self._memory = project, site, memory
        self._settings = project.settings.section(SECTION)
        self.tokeniser = Tokeniser(project.settings.japanese)
        self.unread = unread
        pages = all_pages(site)
        old = left_out(pages)
        self.pages = {
            name: page for name, page in pages.items() if name not in old and not covered(name, self._settings.exclude)
        }
        found = layouts(self.pages)
        self._translations = {frozenset(pair) for layout in found for pair in layout.pairs}
        self._language = {name: layout.language for layout in found for _, name in layout.pairs}

    def index(self, executor: Executor, track: Track = untracked) -> list[PageIndex]:
        new = [page for page in self.pages.values() if page not in self._memory]
        # Indexing frees each page's tree, and a warm host wants its own kept.
        results = index_pages(index_page, [copied(page) for page in new], self.tokeniser, executor)
        for page, (_, index) in zip(new, track(results, len(new), "Reading pages"), strict=True):
            if isinstance(index, UnreadableError):
                self.unread.append(index)
            else:
                self._memory[page] = index
        indexes = [self._memory[page] for page in self.pages.values() if page in self._memory]
        learned = learned_trees(self._project, self._site)
        return [replace(index, trees=with_learned(index.trees, learned.get(index.name, []))) for index in indexes]

    def nothing_to_compare(self) -> IkkanError:
        if self.unread:
            return IkkanError(f"no page could be read: {self.unread[0].cause}", self.unread[0].remedy)
        cause = "there is no page to compare, besides changelogs, archives and those that `exclude` names"
        return IkkanError(cause, "name another folder, or correct `exclude`")

    def _links(self, indexes: Sequence[PageIndex], executor: Executor) -> list[Link]:
        """Those that are similar enough for pages of any age."""
        found = find_links(
            indexes, self._may_compare, self._translations, executor.map, self._project.settings.synonyms
        )
        return closest([link for link in found if is_copy(link) and link.similarity >= self._settings.threshold.lowest])

    def clusters(self, indexes: Sequence[PageIndex], executor: Executor) -> tuple[list[Cluster], dict[str, Update]]:
        """Dating pages is slow, so it waits until the lowest threshold has left a few."""
        threshold = self._settings.threshold
        near = self._links(indexes, executor)
        prose = list(paragraph_clusters(indexes, self._may_compare, executor.map)) if self._settings.paragraphs else []
        names = {copy.page.name for link in near for copy in (link.one, link.other)} | _names(prose)
        updates = last_updates(self._project, self._site, [self.pages[name] for name in sorted(names)])
        kept = [
            link
            for link in near
            if link.similarity >= threshold.between(updates.get(link.one.page.name), updates.get(link.other.page.name))
        ]
        return _ranked(clusters_of(kept), prose, self._is_wanted), updates

    def tell(self, clusters: Iterable[Cluster], updates: Mapping[str, Update]) -> dict[Difference, Finding]:
        def locate(spot: Spot) -> Location:
            return self.pages[spot.page].locate(spot.start, spot.end)

        teller = Teller(locate, updates, self._site.pages.__contains__, self._settings.severity)
        differences = sorted((difference for cluster in clusters for difference in cluster.differences), key=rank)
        return {difference: teller.finding(difference) for difference in differences}

    def _may_compare(self, one: str, other: str) -> bool:
        """A translation answers to its original alone, and another site's inner quarrels are its own."""
        if self._language.get(one) != self._language.get(other):
            return frozenset((one, other)) in self._translations
        is_remote = one not in self._site.pages and other not in self._site.pages
        return not (is_remote and urlsplit(one).netloc == urlsplit(other).netloc)

    def _is_generated(self, spot: Spot) -> bool:
        page = self.pages[spot.page]
        return page.generated or bool(page.generated_lines and page.is_generated_at(page.locate(spot.start, spot.end)))

    def _is_wanted(self, difference: Difference) -> bool:
        if all(self._is_generated(spot) for spots in difference.versions for spot in spots):
            return False
        if difference.kind == "missing":
            return difference.versions[1][0].page in self._site.pages or not self._site.pages
        return self._settings.paragraphs or difference.kind != "wording"


def _excuse(project: Project, site: Site, ranked: list[Finding], *, is_complete: bool) -> Excused:
    """Which copy is the suspect changes with the dates, so a comment at any of them silences a difference."""
    conflicts = (finding for finding in ranked if finding.kind != "missing")
    elsewhere = [replace(finding, location=other.location) for finding in conflicts for other in finding.related]
    silenced = {finding.fingerprint for finding in excuse(project, site, elsewhere, lambda _: False).ignored}
    rest = [finding for finding in ranked if finding.fingerprint not in silenced]
    excused = excuse(project, site, rest, lambda rule: rule == RULE and is_complete)
    left, ignored = set(excused.findings), [finding for finding in ranked if finding.fingerprint in silenced]
    shown = (excused.moved.get(each, each) for each in ranked)
    return replace(excused, findings=[each for each in shown if each in left], ignored=excused.ignored + ignored)


def _names(clusters: Iterable[Cluster]) -> set[str]:
    return {copy.page for cluster in clusters for copy in cluster.copies}


def _ranked(objects: list[Cluster], prose: list[Cluster], is_wanted: Callable[[Difference], bool]) -> list[Cluster]:
    """A paragraph is left out if it holds a field's difference, which says more."""
    told = [spot for each in objects for found in each.differences for spots in found.versions for spot in spots]
    prose = [each for each in prose if not any(_overlap(copy, spot) for copy in each.copies for spot in told)]
    clusters = [
        replace(each, differences=tuple(sorted(filter(is_wanted, each.differences), key=rank)))
        for each in (*objects, *prose)
    ]
    return sorted(clusters, key=lambda each: (not each.differences, [*map(rank, each.differences[:1])], each.copies))


def _overlap(one: Spot, other: Spot) -> bool:
    return one.page == other.page and one.start < other.end and other.start < one.end
