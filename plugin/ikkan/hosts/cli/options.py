"""Arguments and options that commands share. --help imports this, so it imports nothing but click."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

NO_BUILD = "ikkan.no_build"


def project_options(command: Command) -> Command:
    """Gives the command `path: str` and `config: str | None`, for `opening.opened`."""
    command = click.option("--config", metavar="FILE", help="Settings kept elsewhere than PATH/ikkan.yml.")(command)
    return click.argument("path", default=".")(build_option(command))


def build_option(command: Command) -> Command:
    """`opening.opened` heeds it."""
    return click.option(
        "--no-build",
        is_flag=True,
        expose_value=False,
        callback=lambda context, _, value: context.meta.update({NO_BUILD: value}),
        help="Read an MkDocs site as source, without its plugins.",
    )(command)


def format_option(*formats: str) -> Callable[[Command], Command]:
    """Gives the command `output_format: str`. The first is the default."""
    return click.option("--format", "output_format", type=click.Choice(formats), default=formats[0], show_default=True)


def commands_option(command: Command) -> Command:
    """Gives the command `allow_commands: bool`."""
    return click.option("--allow-commands", is_flag=True, help="Run the programs that constraints name.")(command)


def strict_option(command: Command) -> Command:
    return click.option("--strict", is_flag=True, help="Exit 1 on warnings too.")(command)
