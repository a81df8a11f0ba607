import gc
import sys

import click

from ikkan.hosts.cli.findings_options import findings_format_option
from ikkan.hosts.cli.options import project_options, strict_option


@click.command()
@project_options
@click.option("--language", "languages", metavar="TAG", multiple=True, help="Only this translation. May be repeated.")
@click.option(
    "--fine",
    metavar="FILE[:LINE]",
    multiple=True,
    help="Record the findings there as fine, until the original changes again. May be repeated.",
)
@findings_format_option
@strict_option
def translations(
    path: str, config: str | None, languages: tuple[str, ...], fine: tuple[str, ...], output_format: str, strict: bool
) -> None:
    """Say which translations are behind, and what to change.

    Reports untranslated pages, what one side lacks, facts that differ, and sections whose original has changed since
    they were translated. It reads the sources, and needs no settings and no build.
    """
    from dataclasses import asdict

    from ikkan.hosts.cli import output
    from ikkan.hosts.cli.progress import progress
    from ikkan.project.model import open_project
    from ikkan.report.translations import pages_json, summary_text, table
    from ikkan.workflows.translations import translation_findings

    gc.set_threshold(500_000)  # nearly all that a page makes is freed with it, unsearched
    project = open_project(path, config)
    with progress() as track:
        result = translation_findings(project, languages, fine=fine, track=track)
    output.print_notices(result.notices)
    verdict = output.text_report(project.root).verdict(result.findings)
    closing_line = f"{table(result.pages)}\n\n{verdict}. {summary_text(result.summary)}"
    summary, pages = asdict(result.summary), pages_json(result.pages)
    output.print_findings(
        result.findings, output_format, project, closing_line, result.excused, summary=summary, pages=pages
    )
    sys.exit(output.exit_status(result.findings, strict))
