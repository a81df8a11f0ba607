"""How a site evolved."""

from dataclasses import dataclass, field, replace

from ikkan.errors import IkkanError
from ikkan.history.evolution import Order, searched, sorted_by
from ikkan.history.periods import Period
from ikkan.history.summary import History, summarise
from ikkan.history.timeline import Origin
from ikkan.settings.sections.history import SECTION
from ikkan.sources.project import Project
from ikkan.sources.snapshots import has_archive, open_snapshots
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
    columns = searched(history.evolution, request.search) if request.search else history.evolution
    history = replace(history, evolution=sorted_by(columns, request.sort or "size"))
    unseen = request.source is None and history.source != "archive" and has_archive(project)
    notes = ["--source archive shows the history of the pages fetched from other sites"] if unseen else []
    return HistoryResult(history, snapshots.notices + tokeniser.notices, notes)
