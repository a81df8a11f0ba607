"""A page whose file could not be opened or decoded."""

from typing import NoReturn

from ikkan.document.page import Page
from ikkan.errors import UnreadableError


class UnreadablePage(Page):
    """It keeps its place in the site, and fails for whoever reads it, so that the other pages can be checked."""

    def __init__(self, error: UnreadableError, name: str, url: str | None) -> None:
        super().__init__(name, error.file, url)
        self._error = error

    def _fail(self) -> NoReturn:
        raise self._error

    root = source = _map = property(_fail)
