"""Where each generator publishes a page, as a path below the site's root."""

import posixpath
import re

from ikkan.project.sources.layout import Layout, below
from ikkan.project.sources.options import Options, text_of, texts
from ikkan.text.lazy import lazy_pattern

MOVABLE = ("docusaurus", "starlight", "hugo", "jekyll")
"""The generators that let front matter move a page."""

_DATED = lazy_pattern(r"(\d{4})[-/](\d\d)[-/](\d\d)[-/]?(.*)")
_NUMBER = lazy_pattern(r"(?<![^/])\d+ *[-_.]+ *(?=[^-_.\d\s])")


def url_of(layout: Layout, name: str, front: Options) -> str:
    path = below(name, layout.folder).rpartition(".")[0]
    match layout.generator:
        case "hugo":
            url = _hugo(layout, path, front)
        case "jekyll":
            url = _jekyll(layout, path, front)
        case "docusaurus":
            url = f"{layout.route}/{_docusaurus(layout, path, front)}"
        case "starlight":
            slug = text_of(front, "slug") or re.sub(r"[^\w/-]", "", path.lower().replace(" ", "-"))
            url = f"{_without_index(slug, 'index')}/"
        case "mkdocs" if not layout.flat_urls:
            url = f"{_without_index(path, 'index', 'README')}/"
        case "sphinx" | "vitepress":
            moves = (
                new + f"{path}.md".removeprefix(old) for old, new in layout.rewrites if f"{path}.md".startswith(old)
            )
            url = next(moves, path).removesuffix(".md") + ".html"
        case _:
            url = re.sub(r"(?i)(?<![^/])readme$", "index", path) + ".html"
    return re.sub("//+", "/", url).lstrip("/")


def aliases_of(front: Options) -> list[str]:
    """The former URLs that still lead to a page."""
    return [*texts(front, "aliases"), *texts(front, "redirect_from")]


def url_key(url: str) -> str:
    """The same for a/, a, a.html and a/index.html, which servers take for one another."""
    return _without_index(url.strip("/").removesuffix(".html"), "index").rstrip("/")


def _without_index(path: str, *stems: str) -> str:
    folder, _, stem = path.rpartition("/")
    return folder if stem in stems else path


def _docusaurus(layout: Layout, path: str, front: Options) -> str:
    slug = text_of(front, "slug")
    if layout.route.endswith("blog"):
        dated = _DATED.fullmatch(path := _without_index(path, "index"))
        return slug or ("/".join(dated.groups()) if dated else path)
    folder, _, stem = _NUMBER.sub("", path).rpartition("/")
    if not slug and stem.lower() in ("index", "readme", posixpath.basename(folder).lower()):
        return f"{folder}/"
    return posixpath.normpath(posixpath.join("/", folder, slug or text_of(front, "id", stem)))


def _hugo(layout: Layout, path: str, front: Options) -> str:
    route = layout.route
    if found := re.fullmatch(r"(.*)\.([a-z]{2}(?:-\w+)?)", path):
        path, route = found[1], found[2] if found[2] in layout.languages else route
    if url := text_of(front, "url"):
        return url if url.startswith("/") else f"{route}/{url}"
    folder, _, stem = _without_index(path, "index", "_index").rpartition("/")
    slug, section = text_of(front, "slug"), folder.partition("/")[0]
    if posixpath.basename(path) == "_index":
        url = f"{folder}/{stem}"
    elif pattern := layout.permalinks.get(section):
        title = re.sub(r"[^\w .-]", "", text_of(front, "title"))
        names = dict.fromkeys(("filename", "contentbasename"), stem) | {"title": title, "slug": slug or title}
        names |= dict.fromkeys(("slugorfilename", "slugorcontentbasename"), slug or stem)
        url = _expanded(pattern, text_of(front, "date"), section=section, sections=folder, **names)
    else:
        url = f"{folder}/{slug or stem}"
    return f"{route}/{url}/".lower().replace(" ", "-")


def _jekyll(layout: Layout, path: str, front: Options) -> str:
    pattern = text_of(front, "permalink")
    found = re.fullmatch(r"(?:(.*)/)?_([^/]+)/(.*)", path)
    if not found:
        pretty = layout.permalinks.get("posts", "").endswith("/")
        path = re.sub(r"(?<![^/])README$", "index", path)
        return pattern or (f"{_without_index(path, 'index')}/" if pretty else f"{path}.html")
    above, collection, inner = found.groups("")
    stem = posixpath.basename(inner)
    dated = _DATED.fullmatch(stem)
    title = text_of(front, "slug") or (dated[4] if dated else stem)
    categories = "/".join([above, *" ".join(texts(front, "categories") + texts(front, "category")).lower().split()])
    names = {"title": title, "slug": title, "name": stem, "categories": categories, "output_ext": ".html"}
    pattern = pattern or layout.permalinks.get(collection, "/:collection/:path")
    return _expanded(pattern, text_of(front, "date") or stem, collection=collection, path=inner, **names)


def _expanded(pattern: str, date: str, **names: str) -> str:
    if dated := _DATED.match(date):
        names |= {"year": dated[1], "month": dated[2], "day": dated[3]}
    return re.sub(r":([a-z_]+)", lambda found: names.get(found[1], found[0]), pattern)
