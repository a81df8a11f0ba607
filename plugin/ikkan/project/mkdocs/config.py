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
from ikkan.project.sources.options import parse_options, text_of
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
    if config_file.stem == "properdocs" and "mkdocs" not in sys.modules:
        with suppress(ImportError):
            import properdocs.replacement  # noqa: F401


def plugin_wants_duplicates(config_file: Path | None) -> bool:
    """Then they can fail the build, so the watcher and the baseline look for them too."""
    return config_file is not None and plugin_options(config_file).get("duplicates") is True


def plugin_options(config_file: Path) -> dict[str, Any]:
    """The options that mkdocs.yml gives ikkan's plugin, without loading the other plugins."""
    choose_host(config_file)
    try:
        text = config_file.read_bytes()
    except OSError:
        return {}
    plugins = _as_written(config_file).get("plugins") if b"ikkan" in text or b"INHERIT" in text else None
    return _ikkans_options(plugins)


def _ikkans_options(plugins: object) -> dict[str, Any]:
    entries = plugins if isinstance(plugins, list) else [plugins]
    options = next((entry["ikkan"] for entry in entries if isinstance(entry, dict) and "ikkan" in entry), None)
    return options if isinstance(options, dict) else {}


def written_texts(config_file: Path) -> dict[str, str]:
    """The options of mkdocs.yml whose values are text, such as `site_name`."""
    return {key: value for key, value in _as_written(config_file).items() if isinstance(value, str)}


def published_url(config_file: Path) -> str:
    """`mkdocs serve` puts its own address in the place of `site_url`, but the pages' links still name this one."""
    url = written_texts(config_file).get("site_url")
    return url.rstrip("/") + "/" if url else ""


def _as_written(config_file: Path) -> dict[str, Any]:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.utils.yaml import get_yaml_loader, yaml_load

    try:
        with config_file.open("rb") as file:
            return dict(yaml_load(file, get_yaml_loader(config=MkDocsConfig(os.fspath(config_file)))))
    except Exception:
        return {}  # the build reports what is wrong with the file


def plugin_settings_file(config_file: Path) -> Path | None:
    """So that the commands check what the build checks."""
    name, chain = None, [config_file]
    # MkDocs' own loader imports what the file names, which reading a site as source must not do.
    with suppress(OSError, DataError):  # the build reports what is wrong with the file
        while name is None and chain.count(chain[-1]) == 1:
            text = chain[-1].read_text("utf-8-sig", "replace")
            options = parse_options(text, "yaml") if "ikkan" in text or "INHERIT" in text else {}
            name = _ikkans_options(options.get("plugins")).get("config")
            if name and re.search(r"config: *!ENV", text):
                name = _from_environment(name)
            if isinstance(options.get("plugins"), list) or "inherit" not in options:
                break
            chain.append((chain[-1].parent / text_of(options, "inherit")).resolve())
    return config_file.parent / name if isinstance(name, str) else None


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
    return Includes(folders("pymdownx.snippets"), tuple(templates), folders("mdx_include", "markdown_include.include"))
