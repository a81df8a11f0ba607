"""What ikkan needs from mkdocs.yml."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ikkan.project.mkdocs.includes import Includes
from ikkan.project.sources.options import Options, parse_options, table, text_of
from ikkan.readers.data.nodes import DataError

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.files import File


def mkdocs_config_in(folder: Path) -> Path | None:
    hosts = ("properdocs", "mkdocs") if find_spec("properdocs") else ("mkdocs", "properdocs")
    files = (folder / f"{host}.{ending}" for host in hosts for ending in ("yml", "yaml"))
    return next(filter(Path.is_file, files), None)


def choose_host(config_file: Path) -> None:
    """ProperDocs stands in for MkDocs by taking over its module names, which works only before they are imported."""
    if "mkdocs" in sys.modules or not find_spec("properdocs"):
        return
    if config_file.stem == "properdocs" or _needs_properdocs(config_file):
        import properdocs.replacement  # noqa: F401


def _needs_properdocs(config_file: Path) -> bool:
    """ProperDocs reads mkdocs.yml too, and finds plugins and themes that MkDocs doesn't."""
    from importlib.metadata import entry_points

    installed, named = entry_points(), set[tuple[str, str]]()
    for _, options in _unevaluated(config_file):
        named.add(("themes", text_of(options, "theme") or text_of(table(options, "theme"), "name")))
        named.update(("plugins", name) for name, _ in _plugins(options.get("plugins")))
    return any(
        installed.select(group=f"properdocs.{kind}", name=name)
        and not installed.select(group=f"mkdocs.{kind}", name=name)
        for kind, name in named
    )


def plugin_wants_duplicates(config_file: Path | None) -> bool:
    """Then they can fail the build, so the watcher and the baseline look for them too."""
    return config_file is not None and plugin_options(config_file).get("duplicates") is True


def plugin_options(config_file: Path) -> dict[str, Any]:
    """The options that mkdocs.yml gives ikkan's plugin, without loading the other plugins."""
    try:
        text = config_file.read_bytes()
    except OSError:
        return {}
    plugins = _as_written(config_file).get("plugins") if b"ikkan" in text or b"INHERIT" in text else None
    return _ikkans_options(plugins) or {}


def why_warnings_fail(config_file: Path) -> str | None:
    """The option, if any, by which the plugin fails every build on a warning."""
    written = _as_written(config_file)
    options = _ikkans_options(written.get("plugins"))
    if options is None or options.get("enabled") is False or options.get("fail_on") == "never":
        return None
    if options.get("fail_on") == "warning":
        return "fail_on: warning"
    return "strict: true" if written.get("strict") else None


def _ikkans_options(plugins: object) -> dict[str, Any] | None:
    return next((options for name, options in _plugins(plugins) if name == "ikkan"), None)


def _plugins(plugins: object) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each name with its options, also within Material's `group`, which is off unless it is enabled."""
    for entry in plugins if isinstance(plugins, list) else [plugins]:
        for name, given in entry.items() if isinstance(entry, dict) else [(entry, None)]:
            options = given if isinstance(given, dict) else {}
            yield str(name), options
            if name in ("group", "material/group"):
                off = {} if options.get("enabled") else {"enabled": False}
                yield from ((member, own | off) for member, own in _plugins(options.get("plugins")))


def written_texts(config_file: Path) -> dict[str, str]:
    """The options of mkdocs.yml whose values are text, such as `site_name`."""
    return {key: value for key, value in _as_written(config_file).items() if isinstance(value, str)}


def published_url(config_file: Path) -> str:
    """`mkdocs serve` puts its own address in the place of `site_url`, but the pages' links still name this one."""
    url = written_texts(config_file).get("site_url")
    return url.rstrip("/") + "/" if url else ""


def _as_written(config_file: Path) -> dict[str, Any]:
    choose_host(config_file)
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.utils.yaml import get_yaml_loader, yaml_load

    try:
        with config_file.open("rb") as file:
            return dict(yaml_load(file, get_yaml_loader(config=MkDocsConfig(os.fspath(config_file)))))
    except Exception:
        return {}  # the build reports what is wrong with the file


def plugin_settings_file(config_file: Path) -> Path | None:
    """So that the commands check what the build checks."""
    for text, options in _unevaluated(config_file, mentioning="ikkan"):
        name = (_ikkans_options(options.get("plugins")) or {}).get("config")
        if name and re.search(r"config: *!ENV", text):
            name = _from_environment(name)
        if isinstance(name, str):
            return config_file.parent / name
        if isinstance(options.get("plugins"), list):  # a list replaces the one that it would inherit
            break
    return None


def _unevaluated(config_file: Path, mentioning: str = "") -> Iterator[tuple[str, Options]]:
    """The file and those that it inherits from. MkDocs' own loader would import whatever they name."""
    chain = [config_file]
    with suppress(OSError, DataError):  # the build reports what is wrong with the file
        while chain.count(chain[-1]) == 1:
            text = chain[-1].read_text("utf-8-sig", "replace")
            options = parse_options(text, "yaml") if mentioning in text or "INHERIT" in text else {}
            yield text, options
            if "inherit" not in options:
                break
            chain.append((chain[-1].parent / text_of(options, "inherit")).resolve())


def _from_environment(tagged: Any) -> Any:
    """`!ENV NAME`, or `!ENV [NAME, OTHER, default]`."""
    names = tagged if isinstance(tagged, list) else [tagged]
    variables, default = (names[:-1], names[-1]) if len(names) > 1 else (names, None)
    found = next((os.environ[name] for name in map(str, variables) if name in os.environ), default)
    return None if found in ("", "~", "null") else found


def macro_files(config: "MkDocsConfig") -> Iterator[Path]:
    """The module and the data that the macros plugin reads if they exist, and passes over if they don't."""
    for name, plugin in config.plugins.items():
        if name.split()[0] == "macros":
            names = [f"{plugin.config.get('module_name')}.py"]
            for data in plugin.config.get("include_yaml") or ():
                names += data.values() if isinstance(data, dict) else [data]
            yield from (Path(config.config_file_path).parent / str(each) for each in names)


def includes_of(config: "MkDocsConfig", file: "File") -> Includes:
    """Relative paths follow the working directory, as the extensions' own do; `!relative` follows the page."""
    from mkdocs.utils.yaml import RelativeDirPlaceholder

    def folder(base: str | os.PathLike[str]) -> Path:
        beside = isinstance(base, RelativeDirPlaceholder)
        return (Path(config.docs_dir, file.src_uri).parent if beside else Path(base)).absolute()

    def folders(*extensions: str) -> tuple[Path, ...]:
        used = [name for name in extensions if name in config.markdown_extensions]
        bases = [config.mdx_configs.get(name, {}).get("base_path") or "." for name in used]
        return tuple(folder(path) for base in bases for path in (base if isinstance(base, list) else [base]))

    templates = []
    for name, plugin in config.plugins.items():
        if name.split()[0] in ("macros", "include-markdown"):
            own = plugin.config.get("include_dir")
            templates.append(Path(config.config_file_path).parent / own if own else Path(config.docs_dir))
    appended = config.mdx_configs.get("pymdownx.snippets", {}).get("auto_append") or ()
    plain = folders("mdx_include", "markdown_include.include")
    return Includes(folders("pymdownx.snippets"), tuple(templates), plain, tuple(appended))
