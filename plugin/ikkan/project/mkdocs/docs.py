"""Which files of an MkDocs project are its pages, told without loading its theme, plugins or hooks."""

import os
from collections.abc import Callable
from pathlib import Path

from ikkan.errors import IkkanError
from ikkan.project.mkdocs.config import choose_host

_NEVER_BUILT = [".*", "/templates/"]


def docs_of(config_file: Path) -> tuple[Path, Callable[[str], bool]]:
    """The folder of the pages, and a test for the names there that the build leaves out."""
    choose_host(config_file)
    from mkdocs.exceptions import MkDocsException
    from mkdocs.utils.yaml import get_yaml_loader, yaml_load
    from pathspec import GitIgnoreSpec

    loader = get_yaml_loader()
    # Tags name extensions, which would be imported, and paths that only a build knows.
    loader.yaml_multi_constructors = {}
    loader.add_constructor(None, lambda *_: None)
    try:
        with config_file.open("rb") as file:
            config = yaml_load(file, loader)
        patterns = [line for key in ("exclude_docs", "draft_docs") for line in (config.get(key) or "").splitlines()]
        folder = os.path.normpath(config_file.parent / (config.get("docs_dir") or "docs"))
        return Path(folder), GitIgnoreSpec.from_lines(_NEVER_BUILT + patterns).match_file
    except (MkDocsException, OSError, AttributeError, TypeError, ValueError) as error:
        raise IkkanError(f"{config_file.name} can't be read: {error}", "see that `mkdocs build` works") from None
