"""Whether a built site is older than its sources."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from ikkan.findings import Finding, Location, fingerprint
from ikkan.project.built.origins import origins_of
from ikkan.project.model import Project
from ikkan.project.sources.layout import holds
from ikkan.workspace.disk import relative
from ikkan.workspace.git import NoHistoryError, Repository
from ikkan.workspace.inputs import note_input

RULE = "ikkan/stale-build"


def stale_build(project: Project) -> list[Finding]:
    """One warning, at the source that was changed last, or none."""
    built, (sources, layouts, pages) = project.html_folder or project.root, origins_of(project)
    homes = {layout.home for layout in layouts}
    folders = [layout.folder for layout in (*layouts, *sources.layouts) if layout.home in homes]
    names = [name for name in sources.pages if any(holds(folder, name) for folder in folders) and sources.url(name)]
    names = sorted({*names, *pages.values()})
    if not names:
        return []
    paths = {name: project.checkout.top / name for name in names}
    for path in paths.values():
        note_input(path)
    changed = _changed_since_committed(built, project.checkout.top)
    if changed is None:
        # A generator may leave alone a page whose text stays the same, so only the last page that it wrote tells.
        finished = max(_written(built / page) for page in pages)
        changed = [name for name, path in paths.items() if _written(path) > finished]
    newer = sorted((name for name in names if name in changed), key=lambda name: -_written(paths[name]))
    return [_warning(relative(built, project.root), list(map(sources.file, newer)))] if newer else []


def _changed_since_committed(built: Path, top: Path) -> Collection[str] | None:
    """For a build that is in git as it stands. A checkout's times say nothing of which came first."""
    with suppress(NoHistoryError):
        repository = Repository(top)
        folder = repository.path_of(built)
        if folder and (changed := repository.changed_since_last_commit_to(folder)) is not None:
            return None if any(holds(folder, name) for name in changed) else set(changed)
    return None


def _written(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0


def _warning(built: str, files: list[str]) -> Finding:
    others = {0: "", 1: " and 1 other source"}.get(len(files) - 1, f" and {len(files) - 1:,} other sources")
    return Finding(
        RULE,
        "warning",
        "stale-build",
        f"the build in {'this folder' if built == '.' else f'{built}/'} is older than {files[0]}{others}",
        Location(files[0]),
        fingerprint=fingerprint(RULE, "stale-build", built, (), ""),
        help="rebuild the site, as only what was built has been read",
    )
