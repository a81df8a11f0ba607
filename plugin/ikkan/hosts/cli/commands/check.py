import sys

import click

from ikkan.hosts.cli.findings_options import cache_option, findings_format_option
from ikkan.hosts.cli.options import commands_option, project_options, strict_option


@click.command()
@project_options
@commands_option
@findings_format_option
@strict_option
@cache_option
def check(
    path: str, config: str | None, allow_commands: bool, output_format: str, strict: bool, no_cache: bool
) -> None:
    """Check the declared constraints.

    PATH is any folder of a project, or a folder of HTML. An MkDocs site is rendered aside, and site/ is left alone.
    """
    from dataclasses import asdict

    from ikkan.hosts.cli import opening, output
    from ikkan.workflows.check.cached import check_with_cache

    project = opening.opened(path, config, allow_commands=allow_commands)
    result = check_with_cache(project, cached=not no_cache)
    output.print_notices(result.notes, "note")
    output.print_notices(result.notices)
    if not strict:
        opening.warn_of_stricter_build(project, result)
    closing_line = output.text_report(project.root).summary(result.findings, result.summary)
    closing_line = opening.site_line(project) + closing_line
    output.print_findings(
        result.findings,
        output_format,
        project,
        closing_line,
        result.excused,
        repaired=result.repaired.affordable,
        summary=asdict(result.summary),
        **opening.site_json(project),
    )
    sys.exit(output.exit_status(result.findings, strict))
