"""Options of the commands that print findings. --help imports this, so it imports nothing but click."""

import click

from ikkan.hosts.cli.options import Command, format_option


def findings_format_option(command: Command) -> Command:
    """Gives the command `output_format: str`, for `print_findings`."""
    return format_option("text", "json", "sarif", "github", "gitlab", "rdjson")(command)


def cache_option(command: Command) -> Command:
    """Gives the command `no_cache: bool`."""
    return click.option("--no-cache", is_flag=True, help="Neither read nor write .ikkan/cache/.")(command)
