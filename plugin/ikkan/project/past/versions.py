"""Reading old versions of pages, wherever their bytes are kept."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ikkan.document.page import Page
from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.history.markdown import read_markdown
from ikkan.history.rst import read_rst
from ikkan.history.timeline import Content, Version
from ikkan.history.updates import same_text
from ikkan.readers.files import file_page
from ikkan.readers.html.content import ContentRules
from ikkan.readers.markdown.page import MarkdownSourcePage
from ikkan.text.decoding import decode
from ikkan.text.endings import HTML_ENDINGS, MARKDOWN_ENDINGS, MDX_ENDINGS, RST_ENDINGS
from ikkan.text.fold import EDGE, fold


class VersionReader:
    """Reads each distinct version once. `data` gives its bytes; `served` makes a page of them, if its name can't."""

    def __init__(
        self,
        data: Callable[[Version], bytes],
        rules: ContentRules,
        served: Callable[[Version, bytes], Page] | None = None,
    ) -> None:
        self._served = served
        self._data = data
        self._rules = rules
        self._contents: dict[str | None, Content] = {}
        self._blocks: dict[str, str] = {}
        self.damaged: set[str] = set()
        """The pages with a version that could only be read in part."""

    def content(self, version: Version) -> Content:
        if (content := self._contents.get(version.checksum)) is None:
            content = self.parse(version, self._data(version))
            # One copy of each paragraph, however many versions have it.
            content = content._replace(blocks=tuple(self._blocks.setdefault(text, text) for text in content.blocks))
            self._contents[version.checksum] = content
        return content

    def page(self, version: Version, file: str) -> Page:
        """Rendered as GitHub would, if it is Markdown."""
        page = self._page(version._replace(name=file), self._data(version))
        page.name = version.name
        return page

    def differs(self, version: Version, path: Path) -> bool:
        """Whether the file at `path` is gone, or has other text than the version."""
        try:
            return not same_text(self.content(version), self.parse(version, path.read_bytes()))
        except OSError:
            return True

    def parse(self, version: Version, data: bytes) -> Content:
        """Nobody can correct an old version, so a damaged one is read as far as it can be."""
        ending = _ending(version.name)
        if ending in RST_ENDINGS and not self._served:
            return read_rst(self._text(version, data))
        if ending in (*MARKDOWN_ENDINGS, *MDX_ENDINGS) and not self._served:
            with suppress(UnreadableError):
                return read_markdown(self._text(version, data), version.name)
            self.damaged.add(version.name)
        elif self._served or ending in (*HTML_ENDINGS, ".xml"):
            with suppress(UnreadableError):
                return _content_of(self._page(version, data))
            self.damaged.add(version.name)
        return Content("", tuple(filter(None, map(fold, re.split(r"\n\s*\n", self._text(version, data))))), ())

    def _page(self, version: Version, data: bytes) -> Page:
        if self._served:
            return self._served(version, data)
        if _ending(version.name) in MARKDOWN_ENDINGS:
            return MarkdownSourcePage(Source(version.name, self._text(version, data)), self._rules)
        return file_page(version.name, lambda: data, self._rules)

    def _text(self, version: Version, data: bytes) -> str:
        try:
            return decode(data, version.name)
        except UnreadableError:
            self.damaged.add(version.name)
            return data.decode("utf-8", "replace").replace("\0", "")


def _ending(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _content_of(page: Page) -> Content:
    heading = next(page.root.iter("h1"), None)
    title = page.root.getroottree().findtext("head/title", "") if heading is None else page.flow.folded(heading)
    links = (link.get("href", "").strip() for link in page.root.iter("a"))
    blocks = map(fold, page.flow.text.split(EDGE))
    return Content(fold(title), tuple(filter(None, blocks)), tuple(filter(None, links)))
