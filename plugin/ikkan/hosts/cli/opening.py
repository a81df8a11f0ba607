"""Opening a command's project, and saying what its site was taken to be."""

from dataclasses import asdict
from posixpath import normpath
from typing import TYPE_CHECKING, Any

import click

from ikkan.hosts.cli import output
from ikkan.hosts.cli.options import NO_BUILD
from ikkan.project.description import SiteFolder, describe_site
from ikkan.project.mkdocs.config import why_warnings_fail
from ikkan.project.model import Project, open_project
from ikkan.report.terminal import safe

if TYPE_CHECKING:
    from ikkan.workflows.check import CheckResult

_NAMES = {"github": "Markdown", "mkdocs": "MkDocs", "vitepress": "VitePress", "mdbook": "mdBook"}
_MOST_NAMED = 4


def may_build() -> bool:
    return not click.get_current_context().meta.get(NO_BUILD)


def opened(path: str, config: str | None, *, allow_commands: bool = False) -> Project:
    return open_project(path, config, build=may_build(), allow_commands=allow_commands)


def warn_of_old_build(project: Project) -> None:
    """For the commands that don't report it as a finding."""
    if project.html_folder:
        from ikkan.project.built.staleness import stale_build

        output.print_notices(f"{each.message}: {each.help}" for each in stale_build(project))


def warn_of_stricter_build(project: Project, result: "CheckResult") -> None:
    """Or a check that passes would be followed by a build that fails."""
    config = project.mkdocs_config
    has_only_warnings = result.findings and not output.exit_status(result.findings, strict=False)
    if config and has_only_warnings and (option := why_warnings_fail(config)):
        output.print_notices(
            [f"warnings fail the build, as {config.name} has `{option}`; to fail here too, pass --strict"]
        )


def site_json(project: Project) -> dict[str, Any]:
    return {"site": list(map(asdict, describe_site(project)))}


def site_line(project: Project) -> str:
    """With its line end. Empty if there is no site."""
    way = output.text_report(project.root).prefix
    parts = [_said(each, way, is_only=not number) for number, each in enumerate(describe_site(project))]
    more = [f"and {len(parts) - _MOST_NAMED} more"] if len(parts) > _MOST_NAMED else []
    return safe(f"Site: {'; '.join(parts[:_MOST_NAMED] + more)}.") + "\n" if parts else ""


def _said(part: SiteFolder, way: str, *, is_only: bool) -> str:
    folder, config = normpath(way + part.folder), part.config and normpath(way + part.config)
    generator = _NAMES.get(part.generator or "") or (part.generator or "").title()
    folder = "this folder" if folder == "." else f"{folder}/"
    if part.read == "html":
        return f"the HTML in {folder}"
    if part.read == "mkdocs build":
        return f"what {config} builds"
    if part.generator == "github" and part.folder == ".":
        return "the repository's Markdown" if is_only else "the other Markdown"
    return f"{folder}, read as {generator} sources" + (f" ({config})" if config else "")
