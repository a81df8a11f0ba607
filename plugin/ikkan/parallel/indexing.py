"""Running one pure task on every page of a site, wherever the executor runs tasks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from ikkan.document.page import Page
from ikkan.errors import UnreadableError
from ikkan.parallel.executor import Executor
from ikkan.text.words import Tokeniser

Index = TypeVar("Index")

Track = Callable[[Iterable[Any], int, str], Iterable[Any]]
"""Passes items on and shows progress, given their number and a label."""

_PAGES_PER_TASK = 32


def untracked(items: Iterable[Any], total: int, label: str) -> Iterable[Any]:
    return items


def site_bytes(root: Path, pages: Iterable[Page]) -> int:
    """The size of the pages' files, which decides how many jobs pay."""
    return sum(_size(root / page.file) for page in pages)


def index_pages(
    task: Callable[[Page, Tokeniser], Index], pages: Sequence[Page], tokeniser: Tokeniser, executor: Executor
) -> Iterator[tuple[Page, Index | UnreadableError]]:
    """Each page in order, with `task(page, tokeniser)` or the reason that it can't be read. Its tree is then freed.

    `task` is a module's function or a `partial` of one, and what it returns must hold no lxml element.
    """
    if executor.pool is None:
        return ((page, _index(task, page, tokeniser)) for page in pages)
    batches = (
        [page.detached() for page in pages[low : low + _PAGES_PER_TASK]]
        for low in range(0, len(pages), _PAGES_PER_TASK)
    )
    results = executor.map(partial(_index_batch, task, tokeniser), batches)
    return zip(pages, chain.from_iterable(_noting(results, tokeniser)), strict=True)


def _index(task: Callable[[Page, Tokeniser], Index], page: Page, tokeniser: Tokeniser) -> Index | UnreadableError:
    try:
        return task(page, tokeniser)
    except UnreadableError as error:
        return error.with_traceback(None)
    finally:
        page.release()


def _index_batch(
    task: Callable[[Page, Tokeniser], Index], tokeniser: Tokeniser, pages: list[Page]
) -> tuple[list[Index | UnreadableError], bool]:
    return [_index(task, page, tokeniser) for page in pages], tokeniser.fell_back


def _noting(results: Iterable[tuple[Index, bool]], tokeniser: Tokeniser) -> Iterator[Index]:
    """A worker has a copy of the tokeniser; the user is told what any copy did."""
    for batch, fell_back in results:
        tokeniser.fell_back |= fell_back
        yield batch


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:  # a generated page, or one that will be reported as unreadable
        return 0
