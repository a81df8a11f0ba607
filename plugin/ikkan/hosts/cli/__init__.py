"""The `ikkan` command."""

import atexit
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from ikkan.hosts.cli.streams import guard_streams

_JOBS = {
    "Find and repair drift": ("diff", "check", "fix"),
    "While you write": ("watch", "server"),
    "Declare what must agree": ("init", "suggest", "explain", "baseline", "fetch", "schema"),
    "Review a whole site": ("report", "duplicates", "links", "translations", "stale", "history"),
    "Export data": ("objects", "inclusions"),
}


class _Commands(click.Group):
    """Each module of `commands` defines the command of its name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(file.stem for file in (Path(__file__).parent / "commands").glob("[!_]*.py"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(import_module(f"{__name__}.commands.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        widest = max(map(len, self.list_commands(ctx)))
        room = formatter.width - widest - 4
        for job, names in _JOBS.items():
            commands = {name: command for name in names if (command := self.get_command(ctx, name))}
            rows = [(name.ljust(widest), command.get_short_help_str(room)) for name, command in commands.items()]
            with formatter.section(job):
                formatter.write_dl(rows)

    def main(self, *arguments: Any, **keywords: Any) -> Any:
        guard_streams()
        with _exiting_on_failure():  # --help and --version write too
            return super().main(*arguments, **keywords)

    def invoke(self, ctx: click.Context) -> Any:
        with _exiting_on_failure():
            return super().invoke(ctx)


@contextmanager
def _exiting_on_failure() -> Iterator[None]:
    """Python's own status for a crash is 1, and so is click's for an interruption. That reads as "errors found"."""
    try:
        yield
    except (click.ClickException, click.exceptions.Exit, click.Abort):
        raise
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        from ikkan.hosts.cli.output import print_failure

        print_failure(error)
        sys.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ikkan", prog_name="ikkan")
def main() -> None:
    """Foreign keys for documentation: fail the build when two places disagree.

    Exit status: 0 no errors; 1 errors found (with --strict, warnings too); 2 ikkan could not do the job.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads that nothing here uses
    # Pages make many objects and few cycles, so a command that soon ends only loses time by collecting often.
    if click.get_current_context().invoked_subcommand not in ("watch", "server"):
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)  # or Python searches them all once more as it exits
