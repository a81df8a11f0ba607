"""The plugin's part in `mkdocs serve`: notices on the served pages, and a rebuild when a constraint changes."""

import os
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from posixpath import normpath
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from ikkan.errors import UnreadableError
from ikkan.findings import Finding, Location
from ikkan.project.mkdocs.pages import localised_name, page_name
from ikkan.project.model import Project
from ikkan.report.notice import with_notice
from ikkan.session.freshness import Follower, note_settings, note_sources
from ikkan.workflows.check import CheckResult
from ikkan.workspace.inputs import Stamp, stamp

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.livereload import LiveReloadServer
    from mkdocs.structure.files import File, Files

_INTERVAL = 0.25
_OF_EDITS = ("ikkan/left-behind", "ikkan/not-checked")


class Preview:
    """Lives as long as the server."""

    drafts: "BlogDrafts"

    def __init__(self) -> None:
        self.notices, self.rebuilder = Notices(), Rebuilder()


class BlogDrafts:
    """What Material's blog shows only when served. Make it before the blog's `on_config` hides the difference."""

    def __init__(self, config: "MkDocsConfig") -> None:
        blogs = (
            plugin.config for name, plugin in config.plugins.items() if name.split()[0] in ("blog", "material/blog")
        )
        self._blogs = [blog for blog in blogs if not blog["draft"]]

    def holds(self, file: "File") -> bool:
        """A draft, or an archive or a category that has nothing but drafts."""
        posts = getattr(file.page, "posts", None) if file.generated_by else None
        return all(map(self._is_draft, posts or [file.page]))

    def _is_draft(self, page: Any) -> bool:
        if not hasattr(page, "excerpt"):
            return False
        for blog in self._blogs:
            if page.file.src_uri.startswith(normpath(blog["post_dir"].format(blog=blog["blog_dir"])) + "/"):
                is_early = blog["draft_if_future_date"] and page.config.date.created > datetime.now(UTC)
                return bool(is_early if page.config.draft is None else page.config.draft)
        return False


class Notices:
    """They go into the server's temporary folder once the build is over, so no other plugin ever sees one."""

    def __init__(self) -> None:
        self._outputs: dict[str, set[Path]] = defaultdict(set)
        self._by_source: dict[Path, set[Path]] = defaultdict(set)
        self._showings: dict[Path, tuple[list[tuple[str, str]], str]] = {}

    def start_build(self) -> None:
        self._outputs.clear()
        self._by_source.clear()

    def add_files(self, files: "Files") -> None:
        for file in files.documentation_pages():
            for name in (page_name(file), localised_name(file)):
                self._outputs[name].add(Path(file.abs_dest_path))
            if file.abs_src_path:
                self._by_source[Path(file.abs_src_path)].add(Path(file.abs_dest_path))

    def show(self, result: CheckResult, root: Path) -> None:
        """Each finding on the pages of both its sides, or else on those that its constraint reads."""
        outcomes = {outcome.constraint.name: outcome for outcome in result.outcomes}
        shown: dict[Path, list[Finding]] = defaultdict(list)
        for finding in result.findings:
            places = [finding.location, *(each.location for each in finding.related)]
            names = {place.page for place in places}
            if not any(name in self._outputs for name in names) and (outcome := outcomes.get(finding.rule)):
                names = {page.name for page in (*outcome.every, *outcome.other)}
            outputs = {output for name in names for output in self._outputs.get(name or "", ())}
            for output in self._showing(places, root) if finding.rule in _OF_EDITS else outputs:
                shown[output].append(finding)
        self._write(shown)

    def _showing(self, places: Sequence[Location], root: Path) -> set[Path]:
        """`diff` names pages by their files. What it finds outside the site, as in the README, shows on every page."""
        sources = (Path(os.path.normpath(root / (place.page or place.file))) for place in places)
        outputs = {output for source in sources for output in self._by_source.get(source, ())}
        return outputs or set().union(*self._outputs.values())

    def show_everywhere(self, findings: Sequence[Finding]) -> None:
        """For a failure: a page with no notice would look as if it had passed."""
        self._write({output: findings for outputs in self._outputs.values() for output in outputs})

    def _write(self, shown: Mapping[Path, Sequence[Finding]]) -> None:
        before, self._showings = self._showings, {}
        # Under --dirty an unchanged page keeps its file, with the last notice in it.
        for output in before.keys() | shown.keys():
            findings = shown.get(output, ())
            about = sorted((finding.fingerprint, finding.message) for finding in findings)
            # A mistake that comes back is shown anew, though no browser may have seen the page while it was gone.
            former, showing = before.get(output, (None, ""))
            showing = showing if about == former else os.urandom(8).hex()
            if findings:
                self._showings[output] = about, showing
            with suppress(OSError):
                output.write_bytes(with_notice(output.read_bytes(), findings, showing))


class Rebuilder:
    """Follows what MkDocs doesn't. Its `watch` can't take a missing file, and can lose a replaced one."""

    def __init__(self) -> None:
        self._follower = Follower()
        self._lock, self._stopped = threading.Lock(), threading.Event()
        self._thread: threading.Thread | None = None
        self._left_to_mkdocs: list[Path] = []

    @contextmanager
    def reading_settings(self, root: Path, settings_file: Path | None) -> Iterator[None]:
        with self._lock:
            self._follower.begin()
        with self._follower.recording():
            note_settings(root, settings_file)
            yield

    @contextmanager
    def checking(self, project: Project | None) -> Iterator[None]:
        try:
            with self._follower.recording():
                if project:
                    note_sources(project)
                yield
        finally:
            with self._lock:
                self._follower.end(failed=project is None)

    def follow_includes(self, result: CheckResult) -> None:
        """Within `checking`, where reading a page's source is enough to have its includes followed."""
        for page in {page for outcome in result.outcomes for page in (*outcome.every, *outcome.other)}:
            with suppress(UnreadableError):
                _ = page.source

    def start(self, server: "LiveReloadServer", config: "MkDocsConfig") -> None:
        self._left_to_mkdocs = [Path(path) for path in (config.docs_dir, config.config_file_path, *config.watch)]
        folder = TemporaryDirectory(prefix="ikkan-")
        server.watch(folder.name)
        self._thread = threading.Thread(target=self._poll, args=(folder,), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        if self._thread:
            self._thread.join()

    def _poll(self, folder: "TemporaryDirectory[str]") -> None:
        told: dict[Path, Stamp] = {}
        with folder:
            while not self._stopped.wait(_INTERVAL):
                with self._lock:
                    changes = {path: stamp(path) for path in self._follower.changes() if not self._is_left(path)}
                # The changes stand until a build begins, and with a broken mkdocs.yml none does.
                if changes and changes != told:
                    with suppress(OSError):
                        Path(folder.name, "rebuild").write_text(ascii(changes), encoding="ascii")
                told = changes

    def _is_left(self, path: Path) -> bool:
        return any(path.is_relative_to(watched) for watched in self._left_to_mkdocs)
