import sys

import click

from ikkan.hosts.cli.findings_options import findings_format_option
from ikkan.hosts.cli.options import project_options, strict_option


@click.command()
@project_options
@click.option("--staged", is_flag=True, help="Take what will be committed, not the working tree.")
@click.option(
    "--since",
    metavar="REV|DATE",
    help="Compare with where HEAD left this revision. With a date (2025-01-01, 1y), walk the commits since then.",
)
@click.option("--all", "guesses", is_flag=True, help="Add the weaker guesses.")
@findings_format_option
@strict_option
def diff(
    path: str, config: str | None, staged: bool, since: str | None, guesses: bool, output_format: str, strict: bool
) -> None:
    """Say what an edit left behind.

    Compares the working tree with HEAD, and finds the places that still say what the edit changed. It needs git,
    but no settings and no build.
    """
    from dataclasses import asdict

    from ikkan.hosts.cli import output
    from ikkan.hosts.cli.progress import progress
    from ikkan.project.model import open_project
    from ikkan.report.diff import closing_line, grouped
    from ikkan.workflows.diff import diff_project

    project = open_project(path, config)
    with progress() as track:
        result = diff_project(project, staged=staged, since=since, guesses=guesses, track=track)
    output.print_notices(result.notices)
    report = output.text_report(project.root)
    output.print_findings(
        result.findings,
        output_format,
        project.root,
        closing_line(report, result.findings, result.summary),
        result.excused,
        as_text=lambda: grouped(report, result.findings, result.behind),
        summary=asdict(result.summary),
    )
    sys.exit(output.exit_status(result.findings, strict))
