import sys
from typing import TYPE_CHECKING

import click

from ikkan.hosts.cli.dates import past_options
from ikkan.hosts.cli.findings_options import findings_format_option
from ikkan.hosts.cli.options import project_options

if TYPE_CHECKING:
    from ikkan.history.timeline import Origin


@click.command()
@project_options
@past_options
@findings_format_option
@click.option("--strict", is_flag=True, help="Exit 1 if a page tied to an overdue one has changed since.")
def stale(
    path: str,
    config: str | None,
    source: "Origin | None",
    since: int | None,
    until: int | None,
    output_format: str,
    strict: bool,
) -> None:
    """List the pages that are overdue by their own rhythm.

    First come those tied, by a constraint, a translation or a near-duplicate, to a page that has changed since.
    Age alone never fails.
    """
    from dataclasses import asdict

    from ikkan.history.periods import Period
    from ikkan.history.stale import LEFT_BEHIND
    from ikkan.hosts.cli import opening, output
    from ikkan.report.terminal import counted
    from ikkan.workflows.stale import stale_pages

    project = opening.opened(path, config)
    result = stale_pages(project, source, Period(None, since, until))
    output.print_notices(result.notices)
    summary = result.summary
    closing_line = (
        f"{output.text_report(project.root).verdict(result.findings)}."
        f" Judged {counted(summary.pages, 'page')} as of {summary.date}."
    )
    if summary.without_rhythm:
        closing_line += f" Passed over {counted(summary.without_rhythm, 'page')} with too few edits to tell."
    output.print_findings(
        result.findings, output_format, project, closing_line, result.excused, summary=asdict(summary)
    )
    sys.exit(output.exit_status((finding for finding in result.findings if finding.kind == LEFT_BEHIND), strict))
