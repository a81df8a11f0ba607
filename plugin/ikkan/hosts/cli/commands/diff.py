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
@click.option(
    "--tie",
    "tied",
    metavar="ID",
    multiple=True,
    help="Write a constraint that keeps a finding's two places in step. FILE:LINE names it too. May be repeated.",
)
@click.option(
    "--may-differ",
    "differing",
    metavar="ID",
    multiple=True,
    help="Record that a finding's two places may differ. May be repeated.",
)
@click.option("--hook", is_flag=True, help="For pre-commit: take what is being committed, or pushed.")
@findings_format_option
@strict_option
def diff(
    path: str,
    config: str | None,
    staged: bool,
    since: str | None,
    guesses: bool,
    tied: tuple[str, ...],
    differing: tuple[str, ...],
    hook: bool,
    output_format: str,
    strict: bool,
) -> None:
    """Say what an edit left behind.

    Compares the working tree with HEAD, and finds the places that still say what the edit changed. It needs git,
    but no settings and no build.
    """
    from ikkan.hosts.cli import left_behind, opening, output
    from ikkan.hosts.cli.progress import progress
    from ikkan.workflows.diff import diff_project

    project = opening.opened(path, config)
    if hook:
        from ikkan.hosts.hook import hooks_edit

        if (result := hooks_edit(project, since=since, guesses=guesses)) is None:
            click.echo("This starts the history, so nothing can have been left behind.", err=True)
            return
        staged, since = False, since or result.base[:12]  # the hint must still work after the commit
    else:
        with progress() as track:
            result = diff_project(project, staged=staged, since=since, guesses=guesses, track=track)
    output.print_notices(result.notices)
    if tied or differing:
        left_behind.decide(project, result, tied, differing, output_format)
        return
    options = {"--config": config, "--staged": staged, "--since": since, "--all": guesses}
    left_behind.show(project, result, output_format, left_behind.command_line(path, options))
    sys.exit(output.exit_status(result.findings, strict))
