"""Standard output and standard error that can't be written. --help imports this, so it imports next to nothing."""

import errno
import io
import os
import sys
from typing import Any

import click

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # the second on Windows
_ENDS_WITH_READER = "ikkan.ends_with_reader"


def guard_streams() -> None:
    """A reader that leaves, such as `head`, doesn't change the verdict. Any other loss of results is a failure."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed before ikkan started
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115, PTH123
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # for a terminal that isn't UTF-8
            raw: Any = getattr(stream.buffer, "raw", stream.buffer)
            raw.write = _Outlet(raw.write, holds_results=name == "stdout")


def end_with_the_reader() -> None:
    """For a command that has no verdict to reach, and would go on for long."""
    click.get_current_context().meta[_ENDS_WITH_READER] = True


class _Outlet:
    """After a failure it drops the rest, or Python would fail once more as it exits."""

    def __init__(self, write: Any, *, holds_results: bool) -> None:
        self._write, self._holds_results, self._has_failed = write, holds_results, False

    def __call__(self, data: bytes) -> Any:
        try:
            if data and not self._has_failed:  # click tries a stream with no data, and ignores what that raises
                return self._write(data)
        except OSError as error:
            self._has_failed = True
            if self._holds_results:
                _stop_for(error)
        return len(data)


def _stop_for(error: OSError) -> None:
    if error.errno not in _CLOSED_PIPE:
        from ikkan.errors import IkkanError

        remedy = "free some space, or send the output elsewhere"
        raise IkkanError(f"standard output can't be written: {error.strerror}", remedy) from None
    if (context := click.get_current_context(silent=True)) and context.meta.get(_ENDS_WITH_READER):
        sys.exit(0)
