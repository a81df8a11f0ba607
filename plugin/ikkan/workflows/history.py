"""How a site evolved."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ikkan.document.records.model import Tree
from ikkan.errors import IkkanError, UnreadableError
from ikkan.history.evolution import Order, searched, sorted_by
from ikkan.history.periods import Period
from ikkan.history.records import RecordHistory, follow_records
from ikkan.history.summary import History, summarise
from ikkan.history.timeline import Life, Origin, Version
from ikkan.project.model import Project
from ikkan.project.past.snapshots import Snapshots, has_archive, open_snapshots
from ikkan.settings.sections.history import SECTION
from ikkan.text.fold import fold
from ikkan.text.words import Tokeniser


@dataclass(frozen=True)
class Request:
    source: Origin | None = None
    period: Period = field(default_factory=Period)
    terms: tuple[str, ...] = ()
    objects: bool = False
    search: str | None = None
    sort: Order | None = None


@dataclass(frozen=True)
class HistoryResult:
    history: History
    notices: list[str]
    notes: list[str]


def project_history(project: Project, request: Request) -> HistoryResult:
    """Raises NoHistoryError where there is none to read, or only a part."""
    if not all(map(fold, request.terms)):
        raise IkkanError("--term is empty", "give it a word or a phrase")
    tokeniser = Tokeniser(project.settings.japanese)
    with open_snapshots(project, request.source) as snapshots:
        gaps = project.settings.section(SECTION).gaps
        history = summarise(snapshots.timeline, request.period, tokeniser.words, request.terms, gaps)
        if request.objects:
            history = replace(history, objects=_records(snapshots, request.period))
    columns = searched(history.evolution, request.search) if request.search else history.evolution
    history = replace(history, evolution=sorted_by(columns, request.sort or "size"))
    unseen = request.source is None and history.source != "archive" and has_archive(project)
    notes = ["--source archive shows the history of the pages fetched from other sites"] if unseen else []
    return HistoryResult(history, snapshots.notices + tokeniser.notices, notes)


def _records(snapshots: Snapshots, period: Period) -> list[RecordHistory]:
    histories = []
    for life in snapshots.timeline.lives:
        versions = [version for version in life.versions if period.until is None or version.time <= period.until]
        if versions:
            histories += follow_records(versions[-1].name, _extracted(snapshots, life, versions, period))
    return sorted(histories, key=lambda record: record.page)


def _extracted(
    snapshots: Snapshots, life: Life, versions: list[Version], period: Period
) -> Iterator[tuple[int, list[Tree]]]:
    """The trees of each version, from the one that stood when the period began."""
    earlier = sum(not period.holds(version.time) for version in versions)
    for version in versions[max(0, earlier - 1) :]:
        try:
            trees = snapshots.reader.page(version, version.name).document.trees if life.at(version.step) else []
        except UnreadableError:
            snapshots.reader.damaged.add(version.name)
            continue
        yield version.time, trees
