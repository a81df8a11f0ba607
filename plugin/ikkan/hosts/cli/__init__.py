"""The `ikkan` command."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click


class _Commands(click.Group):
    """Each module of `commands` defines the command of its name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(file.stem for file in (Path(__file__).parent / "commands").glob("[!_]*.py"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(import_module(f"{__name__}.commands.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")  # for a terminal that isn't UTF-8
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            ctx.exit(130)
        except Exception as error:
            from ikkan.hosts.cli.output import print_failure

            # Python's own status for a crash is 1, which would read as "errors found".
            print_failure(error)
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ikkan", prog_name="ikkan")
def main() -> None:
    """Foreign keys for documentation: fail the build when two places disagree.

    Exit status: 0 no errors; 1 errors found (with --strict, warnings too); 2 ikkan could not do the job.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads that nothing here uses
    # Pages make many objects and few cycles, so a command that soon ends only loses time by collecting often.
    if click.get_current_context().invoked_subcommand != "watch":
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)  # or Python searches them all once more as it exits
