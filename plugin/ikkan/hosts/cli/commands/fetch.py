import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from ikkan.hosts.cli.options import format_option, project_options

if TYPE_CHECKING:
    from ikkan.project.model import Project


@click.command()
@project_options
@click.option("--all", "everything", is_flag=True, help="Ask for pages that are not due, too.")
@click.option("--import", "imports", metavar="WARC", multiple=True, help="Add a WARC file to the archive instead.")
@click.option("--export", metavar="WARC", help="Write the archive to a .warc or .warc.gz file instead.")
@format_option("text", "json")
def fetch(
    path: str, config: str | None, everything: bool, imports: tuple[str, ...], export: str | None, output_format: str
) -> None:
    """Collect the remote pages that are due.

    These are the pages that constraints name with `url`, and the sites under `remotes`. They are kept in
    .ikkan/archive/, where the other commands read them. Exits 1 if a page failed; its last good copy is kept.
    """
    from ikkan.project.model import open_project

    if everything + bool(imports) + (export is not None) > 1:
        raise click.UsageError("give only one of --all, --import and --export")
    project, as_json = open_project(path, config), output_format == "json"
    if imports:
        _import(project, imports, as_json)
    elif export is not None:
        _export(project, export, as_json)
    else:
        _fetch(project, everything, as_json)


def _fetch(project: "Project", everything: bool, as_json: bool) -> None:
    from ikkan.hosts.cli import output
    from ikkan.report.fetch import fetch_json, fetch_text
    from ikkan.workflows.fetch import fetch_project

    with _progress() as on_page:
        result = fetch_project(project, everything=everything, on_page=on_page)
    output.print_notices(result.notices)
    if as_json:
        output.print_json(fetch_json(result.pages))
    else:
        click.echo(fetch_text(result.pages, output.has_colour(sys.stdout)))
    sys.exit(int(any(page.status == "failed" for page in result.pages)))


def _import(project: "Project", files: tuple[str, ...], as_json: bool) -> None:
    from dataclasses import asdict

    from ikkan.hosts.cli import output
    from ikkan.report.fetch import import_text
    from ikkan.report.json import VERSION
    from ikkan.workflows.fetch import import_warcs

    imported = [asdict(each) for each in import_warcs(project, files)]
    if as_json:
        output.print_json({"version": VERSION, "imported": imported})
    else:
        click.echo("\n".join(import_text(**each) for each in imported))


def _export(project: "Project", file: str, as_json: bool) -> None:
    from ikkan.hosts.cli import output
    from ikkan.report.json import VERSION
    from ikkan.report.terminal import counted, safe
    from ikkan.workflows.fetch import export_warc

    versions = export_warc(project, file)
    if as_json:
        output.print_json({"version": VERSION, "exported": {"file": file, "versions": versions}})
    else:
        click.echo(f"Wrote {counted(versions, 'version')} to {safe(file)}.")


@contextmanager
def _progress() -> Iterator[Callable[[str], None]]:
    from ikkan.hosts.cli.output import has_colour

    if not has_colour(sys.stderr):
        yield lambda url: None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("Fetching") as status:
        yield lambda url: status.update(Text(url, no_wrap=True, overflow="ellipsis"))
