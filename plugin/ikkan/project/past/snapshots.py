"""A project's past, from git, from dated folders or from the archive."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from ikkan.history.timeline import Life, Origin, Timeline
from ikkan.project.mkdocs.config import written_texts
from ikkan.project.model import Project
from ikkan.project.past.dated_folders import folder_timeline, is_series
from ikkan.project.past.git_history import blob_reader, timeline_of
from ikkan.project.past.versions import VersionReader
from ikkan.project.sources.layout import joined
from ikkan.project.sources.names import is_never_a_page
from ikkan.store.database import archive_file
from ikkan.text.endings import HTML_ENDINGS, MARKDOWN_ENDINGS, SOURCE_ENDINGS
from ikkan.text.globs import Glob, covered
from ikkan.workspace.disk import relative
from ikkan.workspace.git import Commit, NoHistoryError, PartialHistoryError, Repository


@dataclass(frozen=True)
class Snapshots:
    timeline: Timeline
    reader: VersionReader
    last_seen: Mapping[str, int] = field(default_factory=dict)
    """When each page was last looked at. Empty for git, which is up to date."""

    @property
    def notices(self) -> list[str]:
        """What the user should be told once the work is done."""
        damaged = sorted(self.reader.damaged)
        return [f"a version of {name} is damaged, and was read as far as it could be" for name in damaged]


@contextmanager
def open_snapshots(project: Project, origin: Origin | None = None) -> Iterator[Snapshots]:
    """By default from git; but a project may be nothing but dated folders, or have no past but its archive."""
    if origin == "folders" or (origin is None and project.html_folder == project.root and is_series(project.root)):
        timeline, reader = folder_timeline(project)
        yield Snapshots(timeline, reader, {life.name: timeline.times[-1] for life in timeline.lives})
        return
    with ExitStack() as stack:
        try:
            snapshots = stack.enter_context(from_archive(project) if origin == "archive" else _from_git(project))
        except NoHistoryError as error:
            if origin or isinstance(error, PartialHistoryError) or not has_archive(project):
                raise
            snapshots = stack.enter_context(from_archive(project))
        yield snapshots


def has_archive(project: Project) -> bool:
    return archive_file(project.root).is_file()


@contextmanager
def from_archive(project: Project, urls: Container[str] | None = None) -> Iterator[Snapshots]:
    """Of these URLs, or else of all that `exclude` leaves."""
    from ikkan.project.past.archived import archive_timeline
    from ikkan.store.archive import read_archive

    with read_archive(project.root) as archive:
        exclude = project.settings.exclude
        versions = [
            each
            for each in archive.versions()
            if (not covered(each.url, exclude) if urls is None else each.url in urls)
        ]
        if not versions:
            raise NoHistoryError("the archive is empty", "run `ikkan fetch`, or import a WARC file with its --import")
        last_seen = {sighting.version.url: int(sighting.version.time) for sighting in archive.sightings()}
        yield Snapshots(*archive_timeline(project, archive, versions), last_seen)


@contextmanager
def _from_git(project: Project) -> Iterator[Snapshots]:
    places, left_out = _places(project)
    # The pages may be in a repository of their own, as a submodule.
    inside = places[0][0] if project.mkdocs_config and places[0][0].is_dir() else project.root
    with Repository(inside) as repository:
        if repository.cuts:
            raise PartialHistoryError(
                f"{repository.top} is a shallow clone, so it lacks most of the pages' history",
                "run `git fetch --unshallow`; in CI, set `fetch-depth: 0` (GitHub) or `GIT_DEPTH: 0` (GitLab)",
            )
        reader = blob_reader(repository, project.settings.content_rules)
        commits = repository.commits(sorted({ending for _, endings in places for ending in endings}))
        candidates = [
            replace(_without(timeline_of(repository, _only(commits, endings), inner, reader), left_out), folder=name)
            for folder, endings in places
            if (inner := repository.path_of(folder)) is not None
            for name in ["" if folder == project.root else relative(folder, project.root)]
        ]
        timeline = max(candidates, key=lambda each: len(each.pages_at(len(each.times))), default=None)
        if timeline is None or not timeline.lives:
            raise NoHistoryError(
                f"git has no Markdown or HTML page in {places[0][0]}",
                "commit the pages; or, for a site built from other sources, keep its builds in dated folders",
            )
        yield Snapshots(timeline, reader)


def _places(project: Project) -> tuple[list[tuple[Path, Sequence[str]]], Callable[[str], bool]]:
    """Where the pages' sources may be, with their endings; and which names there are no pages."""
    exclude = project.settings.exclude
    sources = project.sources
    if sources.own and not (project.html_folder and not project.mkdocs_config):
        endings = sorted({ending for layout in sources.own for ending in layout.endings})
        return [(project.path(sources.folder), endings)], lambda name: not sources.is_own(joined(sources.folder, name))
    if project.mkdocs_config:  # whose pages are gone, or that has an unusual name
        folder = project.mkdocs_config.parent / written_texts(project.mkdocs_config).get("docs_dir", "docs")
        return [(folder, MARKDOWN_ENDINGS)], lambda name: "/." in f"/{name}" or covered(name, exclude)
    docs = project.path(sources.folder) if sources.own else project.root / "docs"
    if not sources.own and (docs / "src/content/docs").is_dir():  # where Starlight's links start from
        docs /= "src/content/docs"
    inner = f"{relative(docs, project.root)}/"
    exclude += tuple(Glob(glob.text.removeprefix(inner)) for glob in exclude if docs.is_dir() and not sources.own)
    places = [(docs if docs.is_dir() else project.root, SOURCE_ENDINGS), (project.html_folder, HTML_ENDINGS)]
    return [
        (folder, endings) for folder, endings in places if folder
    ], lambda name: "/." in f"/{name}" or is_never_a_page(name) or covered(name, exclude)


def _only(commits: Sequence[Commit], endings: Sequence[str]) -> list[Commit]:
    def wanted(path: str | None) -> str | None:
        return path if path and path.lower().endswith(tuple(endings)) else None

    return [
        commit._replace(changes=[c._replace(old=wanted(c.old), new=wanted(c.new)) for c in commit.changes])
        for commit in commits
    ]


def _without(timeline: Timeline, left_out: Callable[[str], bool]) -> Timeline:
    hidden = set(filter(left_out, {version.name for life in timeline.lives for version in life.versions}))
    lives = (
        Life([version._replace(shown=False) if version.name in hidden else version for version in life.versions])
        for life in timeline.lives
    )
    return replace(timeline, lives=[life for life in lives if any(version.shown for version in life.versions)])
