"""Arrays set aside on disk for the length of one command, so that a large site's index is never in memory whole."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ikkan.errors import IkkanError


class Ticket(NamedTuple):
    offset: int
    arrays: int


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._end = 0

    def put(self, arrays: Iterable[NDArray[Any]]) -> Ticket:
        start, count = self._file.seek(self._end), 0
        with _explaining():
            for array in arrays:
                np.save(self._file, array, allow_pickle=False)
                count += 1
        self._end = self._file.tell()
        return Ticket(start, count)

    def get(self, ticket: Ticket) -> list[NDArray[Any]]:
        self._file.seek(ticket.offset)
        return [np.load(self._file) for _ in range(ticket.arrays)]


@contextmanager
def open_spool() -> Iterator[Spool]:
    """The file has no name, so nothing is left of it even if the process is killed."""
    with _explaining():
        file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 (only its creation is to be explained)
    with file:
        yield Spool(file)


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise IkkanError(
            f"the index can't be written to a temporary file: {error.strerror or error}",
            "free some space, or point TMPDIR to a folder that has some",
        ) from None
