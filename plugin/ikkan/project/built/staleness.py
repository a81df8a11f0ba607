"""Whether a built site is older than its sources."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from ikkan.findings import Finding, Location, fingerprint
from ikkan.project.built.origins import Origins, origins_of, pages_at
from ikkan.project.model import Project
from ikkan.project.sources.layout import holds
from ikkan.project.sources.options import front_matter
from ikkan.project.sources.urls import url_of
from ikkan.workspace.disk import relative
from ikkan.workspace.git import NoHistoryError, Repository
from ikkan.workspace.inputs import note_input

RULE = "ikkan/stale-build"


def stale_build(project: Project) -> list[Finding]:
    """One warning, at the source that was changed last or else at a page whose source is gone; or none."""
    built, top, origins = project.html_folder or project.root, project.checkout.top, origins_of(project)
    sources, layouts, pages = origins
    homes = {layout.home for layout in layouts}
    folders = [layout.folder for layout in (*layouts, *sources.layouts) if layout.home in homes]
    names = [name for name in sources.pages if any(holds(folder, name) for folder in folders) and sources.url(name)]
    names = sorted({*names, *pages.values()})
    if not names:
        return []
    paths = {name: top / name for name in names}
    for path in paths.values():
        note_input(path)
    # A generator may leave alone a page whose text stays the same, so only the last page that it wrote tells.
    finished = max(_written(built / page) for page in pages)
    commit, changed = _as_committed(built, top) or ("", {name for name in names if _written(paths[name]) > finished})
    newer = sorted((name for name in names if name in changed), key=lambda name: -_written(paths[name]))
    # The reflog knows what was checked out at the time of the build. A page may also have been committed since.
    revisions = [commit] if commit else [f"HEAD@{{@{finished // 10**9} +0000}}", "HEAD"]
    gone = {
        name: page
        for name, page in _left_over(built, top, origins, revisions)
        if commit or _last_deletion(top / name) > finished
    }
    if not newer and not gone:
        return []
    files = [*map(sources.file, newer), *(f"the deletion of {sources.file(name)}" for name in sorted(gone))]
    place = files[0] if newer else relative(built / gone[min(gone)], project.root)
    return [_warning(relative(built, project.root), files, place)]


def _as_committed(built: Path, top: Path) -> tuple[str, Collection[str]] | None:
    """The commit of a build that is in git as it stands, and what changed since. A checkout's times tell nothing."""
    with suppress(NoHistoryError):
        repository = Repository(top)
        folder = repository.path_of(built)
        if folder and (commit := repository.last_commit_to(folder)):
            changed = set(repository.changed_since(commit))
            return None if any(holds(folder, name) for name in changed) else (commit, changed)
    return None


def _left_over(built: Path, top: Path, origins: Origins, revisions: list[str]) -> Iterator[tuple[str, str]]:
    """Each deleted source with its built page. Only git tells such a page from one that never had a source."""
    with suppress(NoHistoryError), Repository(top) as repository:
        deleted = {name: blob for each in revisions for name, blob in repository.deleted_since(each).items()}
        for name, blob in deleted.items():
            if origins.sources.is_page(name) and (layout := origins.sources.layout(name)) in origins.layouts:
                url = url_of(layout, name, front_matter(repository.read(blob).decode("utf-8-sig", "replace")))
                yield from ((name, page) for page in pages_at(built, url) if page not in origins.pages)


def _last_deletion(gone: Path) -> int:
    """At the latest: deleting a file is a change to its folder."""
    return next(filter(None, map(_written, gone.parents)), 0)


def _written(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0


def _warning(built: str, files: list[str], place: str) -> Finding:
    others = {0: "", 1: " and 1 other source"}.get(len(files) - 1, f" and {len(files) - 1:,} other sources")
    return Finding(
        RULE,
        "warning",
        "stale-build",
        f"the build in {'this folder' if built == '.' else f'{built}/'} is older than {files[0]}{others}",
        Location(place),
        fingerprint=fingerprint(RULE, "stale-build", built, (), ""),
        help="rebuild the site, as only what was built has been read",
    )
