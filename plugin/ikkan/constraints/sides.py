"""Which pages each side of a constraint reads, and how they pair up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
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


def names_on_offer(selection: Selection, site: Site) -> list[str]:
    return list(site.files if selection.file else site.names or site.pages)


def globs_among(selection: Selection, site: Site) -> tuple[list[Glob], list[Glob]]:
    """What it names and what it excludes, with brackets read as this site's names call for."""
    names = names_on_offer(selection, site)
    return [glob.among(names) for glob in globs_of(selection)], [glob.among(names) for glob in selection.exclude]


def is_paired(constraint: Constraint) -> bool:
    return any(glob.placeholders for glob in globs_of(constraint.every))


def names_page(constraints: Iterable[Constraint], name: str) -> bool:
    """Whether any of the constraints reads this page, so that a build must render it."""
    sides = (side for constraint in constraints for side in (constraint.every, constraint.other))
    return any(_binding((glob.widest for glob in side.page), side.exclude, name) is not None for side in sides)


def pages_of(selection: Selection, site: Site) -> dict[Binding, list[Page]]:
    """A side's pages, grouped by what its placeholders stand for."""
    if selection.command:
        return {(): [site.outputs[selection.command]]}
    if selection.url:
        found = [site.remote[url] for url in selection.url if url in site.remote]
        return {(): found} if found else {}
    available: Mapping[str, Page] = site.files if selection.file else site.pages
    globs, exclude = globs_among(selection, site)
    groups: dict[Binding, list[Page]] = defaultdict(list)
    literal = {glob.pattern for glob in globs} if all(glob.is_literal for glob in globs) else None
    for name in filter(literal.__contains__, available) if literal else available:  # asked at every key in an editor
        if (binding := _binding(globs, exclude, name)) is not None:
            groups[binding].append(available[name])
    return dict(groups)


def pair_up(every: dict[Binding, list[Page]], other: dict[Binding, list[Page]]) -> tuple[list[Pairing], list[Page]]:
    """The pairings, and the pages that have no partner."""
    pairings = [Pairing(pages, other[binding]) for binding, pages in every.items() if binding in other]
    # `{path}.md` also matches index.ja.md, which is no page without a partner.
    paired = {page for pairing in pairings for page in (*pairing.every, *pairing.other)}
    pages = dict.fromkeys(page for side in (every, other) for group in side.values() for page in group)
    return pairings, [page for page in pages if page not in paired]


def lacking_partners(constraint: Constraint, unpaired: Iterable[Page], site: Site) -> Iterator[tuple[Page, str]]:
    """The pages that need a partner, each with the name that it would have."""
    sides = [globs_among(side, site) for side in (constraint.every, constraint.other)]
    for page in unpaired:
        bindings = {side: found for side in (0, 1) if (found := _binding(*sides[side], page.name)) is not None}
        # `{path}.md` also matches index.ja.md, which belongs to the side that leaves less to the placeholder.
        side = min(bindings, key=lambda side: len(str(bindings[side])))
        if side == 0 or constraint.both_ways:
            yield page, " or ".join(glob.filled(bindings[side]) for glob in sides[1 - side][0])


def _binding(globs: Iterable[Glob], exclude: Iterable[Glob], name: str) -> Binding | None:
    binding = next((found for glob in globs if (found := glob.bind(name)) is not None), None)
    return None if binding is None or covered(name, exclude) else binding
