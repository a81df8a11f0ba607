from typing import TYPE_CHECKING

import click

from ikkan.hosts.cli.options import format_option, project_options
from ikkan.hosts.cli.workers import worker_options

if TYPE_CHECKING:
    from ikkan.parallel.executor import Workers


@click.command()
@project_options
@click.option("--top", type=click.IntRange(min=1), default=20, show_default=True, metavar="N", help="How many to list.")
@click.option(
    "--accept",
    multiple=True,
    metavar="ID",
    help="Add it to constraints/suggested.yml. `all` takes the listed ones that hold.",
)
@click.option(
    "--keep-differences",
    is_flag=True,
    help="Accept those that almost hold too, with today's differences under `except`.",
)
@click.option("--reject", multiple=True, metavar="ID", help="Never suggest it again.")
@click.option("--interactive", "-i", is_flag=True, help="Decide on each in turn.")
@format_option("text", "json")
@worker_options
def suggest(
    path: str,
    config: str | None,
    top: int,
    accept: tuple[str, ...],
    keep_differences: bool,
    reject: tuple[str, ...],
    interactive: bool,
    output_format: str,
    workers: "Workers",
) -> None:
    """Find what the site repeats, and suggest constraints.

    --accept and --reject may be given several times. A suggestion that doesn't hold is accepted as a warning,
    unless its differences are kept.
    """

    from ikkan.hosts.cli import deciding, opening, output
    from ikkan.hosts.cli.progress import progress
    from ikkan.workflows.check.copies import copy_notes
    from ikkan.workflows.suggest import suggest_project

    if interactive and (accept or reject or output_format == "json"):
        raise click.UsageError("--interactive can't be combined with --accept, --reject or --format json")
    if "all" in reject or not set(accept).isdisjoint(reject):
        raise click.UsageError("--reject takes the ID of a suggestion that --accept doesn't name")
    if keep_differences and not (accept or interactive):
        raise click.UsageError("--keep-differences needs --accept or --interactive")
    project = opening.opened(path, config)
    with progress() as track:
        ids = [name for name in (*accept, *reject) if name != "all"]
        result = suggest_project(project, top=top, ids=ids, workers=workers, track=track)
    output.print_notices(result.notices)
    opening.warn_of_old_build(project)
    output.print_notices(copy_notes(project, whole_sites=True), "note")
    if interactive:
        deciding.ask(project, result.suggestions, keep_differences)
    elif accept or reject:
        deciding.decide(project, result, accept, reject, output_format, keep_differences)
    else:
        deciding.show(project, result.suggestions, output_format)
