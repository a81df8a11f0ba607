"""A constraint that checks nothing is an error. These findings say at which step it came up empty."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ikkan.constraints.dead_ends import DeadEnd
from ikkan.constraints.model import Constraint, Context, Gone
from ikkan.constraints.sides import globs_among, globs_of, names_on_offer
from ikkan.constraints.wording import Side, key_text, quoted
from ikkan.document.page import Page
from ikkan.findings import Finding, Related
from ikkan.selection.model import Item
from ikkan.selection.selecting import STEPS, Selected
from ikkan.text.globs import Glob, covered
from ikkan.text.nearest import nearest


class Emptiness:
    """One side's ways of selecting nothing."""

    def __init__(self, constraint: Constraint, side: str, context: Context) -> None:
        self._constraint, self._side, self._site, self._context = constraint, side, context.site, context
        self._selection = constraint.every if side == "every" else constraint.other

    def absent_pages(self, found: bool) -> Iterator[Finding]:
        """For each page named outright that doesn't exist, or for globs that match none."""
        selection, site = self._selection, self._site
        for url in (url for url in selection.url if url not in site.remote):
            yield self._finding("url", f"{url} has never been fetched", "run `ikkan fetch`", url)
        step, names = "file" if selection.file else "page", names_on_offer(selection, site)
        globs, exclude = globs_among(selection, site)
        # A name with brackets that fits no page, however they are read, is a page that is gone.
        absent = [
            written
            for written, glob in zip(globs_of(selection), globs, strict=True)
            if written.is_literal
            and written.pattern not in names
            and (glob is written or not any(map(glob.covers, names)))
        ]
        for glob in absent:
            closest = nearest(glob.pattern, names, 0.4)
            hint = f"; the nearest is {closest}" if closest else ""
            cause = f"there is no {step} {glob.text}"
            renamed = self._renamed(Gone(selection, step, (glob.text,)), cause, glob.text)
            yield renamed or self._finding(step, cause + hint, self._name_remedy(glob), glob.text)
        if globs and not found and not absent:
            texts = ", ".join(glob.text for glob in globs)
            if any(glob.bind(name) is not None and covered(name, exclude) for glob in globs for name in names):
                cause, gone = f"`exclude` leaves no {step} of {texts}", Gone(selection, step, (globs[0].text,))
                yield self._renamed(gone, cause, step="exclude") or self._finding("exclude", cause)
            else:
                closest = nearest(globs[0].pattern, names)
                hint = f"; the nearest is {closest}" if closest else ""
                cause, written = f"no {step} matches {texts}", globs_of(selection)[0]
                renamed = self._renamed(Gone(selection, step, (written.text,)), cause)
                yield renamed or self._finding(step, cause + hint, self._name_remedy(globs[0]))

    def no_items(self, pages: Sequence[Selected]) -> Finding | None:
        """Names the furthest step that any page reached."""
        if not pages or any(selected.items for selected in pages):
            return None
        step = max((selected.emptied_by or "take" for selected in pages), key=STEPS.index)
        furthest = [selected for selected in pages if selected.emptied_by == step]
        dead_end = DeadEnd(self._selection, step, furthest, self._context)
        if (self._constraint.forbidden or self._selection.count) and not dead_end.is_mistake:
            return None
        where = pages[0].page.name if len(pages) == 1 else f"any of {len(pages)} pages"
        cause = f"`{dead_end.written}` finds nothing in {where}"
        looked = Related(furthest[0].page.locate(*furthest[0].place), "looked here")
        gone = Gone(self._selection, step, dead_end.absent_names, [selected.page for selected in furthest])
        if renamed := self._renamed(gone, cause, related=[looked]):
            return renamed
        message = "; ".join(filter(None, (cause, dead_end.offer())))
        return self._finding(
            step, message, f"`ikkan explain {self._constraint.name}` shows what each side selects", related=[looked]
        )

    def _renamed(
        self, gone: Gone, cause: str, item: str = "", related: Iterable[Related] = (), step: str = ""
    ) -> Finding | None:
        if (renamed := self._context.renamed(self._constraint, gone, self._context)) is None:
            return None
        remedy = "run `ikkan fix`" if renamed.edits else "give the constraint the new name"
        finding = self._finding(step or gone.step, f"{cause}; {renamed.said}", remedy, item, related)
        return replace(finding, edits=renamed.edits)

    def _name_remedy(self, glob: Glob) -> str:
        if re.search(r"\?|\{.*,", glob.text):
            return "the only wildcards are `*`, `**` and `[a-z]`; write several names as a list"
        if any(name.startswith(f"{glob.pattern}/") for name in self._site.names or self._site.pages):
            return f"for the pages in this folder, write '{glob.text}/**'"
        if not glob.is_literal:
            return "`*` stays within one folder; `**` crosses folders"
        if self._selection.file:
            return "files are named relative to the project"
        return "pages are named by their path" + (f" below {self._site.folder}/" if self._site.folder else "")

    def _finding(
        self, step: str, cause: str, remedy: str | None = None, item: str = "", related: Iterable[Related] = ()
    ) -> Finding:
        places = self._selection.places
        location = places.get(step) or places.get("") or self._constraint.location
        message = f"`{self._side}` selects nothing: {cause}"
        return self._constraint.finding(
            "empty", message, location, (self._side, step), item, related=related, remedy=remedy
        )


def no_pairs(constraint: Constraint, every: Page, other: Page) -> Finding:
    globs = " and ".join(globs_of(side)[0].text for side in (constraint.every, constraint.other))
    message = f"{globs} make no pair of pages: `every` has {every.name}, and `{constraint.other_name}` has {other.name}"
    remedy = "a {name} must stand for the same text on both sides"
    return constraint.finding("empty", message, constraint.location, ("pair",), remedy=remedy)


def no_shared_key(constraint: Constraint, every: Side, other: Side) -> Finding:
    item: Item = every.items[0]
    closest = other.keys[nearest(key_text(item), other.keys) or next(iter(other.keys))]
    message = (
        f"the two sides share no key: `every` has {quoted(key_text(item))}, "
        f"and the nearest in `{constraint.other_name}` is {quoted(key_text(closest))}"
    )
    location = constraint.every.places.get("key", constraint.location)
    related = [Related(item.location, "an item of `every`"), Related(closest.location, "an item of the other side")]
    remedy = "give a key its own `match` or `replace`"
    return constraint.finding("empty", message, location, ("key",), related=related, remedy=remedy)


def nothing_compared(constraint: Constraint, shared: Sequence[str] = ()) -> Finding:
    """`shared` is what a constraint on passages lacks."""
    cause = f"`every` has no item that `compare: {constraint.compare}` can look for"
    remedy = f"see `ikkan explain {constraint.name}`"
    if shared:
        cause, remedy = "the constraint doesn't say which passages are shared", f"add `shared: [{', '.join(shared)}]`"
    elif constraint.compare == "passages":
        cause, remedy = "the two sides share no passage", "correct the sides, or remove the constraint"
    return constraint.finding(
        "empty", f"nothing was compared: {cause}", constraint.location, ("compare",), remedy=remedy
    )
