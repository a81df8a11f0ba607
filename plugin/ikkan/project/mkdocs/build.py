"""Running a site's real build, into a temporary folder, for the pages that a command needs."""

import io
import logging
import os
import traceback
from collections.abc import Callable, Iterator, Set
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from ikkan.document.site import Site
from ikkan.errors import IkkanError
from ikkan.project.mkdocs.config import choose_host
from ikkan.project.model import Project
from ikkan.text.conflicts import CONFLICT, RESOLVING, conflict_line
from ikkan.workspace.disk import relative
from ikkan.workspace.inputs import note_missing
from ikkan.workspace.lookups import noting_lookups
from ikkan.workspace.unsaved import standing_in

if TYPE_CHECKING:
    from ikkan.project.mkdocs.capture import Capture
    from ikkan.project.mkdocs.renderings import Renderings

_NOT_INSTALLED = (
    "install it beside ikkan; or read the Markdown as it stands, with --no-build or `build: false` in ikkan.yml; "
    "or build the site another way and set `site` to the built folder"
)
_IN_A_HOOK = (
    "list its package under the hook's `additional_dependencies` in .pre-commit-config.yaml, "
    "or use the `ikkan-system` hook with the site's environment active"
)


def render(project: Project, wanted: Callable[[str], bool], renderings: "Renderings | None" = None) -> Site:
    """The pages that `wanted` accepts by name. The others are blanked, which leaves these byte for byte the same."""
    return _captured(project, wanted, renderings).site()


class WarmBuild:
    """For a process that renders one site again and again."""

    def __init__(self, renderings: "Renderings") -> None:
        self._renderings = renderings
        self._last: Capture | None = None

    def render(self, project: Project, wanted: Callable[[str], bool], edited: Set[Path] | None) -> Site:
        """As `render`. `edited` is all that has changed since the last call, if that was only Markdown files."""
        last, self._last = self._last, None
        with noting_lookups():
            if last and edited is not None:
                with _building(project):
                    if site := last.render_again(edited):
                        self._last = last
                        return site
            self._last = _captured(project, wanted, self._renderings)
        return self._last.site()


def _captured(project: Project, wanted: Callable[[str], bool], renderings: "Renderings | None") -> "Capture":
    assert project.mkdocs_config is not None
    choose_host(project.mkdocs_config)
    from ikkan.project.mkdocs.capture import Capture

    folders = _working_folders(project, project.mkdocs_config.parent)
    capture = Capture(project, wanted, renderings, folders)
    try:
        _build(project, capture)
    except IkkanError:
        if not capture.has_skipped:
            raise
        # A plugin may need what was skipped. Only a build of everything shows that the fault is the site's.
        _build(project, capture := Capture(project, lambda _: True, None, folders))
    if renderings:
        renderings.finish()
    return capture


def _working_folders(project: Project, home: Path) -> list[Path]:
    """A site may be built from a folder above it, with `mkdocs build -f`: from this one, or the repository's top."""
    here, top = Path.cwd(), project.checkout.top
    likeliest_first = (here, home, top) if project.started_at_config else (home, here, top)
    return list(dict.fromkeys(folder for folder in likeliest_first if home.is_relative_to(folder)))


@contextmanager
def _building(project: Project) -> Iterator[None]:
    home = project.mkdocs_config.parent if project.mkdocs_config else project.root
    with chdir(home), _quietly() as errors:  # snippet paths follow the working directory
        try:
            yield
        except IkkanError:
            raise
        except (Exception, SystemExit) as error:
            if _is_ikkans_own(error):
                raise
            failure = _failure(project, errors, error)
            note_missing(failure.cause, [home])
            raise failure from None


def _is_ikkans_own(error: BaseException) -> bool:
    """Whether ikkan's code had the last word, and hadn't handed back to the build."""
    modules = [frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__)]
    go_betweens = noting_lookups.__module__, standing_in.__module__
    packages: list[str] = [name.partition(".")[0] for name in modules if name not in go_betweens]
    return [name for name in packages if name in ("ikkan", "mkdocs", "properdocs")][-1] == "ikkan"


def _build(project: Project, capture: "Capture") -> None:
    from mkdocs.commands.build import build
    from mkdocs.config import load_config

    from ikkan.project.mkdocs.capture import AllRendered

    with TemporaryDirectory(prefix="ikkan-") as site_dir, _building(project):
        _forget_the_last_build()
        config = load_config(os.fspath(project.mkdocs_config or ""), site_dir=site_dir, strict=False)
        capture.load_config({})
        config.plugins["ikkan-capture"] = capture
        config.plugins.on_startup(command="build", dirty=False)
        try:
            with suppress(AllRendered):
                build(config)
        finally:
            config.plugins.on_shutdown()


def _forget_the_last_build() -> None:
    """MkDocs keeps plugins and hooks for as long as its process lives, with whatever they have gathered."""
    from mkdocs.config.defaults import MkDocsConfig

    options: dict[str, Any] = dict(MkDocsConfig._schema)
    options["plugins"].plugin_cache.clear()
    options["hooks"]._load_hook.cache_clear()


class _Errors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


@contextmanager
def _quietly() -> Iterator[list[str]]:
    """The build's warnings are its own business, and blanked pages cause false ones. Its errors are kept."""
    errors, chatter = _Errors(), io.TextIOWrapper(io.BytesIO(), "utf-8", "replace")
    loggers = [
        (logger, logger.handlers, logger.propagate) for logger in map(logging.getLogger, ("mkdocs", "properdocs"))
    ]
    for logger, _, _ in loggers:
        logger.handlers, logger.propagate = [errors], False
    try:
        with redirect_stdout(chatter), redirect_stderr(chatter):
            yield errors.messages
    finally:
        for logger, handlers, propagate in loggers:
            logger.handlers, logger.propagate = handlers, propagate


def _failure(project: Project, errors: list[str], error: BaseException) -> IkkanError:
    said = str(getattr(error, "message", None) or error)
    if not said.startswith("Aborted with") and not any(said in message for message in errors):
        errors = [*errors, said or type(error).__name__]
    cause = "\n  ".join(line for message in errors for line in message.splitlines() if line.strip())
    config = relative(project.mkdocs_config or project.root, project.root)
    with suppress(OSError):
        if line := conflict_line((project.root / config).read_text("utf-8", "replace")):
            return IkkanError(f"{config}:{line}:1: {CONFLICT}", RESOLVING)
    if any(
        sign in cause
        for sign in ("is not installed", "Unrecognised theme", "Failed to load extension", "No module named")
    ):
        remedy = _IN_A_HOOK if os.environ.get("PRE_COMMIT") else _NOT_INSTALLED
    else:
        remedy = f"correct it; `mkdocs build` in the folder of {config} fails in the same way"
    return IkkanError(f"the site of {config} doesn't build:\n  {cause}", remedy)
