"""A constraint that checks nothing is an error. These findings say at which step it came up empty."""

from collections.abc import Iterable, Iterator, Sequence

from ikkan.constraints.model import Constraint, Context
from ikkan.constraints.reading import MOST_PAGES_KEPT
from ikkan.constraints.sides import globs_of
from ikkan.constraints.wording import Side, key_text, quoted
from ikkan.findings import Finding, Location, Related, fingerprint
from ikkan.pages.page import Page
from ikkan.selection.data.nodes import path_text
from ikkan.selection.model import Item, Region, Selection
from ikkan.selection.narrowing import Narrowing
from ikkan.selection.selecting import STEPS, Selected, select
from ikkan.selection.tables import Tables
from ikkan.text.globs import covered
from ikkan.text.nearest import nearest

_MUST_EXIST = {"section": "heading", "column": "column", "field": "label"}


class Emptiness:
    """One side's ways of selecting nothing."""

    def __init__(self, constraint: Constraint, side: str, context: Context) -> None:
        self._constraint, self._side, self._site, self._learned = constraint, side, context.site, context.learned
        self._selection = constraint.every if side == "every" else constraint.other

    def absent_pages(self, found: bool) -> Iterator[Finding]:
        """For each page named outright that doesn't exist, or for globs that match none."""
        selection, site = self._selection, self._site
        for url in (url for url in selection.url if url not in site.remote):
            yield self._finding("url", f"{url} has never been fetched", "run `ikkan fetch`", url)
        step, names = ("file", list(site.files)) if selection.file else ("page", list(site.names or site.pages))
        globs = globs_of(selection)
        absent = [glob for glob in globs if glob.is_literal and glob.pattern not in names]
        for glob in absent:
            closest = nearest(glob.pattern, names, 0.4)
            hint = f"; the nearest is {closest}" if closest else ""
            remedy = "files are named relative to the project" if selection.file else self._page_remedy()
            yield self._finding(step, f"there is no {step} {glob.text}{hint}", remedy, glob.text)
        if globs and not found and not absent:
            texts = ", ".join(glob.text for glob in globs)
            if any(
                glob.bind(name) is not None and covered(name, selection.exclude) for glob in globs for name in names
            ):
                yield self._finding("exclude", f"`exclude` leaves no {step} of {texts}")
            else:
                closest = nearest(globs[0].pattern, names)
                hint = f"; the nearest is {closest}" if closest else ""
                yield self._finding(
                    step, f"no {step} matches {texts}{hint}", "`*` stays within one folder; `**` crosses folders"
                )

    def no_items(self, pages: Sequence[Selected]) -> Finding | None:
        """Names the furthest step that any page reached."""
        if not pages or any(selected.items for selected in pages):
            return None
        step = max((selected.emptied_by or "take" for selected in pages), key=STEPS.index)
        furthest = [selected for selected in pages if selected.emptied_by == step]
        narrowings = list(map(self._narrowing, furthest[:MOST_PAGES_KEPT])) if step in (*_MUST_EXIST, "where") else []
        wanted = tuple(getattr(self._selection, step)) if step in _MUST_EXIST else ()
        if step == "where" and all(narrowing.lacks_tested_column(regions) for narrowing, regions in narrowings):
            wanted = tuple(name for test in self._selection.where for name in test.column)
        if not wanted and step != "key" and (self._constraint.forbidden or self._selection.count):
            return None
        where = pages[0].page.name if len(pages) == 1 else f"any of {len(pages)} pages"
        message = f"`{_written(self._selection, step)}` finds nothing in {where}"
        if wanted:
            offered = [
                name for narrowing, regions in narrowings for name in narrowing.names_on_offer(step, regions) if name
            ]
            noun = _MUST_EXIST.get(step, "column")
            closest = nearest(wanted[0], offered)
            message += (
                f"; the nearest {noun} is {quoted(closest)}" if closest else f"; there is no {noun} to choose from"
            )
        looked = Related(furthest[0].page.locate(*furthest[0].place), "looked here")
        return self._finding(
            step, message, f"`ikkan explain {self._constraint.name}` shows what each side selects", related=[looked]
        )

    def _narrowing(self, selected: Selected) -> tuple[Narrowing, list[Region]]:
        """The steps on one page, and what they had left when they came up empty."""
        page = selected.page
        regions = selected.regions or select(self._selection, page, self._site, (), self._learned).regions
        return Narrowing(self._selection, page, Tables(page), self._learned), regions

    def _page_remedy(self) -> str:
        return (
            f"pages are named by their path below {self._site.folder}/"
            if self._site.folder
            else "pages are named by their path"
        )

    def _finding(
        self, step: str, cause: str, remedy: str | None = None, item: str = "", related: Iterable[Related] = ()
    ) -> Finding:
        places = self._selection.places or {}
        location = places.get(step) or places.get("") or self._constraint.location
        return _empty(
            self._constraint,
            f"`{self._side}` selects nothing: {cause}",
            location,
            (self._side, step),
            item,
            remedy,
            related,
        )


def no_pairs(constraint: Constraint, every: Page, other: Page) -> Finding:
    globs = " and ".join(globs_of(side)[0].text for side in (constraint.every, constraint.other))
    message = f"{globs} make no pair of pages: `every` has {every.name}, and `{constraint.other_name}` has {other.name}"
    return _empty(
        constraint, message, constraint.location, ("pair",), "", "a {name} must stand for the same text on both sides"
    )


def no_shared_key(constraint: Constraint, every: Side, other: Side) -> Finding:
    item: Item = every.items[0]
    closest = other.keys[nearest(key_text(item), other.keys) or next(iter(other.keys))]
    message = (
        f"the two sides share no key: `every` has {quoted(key_text(item))}, "
        f"and the nearest in `{constraint.other_name}` is {quoted(key_text(closest))}"
    )
    location = (constraint.every.places or {}).get("key", constraint.location)
    related = [Related(item.location, "an item of `every`"), Related(closest.location, "an item of the other side")]
    return _empty(constraint, message, location, ("key",), "", "give a key its own `match` or `replace`", related)


def nothing_compared(constraint: Constraint) -> Finding:
    message = f"nothing was compared: `every` has no item that `compare: {constraint.compare}` can look for"
    return _empty(constraint, message, constraint.location, ("compare",), "", f"see `ikkan explain {constraint.name}`")


def _empty(
    constraint: Constraint,
    message: str,
    location: Location,
    key: tuple[str, ...],
    item: str,
    remedy: str | None,
    related: Iterable[Related] = (),
) -> Finding:
    name = fingerprint(constraint.name, "empty", location.file, key, item)
    return Finding(constraint.name, "error", "empty", message, location, tuple(related), name, constraint.why, remedy)


def _written(selection: Selection, step: str) -> str:
    """A step much as the settings have it."""
    if step in ("split", "match"):
        return f"{step}: {getattr(selection.rewriting, step).source}"
    if step in ("replace", "key", "where"):
        return step
    value = path_text(selection.path or ()) if step == "path" else getattr(selection, step)
    return f"{step}: {', '.join(value) if isinstance(value, tuple) else value}"
