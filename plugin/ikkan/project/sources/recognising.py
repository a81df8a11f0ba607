"""What each generator's configuration says of its pages."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from ikkan.errors import UnreadableError
from ikkan.project.sources.layout import Layout, below, holds, joined
from ikkan.project.sources.options import (
    Options,
    assigned,
    first_assigned,
    parse_options,
    table,
    text_of,
    texts,
    without_comments,
)
from ikkan.readers.data import FORMATS
from ikkan.readers.data.nodes import DataError
from ikkan.text.endings import MARKDOWN_ENDINGS
from ikkan.text.lazy import lazy_pattern
from ikkan.workspace.files import Workspace

_SCRIPTS = ("js", "ts", "mjs", "mts", "cjs", "cts")
_DATA = ("toml", "yaml", "yml", "json")
_SPHINX_OPTION = lazy_pattern(
    r"(?m)^(?:extensions|html_\w+|master_doc|root_doc|source_suffix|exclude_patterns)\b|sphinx"
)
_HUGO_OPTIONS = {"baseurl", "languagecode", "contentdir", "defaultcontentlanguage", "disablekinds", "markup", "theme"}
_DOCS_PLUGIN = lazy_pattern(r"""\bdocs["']?\s*:\s*\{|["'](?:@docusaurus/plugin-)?content-docs["']\s*,\s*\{""")
_VITEPRESS_PART = lazy_pattern(r"\.vitepress/(?:configs?/(?:\w+/)?)?(?:shared|common|base)\.m?[jt]s$")
_POSTS = {
    "date": "/:categories/:year/:month/:day/:title.html",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "none": "/:categories/:title.html",
}


def _options(workspace: Workspace, name: str) -> Options:
    text = workspace.text(name)
    try:
        return parse_options(text, FORMATS.get(name.rpartition(".")[2], "yaml"))
    except DataError as error:
        line = text.count("\n", 0, error.offset) + 1
        raise UnreadableError(name, error.reason, "correct it, or name the pages' folder in `sources`", line) from None


def _mkdocs(workspace: Workspace, config: str, home: str) -> Iterator[Layout]:
    options: Options = {}
    chain = [config]
    while chain[-1] in workspace and chain.count(chain[-1]) == 1:
        own = _options(workspace, chain[-1])
        options = own | options
        chain.append(joined(posixpath.dirname(chain[-1]), text_of(own, "inherit")))
    options = table(options, "project") or options  # Zensical's
    yield Layout(
        "mkdocs",
        joined(home, text_of(options, "docs_dir", "docs")),
        endings=MARKDOWN_ENDINGS,
        unpublished=tuple(
            line for key in ("exclude_docs", "draft_docs") for line in text_of(options, key).splitlines()
        ),
        site_url=text_of(options, "site_url"),
        flat_urls=text_of(options, "use_directory_urls").lower() == "false",
        output=joined(home, text_of(options, "site_dir", "site")),
    )


def _sphinx(workspace: Workspace, config: str, home: str) -> Iterator[Layout]:
    script = re.sub(r"(?m)^\s*#.*", "", workspace.text(config))
    if not _SPHINX_OPTION.search(script) and joined(home, "index.rst") not in workspace:
        return
    suffixes = [each for each in assigned(script, "source_suffix") if each.startswith(".")] or [".rst"]
    suffixes += [".md"] * bool(re.search(r"myst|recommonmark|m2r", script))
    yield Layout(
        "sphinx",
        home,
        endings=tuple(suffixes),
        unpublished=tuple(f"/{pattern}" for pattern in assigned(script, "exclude_patterns") if pattern != "_build"),
        site_url=first_assigned(script, "html_baseurl"),
        output=joined(home, "../build" if posixpath.basename(home) == "source" else "_build"),
    )


def _docusaurus(workspace: Workspace, config: str, home: str) -> Iterator[Layout]:
    script = without_comments(workspace.text(config))
    url = first_assigned(script, "url").rstrip("/") + first_assigned(script, "baseUrl", "/")
    site = Layout("docusaurus", home, site_url=url, output=joined(home, "build"))
    plugins = [_own_keys(script, found.end()) for found in _DOCS_PLUGIN.finditer(script)]
    # The theme has a `docs` too, for its sidebar. A path that is computed is nearly always ../docs.
    plugins = [own for own in plugins if not re.search(r"\b(?:sidebar|versionPersistence)\s*:", own)]
    usual = "docs" if workspace.below(joined(home, "docs")) else "../docs"
    mounts = [
        (
            first_assigned(own, "path", usual),
            first_assigned(own, "routeBasePath", "docs"),
            f"docs-{name}/current" if (name := first_assigned(own, "id")) else "docs/current",
        )
        for own in (*plugins, *[""] * all(first_assigned(own, "id") for own in plugins))
    ]
    i18n = joined(home, "i18n")
    locales = sorted({below(name, i18n).partition("/")[0] for name in workspace.below(i18n)})
    for path, route, plugin in (*mounts, ("blog", "blog", "blog"), ("src/pages", "", "pages")):
        yield replace(site, folder=joined(home, path), route=route.strip("/"))
        for locale in locales:
            folder = joined(i18n, locale, f"docusaurus-plugin-content-{plugin}")
            yield replace(site, folder=folder, route=joined(locale, route.strip("/")))


def _own_keys(script: str, start: int) -> str:
    """The text of the object whose brace ends at `start`, without the objects in it."""
    depth, own = 1, []
    for piece in re.split(r"([{}])", script[start:]):
        depth += (piece == "{") - (piece == "}")
        if depth == 0:
            break
        own += [piece] * (depth == 1)
    return "".join(own)


def _vitepress(workspace: Workspace, config: str, home: str) -> Iterator[Layout]:
    # A site in several languages keeps most of its options in files beside the configuration.
    beside = (name for name in workspace.below(joined(home, ".vitepress")) if _VITEPRESS_PART.search(name))
    script = without_comments("\n".join(map(workspace.text, dict.fromkeys((config, *beside)))))
    rewrites = [re.sub(r":\w+\*?$", "", each) for each in assigned(script, "rewrites")]
    # A sidebar's groups have a `base` too, further in.
    base = "".join(re.findall(r"(?m)^(?:[^\s].*[{,] ?| {2}| {4}|\t)base:.*", script)[:1])
    yield Layout(
        "vitepress",
        joined(home, first_assigned(script, "srcDir")),
        endings=(".md",),
        unpublished=tuple(f"/{pattern.removeprefix('./')}" for pattern in assigned(script, "srcExclude")),
        site_url=first_assigned(script, "hostname").rstrip("/") + first_assigned(base, "base", "/"),
        rewrites=tuple(zip(rewrites[::2], rewrites[1::2], strict=False)),
        output=joined(home, first_assigned(script, "outDir", ".vitepress/dist")),
    )


def _starlight(workspace: Workspace, config: str, home: str) -> Iterator[Layout]:
    script = without_comments(workspace.text(config))
    if "starlight" in script:
        url = f"{first_assigned(script, 'site').rstrip('/')}/{first_assigned(script, 'base').strip('/')}"
        folder = joined(home, first_assigned(script, "srcDir", "src"), "content/docs")
        yield Layout("starlight", folder, site_url=url, output=joined(home, "dist"))


def _hugo(workspace: Workspace, config: str, home: str) -> Iterator[Layout]:
    is_plain = posixpath.basename(config).startswith("config.") and "_default" not in config
    if is_plain and not workspace.below(joined(home, "content")):
        return  # many programs have a config.toml
    options = dict(_options(workspace, config))
    if is_plain and not options.keys() & _HUGO_OPTIONS:
        return
    for part in ("languages", "permalinks", "module"):
        for name in (joined(home, f"config/_default/{part}.{ending}") for ending in _DATA):
            if name in workspace:
                options[part] = _options(workspace, name)
    languages, default = table(options, "languages"), text_of(options, "defaultcontentlanguage", "en").lower()
    in_folder = text_of(options, "defaultcontentlanguageinsubdir") == "true"
    routes = {language: language if in_folder or language != default else "" for language in (default, *languages)}
    patterns = table(options, "permalinks", "page") or table(options, "permalinks")
    site = Layout(
        "hugo",
        home,
        endings=MARKDOWN_ENDINGS,
        site_url=text_of(options, "baseurl"),
        permalinks={section: text_of(patterns, section) for section in patterns},
        languages=tuple(filter(None, routes.values())),
        output=joined(home, text_of(options, "publishdir", "public")),
    )
    mounts = table(options, "module").get("mounts")
    for mount in (each for each in mounts if isinstance(each, dict)) if isinstance(mounts, list) else ():
        if holds("content", target := text_of(mount, "target")):
            route = joined(routes.get(text_of(mount, "lang"), ""), below(target, "content"))
            yield replace(site, folder=joined(home, text_of(mount, "source")), route=route)
    for language, route in routes.items():
        folder = text_of(table(languages, language), "contentdir") or text_of(options, "contentdir", "content")
        yield replace(site, folder=joined(home, folder), route=route)


def _jekyll(workspace: Workspace, config: str, home: str) -> Iterator[Layout]:
    options = _options(workspace, config)
    if "source_dir" in options or "execute" in options:
        return  # Hexo's, or Jupyter Book's
    style = text_of(options, "permalink", "date")
    patterns = dict.fromkeys(texts(options, "collections"), "") | {
        name: text_of(table(options, "collections", name), "permalink") for name in table(options, "collections")
    }
    patterns = {name: pattern or "/:collection/:path" for name, pattern in patterns.items()}
    yield Layout(
        "jekyll",
        joined(home, text_of(options, "source")),
        endings=MARKDOWN_ENDINGS,
        unpublished=("/vendor/", *(f"/{pattern.lstrip('./')}" for pattern in texts(options, "exclude"))),
        site_url=f"{text_of(options, 'url').rstrip('/')}/{text_of(options, 'baseurl').strip('/')}",
        permalinks=patterns | {"posts": _POSTS.get(style, style)},
        output=joined(home, text_of(options, "destination", "_site")),
    )


def _mdbook(workspace: Workspace, config: str, home: str) -> Iterator[Layout]:
    options = _options(workspace, config)
    yield Layout(
        "mdbook",
        joined(home, text_of(table(options, "book"), "src", "src")),
        endings=(".md",),
        site_url=text_of(table(options, "output", "html"), "site-url"),
        output=joined(home, text_of(table(options, "build"), "build-dir", "book")),
    )


CONFIGS: dict[str, Callable[[Workspace, str, str], Iterator[Layout]]] = {
    **{f"{host}.{ending}": _mkdocs for host in ("mkdocs", "properdocs") for ending in ("yml", "yaml")},
    "zensical.toml": _mkdocs,
    "conf.py": _sphinx,
    **{f"docusaurus.config.{ending}": _docusaurus for ending in _SCRIPTS},
    **{f".vitepress/{stem}.{ending}": _vitepress for stem in ("config", "config/index") for ending in _SCRIPTS},
    **{f"astro.config.{ending}": _starlight for ending in _SCRIPTS},
    **{
        f"{folder}{stem}.{ending}": _hugo
        for folder in ("config/_default/", "")
        for stem in ("hugo", "config")
        for ending in _DATA
    },
    "book.toml": _mdbook,
    "_config.yml": _jekyll,
    "_config.yaml": _jekyll,
}
"""By its path from the generator's home. Where a folder has two, the earlier counts."""

_PATHS = tuple(f"/{path}" for path in CONFIGS)


def configs_in(workspace: Workspace) -> list[tuple[str, str]]:
    """Each file that may be a generator's configuration, as its home and its path from there."""
    found = []
    for name in (name for name in workspace.names if f"/{name}".endswith(_PATHS)):
        rank, path = next((rank, path) for rank, path in enumerate(CONFIGS) if f"/{name}".endswith(f"/{path}"))
        found.append((name.removesuffix(path).rstrip("/"), rank, path))
    return [(home, path) for home, _, path in sorted(found, key=lambda each: (each[0].count("/"), each))]


def recognise(workspace: Workspace, home: str, path: str) -> list[Layout]:
    """Those of its folders that have a page. Raises UnreadableError."""
    config = joined(home, path)
    layouts: dict[str, Layout] = {}
    for layout in CONFIGS[path](workspace, config, home):
        if not holds("..", layout.folder) and any(map(layout.publishes, workspace.below(layout.folder))):
            layouts.setdefault(layout.folder, replace(layout, config=config, home=home))
    return list(layouts.values())
