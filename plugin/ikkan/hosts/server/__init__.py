"""`ikkan server`: a language server on standard input and output.

One thread speaks the protocol, so that it always answers. The main thread does all the work, one piece at a time: a
build changes the working directory, and its plugins expect the main thread.
"""

import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import BinaryIO, NoReturn

from ikkan.hosts.cli.output import print_failure
from ikkan.hosts.server.protocol import Server
from ikkan.session.live import LiveProject


def serve(project_in: Callable[[Path], LiveProject], folder: Path | None) -> NoReturn:
    """Until the editor says so, or goes away. By default it takes the editor's folders."""
    sys.dont_write_bytecode = True  # bytecode is dated to the second, and would hide a quick edit to a hook
    streams, server = _taken_streams(), Server(project_in, folder)
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.default_int_handler)  # so that a build under way removes its folder

    def speak() -> None:
        try:
            server.start_io(*streams)
        finally:
            server.worker.stop()

    try:
        Thread(target=speak, daemon=True).start()
        server.worker.run()
    except Exception as error:
        print_failure(error)
    finally:
        os._exit(0 if server.was_shut_down else 1)  # Python would wait for the thread that reads the input


def _taken_streams() -> tuple[BinaryIO, BinaryIO]:
    """From now on whatever is printed goes to standard error, also by a C library or a child process."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return streams
