"""The options that choose a stretch of a site's past. --help imports this, so it imports nothing heavy."""

import re
from calendar import monthrange, timegm

import click

from ikkan.hosts.cli.options import Command


def _moment(_: click.Context, option: click.Parameter, text: str | None) -> int | None:
    """The first second of a year, month or day in UTC; or for --until, the last."""
    if text is None:
        return None
    last = option.name == "until"
    if found := re.fullmatch(r"([12]\d{3})(?:-(0?[1-9]|1[0-2])(?:-(\d\d?))?)?", text):
        year, month = int(found[1]), int(found[2] or (12 if last else 1))
        days = monthrange(year, month)[1]
        if 1 <= (day := int(found[3] or (days if last else 1))) <= days:
            return timegm((year, month, day, *((23, 59, 59) if last else (0, 0, 0))))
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
