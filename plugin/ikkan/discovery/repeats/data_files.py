"""The project's files that define what its documentation lists: routes, settings, extras and variables."""

import posixpath
import re
from collections.abc import Iterator

from ikkan.discovery.repeats.examples import assigned_variables
from ikkan.discovery.repeats.item_sets import Group
from ikkan.discovery.repeats.outline import Place
from ikkan.document.page import Page
from ikkan.selection.model import Region
from ikkan.selection.paths import names_at
from ikkan.text.fold import fold

_PARENTS = {
    r"(?:[\w.-]+[._-])?(?:openapi|swagger)(?:[._-][\w.-]+)?\.(?:json|ya?ml)": ("paths",),
    r"(?:[\w.-]+[._-])?schema\.(?:json|ya?ml)": ("properties",),
    r"pyproject\.toml": ("project.optional-dependencies", "project.scripts"),
    r"package\.json": ("scripts",),
    r"Cargo\.toml": ("features",),
    r"action\.ya?ml": ("inputs", "outputs"),
}
"""By the file's name, the nodes whose children are such names."""
_VARIABLES = re.compile(r"\.?env\.(?:example|sample|template|dist)|(?:example|sample)\.env")


def is_data_file(name: str) -> bool:
    return bool(_parents(name) or _VARIABLES.fullmatch(posixpath.basename(name)))


def defined_names(page: Page) -> Iterator[Group]:
    """Raises UnreadableError if the file doesn't parse."""
    if _VARIABLES.fullmatch(posixpath.basename(page.name)):
        yield Group(Place("variables"), [], assigned_variables(page.source.text))
    for parent in _parents(page.name):
        names = names_at(tuple(parent.split(".")), Region.of(page, page.root))
        yield Group(Place("data", name=parent), [], list(map(fold, names)))


def _parents(name: str) -> tuple[str, ...]:
    file = posixpath.basename(name)
    return next((parents for pattern, parents in _PARENTS.items() if re.fullmatch(pattern, file)), ())
