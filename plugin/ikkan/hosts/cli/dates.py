"""The options that choose a stretch of a site's past. --help imports this, so it imports nothing heavy."""

import click

from ikkan.hosts.cli.options import Command
from ikkan.text.ages import moment


def _moment(_: click.Context, option: click.Parameter, text: str | None) -> int | None:
    """For --until, the end of the date."""
    if text is None:
        return None
    if (found := moment(text, last=option.name == "until")) is not None:
        return found
    raise click.BadParameter(f"{text!r} is no date; write it like 2024, 2024-03 or 2024-03-31")


def past_options(command: Command) -> Command:
    """Gives the command `source: Origin | None`, and `since` and `until` in seconds since 1970."""
    for option in (
        click.option(
            "--until",
            metavar="DATE",
            callback=_moment,
            help="Leave out what came after this: 2024, 2024-03 or 2024-03-31.",
        ),
        click.option("--since", metavar="DATE", callback=_moment, help="Leave out what came before this."),
        click.option(
            "--source",
            type=click.Choice(["git", "folders", "archive"]),
            help="Git (the default), the dated folders in PATH, or what `ikkan fetch` has collected.",
        ),
    ):
        command = option(command)
    return command
