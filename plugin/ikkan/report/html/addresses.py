"""Where the report's links lead. Each is http(s) or relative, whatever a page or a setting says."""

import posixpath
import re
from dataclasses import dataclass
from urllib.parse import quote

_WEB = re.compile(r"(?i)(https?://)(?:[^/?#]*@)?(\S+)")


def web_address(text: str) -> str:
    """Without any user name and password. Empty unless it is http(s)."""
    return found[1] + found[2] if (found := _WEB.fullmatch(text.strip())) else ""


def local_address(path: str) -> str:
    """A relative path, which no colon in it can turn into a scheme."""
    return quote(path, errors="surrogateescape")


def built_file(url: str) -> str:
    """Only a server finds a folder's index."""
    return posixpath.normpath(posixpath.join(url, "index.html")) if url.rpartition("/")[2] in ("", ".") else url


@dataclass(frozen=True)
class Addresses:
    site: str
    """The site's root: where it is published, or the way from the report to its built folder."""
    project: str
    """The way from the report to the project."""
    hosted: tuple[tuple[str, str], ...] = ()
    """Folders of the project, each with the address at which a code host shows it. The first that fits is used."""
    unbuilt: frozenset[str] = frozenset()
    """The URLs of the pages that are neither published nor built, to which a link would be dead."""

    @property
    def is_published(self) -> bool:
        return bool(web_address(self.site))

    def page(self, url: str) -> str:
        if "://" in url:
            return web_address(url)
        if url in self.unbuilt:
            return ""
        return f"{self.site.rstrip('/')}/{(url if self.is_published else built_file(url)).removeprefix('./')}"

    def source(self, file: str, line: int) -> str:
        if "://" in file:
            return ""
        for folder, address in self.hosted:
            if file.startswith(folder):
                return f"{address}{local_address(file.removeprefix(folder))}?plain=1#L{line}"
        return local_address(posixpath.normpath(posixpath.join(self.project, file)))
