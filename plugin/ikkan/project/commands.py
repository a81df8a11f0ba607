"""Running the programs that `command` names."""

import os
import re
import shlex
import signal
import subprocess
import time
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from ikkan.document.page import Page
from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.findings import Location
from ikkan.project.model import Project
from ikkan.readers.files import TextPage
from ikkan.workspace.inputs import Probe, note_input
from ikkan.workspace.unsaved import unsaved

SECONDS, MOST_BYTES = 30, 4_000_000

_COLOUR = r"\x1b\[[0-9;]*[A-Za-z]"
_ENVIRONMENT = {"NO_COLOR": "1", "COLUMNS": "200", "PYTHONIOENCODING": "utf-8"}
"""So that the output is the same at every terminal."""


class CommandPage(TextPage):
    """A program's output, as one code block. It is run when first read, and a finding points to the settings."""

    def __init__(self, command: tuple[str, ...], place: Location, project: Project) -> None:
        Page.__init__(self, f"`{shlex.join(command)}`", place.file, None)
        self.language = ""
        self._command, self._place, self._root, self._allowed = command, place, project.root, project.allow_commands

    @cached_property
    def _result(self) -> tuple[str, str]:
        started = time.monotonic()
        result = _run(self._command, self._root)
        note_input(Probe(self.name, lambda: _run(self._command, self._root) != result, time.monotonic() - started))
        return result

    @property
    def source(self) -> Source:
        if not self._allowed:
            remedy = "if you trust it, pass --allow-commands, or give the plugin or ikkan.check `allow_commands`"
            raise UnreadableError(
                self.file, f"{self.name} was not run: commands are not allowed", remedy, self._place.line
            )
        if unsaved(self._root / self.file) is not None:  # half a command may do something else than the whole
            raise UnreadableError(self.file, f"{self.name} was not run: it is unsaved", "save it", self._place.line)
        output, failure = self._result
        if failure:
            remedy = "see that it runs from the project's folder"
            raise UnreadableError(self.file, f"{self.name} {failure}", remedy, self._place.line)
        return Source(self.file, output)

    def locate(self, start: int, end: int, hint: str = "") -> Location:
        return replace(self._place, exact=False)

    def release(self) -> None:
        """It would have to be run again."""


def _run(command: tuple[str, ...], folder: Path) -> tuple[str, str]:
    """The output, or else what went wrong."""
    with TemporaryFile() as output, TemporaryFile() as errors:
        try:
            process = subprocess.Popen(
                command,
                cwd=folder,
                env=os.environ | _ENVIRONMENT,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            return "", f"can't be started: {getattr(error, 'strerror', error)}"
        if failure := _wait(process, (output, errors)):
            return "", failure
        try:
            text, complaint = _text(output, "strict"), _text(errors, "replace")
        except UnicodeDecodeError:
            return "", "printed something other than UTF-8"
    if process.returncode:
        last = complaint.strip().rpartition("\n")[2][:200]
        return "", f"ended with status {process.returncode}" + (f": {last}" if last else "")
    return text if text.strip() else complaint, ""  # Go's programs print their help as an error


def _wait(process: "subprocess.Popen[bytes]", files: tuple[IO[bytes], ...]) -> str:
    """Which limit it passed, if any. Nothing that it started is left running."""
    deadline = time.monotonic() + SECONDS
    try:
        while True:
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.02)
            if sum(os.fstat(file.fileno()).st_size for file in files) > MOST_BYTES:
                return f"printed over {MOST_BYTES:,} bytes"
            if process.returncode is not None:
                return ""
            if time.monotonic() > deadline:
                return f"ran for over {SECONDS:g} seconds"
    finally:
        if hasattr(os, "killpg"):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()


def _text(file: IO[bytes], errors: str) -> str:
    file.seek(0)
    return re.sub(_COLOUR, "", file.read(MOST_BYTES).decode("utf-8-sig", errors)).replace("\r\n", "\n")
