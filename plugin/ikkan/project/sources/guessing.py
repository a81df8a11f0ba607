"""Telling a folder's generator from its pages, where the configuration is kept elsewhere."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from ikkan.errors import UnreadableError
from ikkan.project.sources.layout import Layout, common_folder
from ikkan.project.sources.names import is_customary
from ikkan.readers.generators import Generator
from ikkan.text.endings import SOURCE_ENDINGS
from ikkan.text.lazy import lazy_pattern
from ikkan.workspace.files import Workspace

_SAMPLE = 24
_LONGEST = 20_000
_FENCE = lazy_pattern(r"(?ms)^[ \t]*(```+|~~~+)(?!\{).*?^[ \t]*\1|`[^`\n]+`(?!`)(?<!\}`)")
_SIGNS: dict[Generator, str] = {
    "starlight": r"\n(?:import .*@astrojs/starlight|sidebar:\n +order:)",
    "hugo": r"\{\{[<%] */?\w",
    "jekyll": r"\{%-? *(?:link|post_url|highlight) |\{\{ *site\.|\n(?:permalink|nav_order|redirect_from):",
    "mdbook": r"\{\{#(?:include|rustdoc_include|playground) ",
    "mkdocs": r"\n *(?:(?:!!!|\?\?\?\+?) \w|=== \"|-+8<-+)",
    "sphinx": r"\n(?:```|:::)+\{[\w-]+\}|\n\([\w-]+\)=\n",
    "docusaurus": r"\n(?:import .*@(?:theme|site|docusaurus)/|sidebar_(?:label|position):|id: \S+\ntitle:|:::[a-z])",
    "vitepress": r"\n(?:::: (?:tip|info|warning|danger|details|code-group)|<script setup|<<< @)",
}
"""Syntax that means nothing on GitHub. Of two that are as common, the earlier counts."""


def guess_layout(workspace: Workspace, folder: str, names: Sequence[str], generator: Generator | None = None) -> Layout:
    """`names` are the folder's pages."""
    chapters = [name for name in names if not is_customary(name)] or names
    top = common_folder([posixpath.dirname(name) for name in chapters]) or folder
    # One folder of a site with an index above it is not the site's root, nor is one section of a manual.
    if posixpath.basename(top) not in ("docs", "content", "source", "src"):
        top = folder
    return Layout(generator or _generator(workspace, top, chapters), top, home=top, endings=SOURCE_ENDINGS)


def _generator(workspace: Workspace, top: str, names: Sequence[str]) -> Generator:
    if 2 * sum(name.lower().endswith(".rst") for name in names) > len(names):
        return "sphinx"
    if top.endswith("src/content/docs"):
        return "starlight"
    if any(name.endswith("/_index.md") for name in names):
        return "hugo"
    sample = names[:: len(names) // _SAMPLE + 1]
    votes: Counter[Generator] = Counter(dict.fromkeys(_SIGNS, 0))
    for name in sample:
        with suppress(UnreadableError):
            text = "\n" + _FENCE.sub("", workspace.text(name)[:_LONGEST].replace("\r\n", "\n"))
            votes.update(generator for generator, sign in _SIGNS.items() if re.search(sign, text))
    generator, count = votes.most_common(1)[0]
    return generator if count and 10 * count >= len(sample) else "github"
