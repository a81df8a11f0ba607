"""Which pages each side of a constraint reads, and how they pair up."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ikkan.constraints.model import Constraint
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.selection.model import Selection
from ikkan.text.globs import Binding, Glob, covered


class Pairing(NamedTuple):
    """Pages that are checked against each other."""

    every: list[Page]
    other: list[Page]


def globs_of(selection: Selection) -> tuple[Glob, ...]:
    return selection.file or selection.page


def is_paired(constraint: Constraint) -> bool:
    return any(glob.placeholders for glob in globs_of(constraint.every))


def names_page(constraints: Iterable[Constraint], name: str) -> bool:
    """Whether any of the constraints reads this page, so that a build must render it."""
    sides = (side for constraint in constraints for side in (constraint.every, constraint.other))
    return any(_binding(side.page, side.exclude, name) is not None for side in sides)


def pages_of(selection: Selection, site: Site) -> dict[Binding, list[Page]]:
    """A side's pages, grouped by what its placeholders stand for."""
    if selection.url:
        found = [site.remote[url] for url in selection.url if url in site.remote]
        return {(): found} if found else {}
    available: Mapping[str, Page] = site.files if selection.file else site.pages
    groups: dict[Binding, list[Page]] = defaultdict(list)
    for name, page in available.items():
        if (binding := _binding(globs_of(selection), selection.exclude, name)) is not None:
            groups[binding].append(page)
    return dict(groups)


def pair_up(every: dict[Binding, list[Page]], other: dict[Binding, list[Page]]) -> tuple[list[Pairing], list[Page]]:
    """The pairings, and the pages that have no partner."""
    pairings = [Pairing(pages, other[binding]) for binding, pages in every.items() if binding in other]
    # `{path}.md` also matches index.ja.md, which is no page without a partner.
    paired = {page for pairing in pairings for page in (*pairing.every, *pairing.other)}
    pages = dict.fromkeys(page for side in (every, other) for group in side.values() for page in group)
    return pairings, [page for page in pages if page not in paired]


def _binding(globs: Iterable[Glob], exclude: Iterable[Glob], name: str) -> Binding | None:
    binding = next((found for glob in globs if (found := glob.bind(name)) is not None), None)
    return None if binding is None or covered(name, exclude) else binding
