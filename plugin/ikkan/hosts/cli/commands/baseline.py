import sys

import click

from ikkan.hosts.cli.findings_options import cache_option
from ikkan.hosts.cli.options import commands_option, format_option, project_options


@click.command()
@project_options
@commands_option
@click.option("--prune", is_flag=True, help="Only drop the entries that are fixed; add none.")
@click.option("--duplicates", is_flag=True, help="Also the findings of `ikkan duplicates`.")
@click.option("--links", is_flag=True, help="Also the findings of `ikkan links`.")
@click.option("--translations", is_flag=True, help="Also the findings of `ikkan translations`.")
@click.option("--diff", is_flag=True, help="Also the findings of `ikkan diff`.")
@click.option("--since", metavar="REV|DATE", help="Also those of `ikkan diff --since REV|DATE`.")
@click.option("--all", "guesses", is_flag=True, help="Also those of `ikkan diff --all`.")
@format_option("text", "json")
@cache_option
def baseline(
    path: str,
    config: str | None,
    allow_commands: bool,
    prune: bool,
    duplicates: bool,
    links: bool,
    translations: bool,
    diff: bool,
    since: str | None,
    guesses: bool,
    output_format: str,
    no_cache: bool,
) -> None:
    """Record today's findings as known.

    Writes ikkan-baseline.json beside ikkan.yml. Commit it: from then on, only new findings fail.
    """
    from pathlib import Path

    from ikkan.hosts.cli import opening, output
    from ikkan.report.terminal import counted, safe
    from ikkan.workflows.baseline import record_baseline
    from ikkan.workspace.disk import relative

    project = opening.opened(path, config, allow_commands=allow_commands)
    edits = None
    if diff or guesses or since is not None:
        from ikkan.hosts.cli.progress import progress
        from ikkan.workflows.diff import diff_project

        with progress() as track:
            edits = diff_project(project, since=since, guesses=guesses or prune, track=track)
    done = record_baseline(
        project,
        prune=prune,
        duplicates=duplicates,
        links=links,
        translations=translations,
        edits=edits,
        cached=not no_cache,
    )
    output.print_notices(done.notices)
    closing_line = (
        f"{safe(relative(done.file, Path.cwd()))} holds {counted(done.total, 'known finding')}: "
        f"{done.added:,} added, {done.dropped:,} dropped."
    )
    if done.unrecorded:
        closing_line += (
            f" It can't excuse the {counted(len(done.unrecorded), 'finding')} above: something went unchecked."
        )
    counts = {"known": done.total, "added": done.added, "dropped": done.dropped}
    output.print_findings(done.unrecorded, output_format, project, closing_line, summary=counts)
    sys.exit(output.exit_status(done.unrecorded, strict=False))
