import sys

import click

from ikkan.hosts.cli.options import commands_option, format_option, project_options


@click.command()
@project_options
@click.option("--staged", is_flag=True, help="Take the edit that will be committed. The repairs are not staged.")
@click.option("--since", metavar="REV|DATE", help="Take the edits since a revision or a date, as `ikkan diff` does.")
@click.option("--dry-run", is_flag=True, help="Write nothing, and print a patch for `git apply`.")
@click.option("--interactive", "-i", is_flag=True, help="Ask about each repair, and which side is right if in doubt.")
@commands_option
@format_option("text", "json")
def fix(
    path: str,
    config: str | None,
    staged: bool,
    since: str | None,
    dry_run: bool,
    interactive: bool,
    allow_commands: bool,
    output_format: str,
) -> None:
    """Repair what was left behind, where that is certain.

    Applies the edits of `diff`'s and `check`'s findings, gives constraints the new names of pages, headings and
    columns, and says what it left. Exits 1 if a repair that it tried could not be written.
    """
    from functools import partial

    from ikkan.hosts.cli import fixing, opening
    from ikkan.hosts.cli.progress import progress
    from ikkan.workflows.fix import fix_project

    opened = partial(opening.opened, path, config, allow_commands=allow_commands)
    project = opened()
    run = partial(fix_project, opened, staged=staged, since=since, dry_run=dry_run)
    if interactive:
        result = run(ask=partial(fixing.ask, project.root))
    else:
        with progress() as track:
            result = run(track=track)
    fixing.show(project, result, output_format, dry_run=dry_run)
    sys.exit(int(result.has_failed))
