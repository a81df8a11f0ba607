import sys
from typing import TYPE_CHECKING

import click

from ikkan.hosts.cli.findings_options import cache_option
from ikkan.hosts.cli.options import commands_option, project_options, strict_option
from ikkan.hosts.cli.workers import worker_options

if TYPE_CHECKING:
    from ikkan.parallel.executor import Workers


@click.command()
@project_options
@commands_option
@click.option("--output", "-o", "file", metavar="FILE", required=True, help="The HTML file to write.")
@click.option("--term", "terms", metavar="WORD", multiple=True, help="Follow a word over time. May be repeated.")
@click.option("--since", metavar="REV|DATE", help="Show what the edits since then left behind, as `ikkan diff` does.")
@strict_option
@cache_option
@worker_options
def report(
    path: str,
    config: str | None,
    allow_commands: bool,
    file: str,
    terms: tuple[str, ...],
    since: str | None,
    strict: bool,
    no_cache: bool,
    workers: "Workers",
) -> None:
    """Write all of it as one HTML page.

    Constraints, findings, suggestions, near-duplicates, link labels and history. The page loads nothing, so it can
    be sent as it is. It is written whatever is found; the exit status is that of `check`.
    """
    import os
    from pathlib import Path

    from ikkan.errors import IkkanError
    from ikkan.hosts.cli import opening, output
    from ikkan.report.terminal import safe
    from ikkan.workflows.check.copies import copy_notes
    from ikkan.workflows.report import write_report
    from ikkan.workflows.report.output import leaving_a_gap

    given, target = (Path(os.path.normpath(Path(name).absolute())) for name in (path, file))
    with leaving_a_gap(given.parent if given.is_file() else given, target):
        project = opening.opened(path, config, allow_commands=allow_commands)
        written = write_report(project, target, terms=terms, since=since, workers=workers, cached=not no_cache)
    output.print_notices(written.notices)
    output.print_notices(copy_notes(project, whole_sites=True), "note")
    if written.unchecked:
        raise IkkanError(f"wrote {file}, but the constraints could not be checked", written.unchecked.remedy)
    click.echo(f"Wrote {safe(file)}. {output.text_report(project.root).verdict(written.findings)}.")
    sys.exit(output.exit_status(written.findings, strict))
