"""Making a link lead to another page or heading, written as it was before."""

import posixpath
from collections.abc import Iterator
from urllib.parse import quote, urlsplit

from ikkan.discovery.diff.edit import Snapshot
from ikkan.discovery.diff.files import File, PageFile
from ikkan.repair.sheets import UncertainError

_INDEXES = ("index", "_index", "readme")


def leading_to(site: Snapshot, file: File, like: str, target: str) -> str:
    """An address for a link in `file`, in the style of the address `like`. `target` is a file with its fragment."""
    name, _, fragment = target.partition("#")
    path, ending = like.partition("#")[0], f"#{fragment}" * bool(fragment)
    for candidate in (path, *_paths(site, file, path, name)):
        href = quote(candidate, safe="/:@%~+,;=&?!$*") + ending
        if href and site.has(name) and site.target(file, href) == target:
            return href
    raise UncertainError


def _paths(site: Snapshot, file: File, like: str, name: str) -> Iterator[str]:
    page = site.files.get(name)
    url = page.page.url if isinstance(page, PageFile) else None
    stem, ending = posixpath.splitext(name)
    own_ending = posixpath.splitext(urlsplit(like).path)[1]
    names = [(name, file.name)] if own_ending or not like else []
    urls = [(url, file.page.url or "")] if url is not None and isinstance(file, PageFile) else []
    if own_ending:
        names = [*urls, *names] if own_ending.startswith(".htm") and not ending.startswith(".htm") else names
    else:
        folder = [(posixpath.dirname(stem), file.name)] * (posixpath.basename(stem).lower() in _INDEXES)
        names += [*folder, (stem, file.name), *urls]
    slash = "/" * like.endswith("/")
    for goal, start in names:
        steps = goal.strip("/").split("/")
        if like.startswith("/") or "://" in like:
            # The site's root is some beginning of the old address, and the folder of its sources of the name.
            roots = [like[: at + 1] for at, sign in enumerate(like) if sign == "/"]
            tails = ["/".join(steps[cut:]) for cut in range(len(steps))]
            yield from (root + tail + slash for root in reversed(roots) for tail in tails)
        else:
            path = posixpath.relpath(f"/{goal}", f"/{posixpath.dirname(start)}")
            yield "./" * (like.startswith("./") and not path.startswith(".")) + path + slash
