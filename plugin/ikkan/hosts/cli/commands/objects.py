import sys
from typing import TYPE_CHECKING

import click

from ikkan.hosts.cli.options import format_option, project_options
from ikkan.hosts.cli.workers import worker_options

if TYPE_CHECKING:
    from ikkan.parallel.executor import Workers
    from ikkan.text.globs import Glob


def _globs(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> list["Glob"]:
    from ikkan.text.globs import Glob

    try:
        return list(map(Glob, texts))
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@project_options
@click.option(
    "--page", "globs", metavar="GLOB", multiple=True, callback=_globs, help="Only these pages. May be repeated."
)
@format_option("text", "json", "csv")
@worker_options
def objects(path: str, config: str | None, globs: list["Glob"], output_format: str, workers: "Workers") -> None:
    """Print the objects that the pages describe.

    They come from tables, definition lists, lists and sections with labelled fields, and from the examples under
    `objects` in ikkan.yml.
    """
    from ikkan.hosts.cli import opening, output
    from ikkan.report.objects import objects_csv, objects_json, objects_text
    from ikkan.workflows.objects import list_objects

    project = opening.opened(path, config)
    notices: list[str] = []
    listings = list_objects(project, globs, workers, notices)
    if output_format == "json":
        output.print_json(objects_json(listings))
    elif output_format == "csv":
        sys.stdout.buffer.writelines(rows.encode() for rows in objects_csv(listings))
        sys.stdout.buffer.flush()
    else:
        for line in objects_text(listings, output.text_report(project.root)):
            click.echo(line)
    output.print_notices(notices)
    opening.warn_of_old_build(project)
