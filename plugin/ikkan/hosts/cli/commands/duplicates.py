import sys
from typing import TYPE_CHECKING

import click

from ikkan.hosts.cli.findings_options import findings_format_option
from ikkan.hosts.cli.options import project_options, strict_option
from ikkan.hosts.cli.workers import worker_options

if TYPE_CHECKING:
    from ikkan.parallel.executor import Workers


@click.command()
@project_options
@findings_format_option
@strict_option
@worker_options
def duplicates(path: str, config: str | None, output_format: str, strict: bool, workers: "Workers") -> None:
    """Find things that two pages describe differently.

    Values that conflict come first, then records that one copy lacks, then prose that differs by a word or a number.
    """
    from dataclasses import asdict

    from ikkan.hosts.cli import opening, output
    from ikkan.hosts.cli.progress import progress
    from ikkan.report.duplicates import clusters_json, summary_text
    from ikkan.workflows.check.copies import copy_notes
    from ikkan.workflows.duplicates import duplicates_project

    project = opening.opened(path, config)
    with progress() as track:
        result = duplicates_project(project, workers=workers, track=track)
    output.print_notices(result.notices)
    opening.warn_of_old_build(project)
    output.print_notices(copy_notes(project, whole_sites=True), "note")
    closing_line = f"{output.text_report(project.root).verdict(result.findings)}. {summary_text(result.summary)}"
    more = {
        **opening.site_json(project),
        "summary": asdict(result.summary),
        "clusters": clusters_json(result.clusters, result.finding_of),
    }
    closing_line = opening.site_line(project) + closing_line
    output.print_findings(result.findings, output_format, project, closing_line, result.excused, **more)
    sys.exit(output.exit_status(result.findings, strict))
