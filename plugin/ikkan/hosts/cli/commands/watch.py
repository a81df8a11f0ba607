import click

from ikkan.hosts.cli.findings_options import cache_option
from ikkan.hosts.cli.options import commands_option, format_option, project_options


@click.command()
@project_options
@commands_option
@format_option("text", "json")
@click.option("--suggest", is_flag=True, help="Say when the text just saved duplicates something elsewhere.")
@click.option(
    "--duplicates/--no-duplicates",
    default=None,
    help="Also report what `ikkan duplicates` would. By default, as the plugin does.",
)
@click.option(
    "--diff/--no-diff", default=None, help="Also report what `ikkan diff` would. By default, as the plugin does."
)
@click.option("--since", metavar="REV", help="Like --diff, from where HEAD left this revision.")
@click.option("--poll", is_flag=True, help="Look for changes twice a second, for disks that send no events.")
@cache_option
def watch(
    path: str,
    config: str | None,
    allow_commands: bool,
    output_format: str,
    suggest: bool,
    duplicates: bool | None,
    diff: bool | None,
    since: str | None,
    poll: bool,
    no_cache: bool,
) -> None:
    """Check on every save.

    Shows what is new and what was fixed, until Ctrl-C. With --format json, each check is one line.
    """
    import os
    import sys
    from pathlib import Path

    from ikkan.hosts.cli.opening import may_build
    from ikkan.hosts.watch import watch_project
    from ikkan.project.model import open_project
    from ikkan.session.incremental import WarmProject

    if not Path(path).is_dir() and not (Path(path).is_file() and path.lower().endswith((".yml", ".yaml"))):
        open_project(path)  # says what is wrong with PATH, which no save can put right
    sys.dont_write_bytecode = True  # bytecode is dated to the second, and would hide a quick edit to a hook
    place, settings = (Path(os.path.abspath(each)) for each in (path, config or ""))  # noqa: PTH100 (links stay)
    project = WarmProject(
        place,
        settings if config else None,
        cached=not no_cache,
        duplicates=duplicates,
        suggest=suggest,
        diff=since if since and diff is not False else diff,
        allow_commands=allow_commands,
        build=may_build(),
    )
    watch_project(project, output_format, poll=poll)
