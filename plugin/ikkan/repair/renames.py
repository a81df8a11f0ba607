"""What became of a page, heading, tab, column or label that a constraint names and that is gone."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ikkan.constraints.model import Constraint, Context, Gone
from ikkan.constraints.sides import globs_of, names_on_offer
from ikkan.constraints.wording import quoted
from ikkan.discovery.diff.changes import likeness
from ikkan.discovery.diff.letters import Phrase
from ikkan.discovery.diff.replacements import spelt_alike
from ikkan.discovery.diff.statements import words_of
from ikkan.discovery.weights import Diff, Repair
from ikkan.document.addresses import anchors
from ikkan.document.page import Page
from ikkan.errors import UnreadableError
from ikkan.repair.past import Past
from ikkan.repair.sheets import Sheets
from ikkan.selection.model import Region, Selection
from ikkan.selection.narrowing import Narrowing
from ikkan.selection.selecting import Selected, select
from ikkan.text.fold import fold

_NAMED_STEPS = ("section", "tab", "column", "field")
_MOST_PAGES = 20
_MOST_PARSED = 8
"""Of a page's versions. A selection that is only mistyped finds nothing in any of them."""


class Renaming(NamedTuple):
    """`step` is the key in the settings under which the old names stand."""

    selection: Selection
    step: str
    names: Mapping[str, str]
    said: str


class Renames:
    def __init__(self, constraint: Constraint, context: Context, sheets: Sheets, past: Past) -> None:
        self._constraint, self._context, self._sheets, self._past = constraint, context, sheets, past

    def of(self, gone: Gone) -> Renaming | None:
        if gone.step in ("page", "file"):
            return self._of_a_page(gone)
        for page in gone.pages[:_MOST_PAGES]:
            with suppress(UnreadableError):
                if gone.names and (found := self._of_a_name(gone, page)):
                    return found
        selection, globs = gone.selection, globs_of(gone.selection)
        if len(globs) == 1 and globs[0].is_literal and (moved := self._moved_text(selection, gone.pages[0].file)):
            name = posixpath.relpath(moved, ("" if selection.file else self._context.site.folder) or ".")
            if self._may_take(selection, name, is_literal=True):
                step = "file" if selection.file else "page"
                return Renaming(selection, step, {globs[0].text: name}, f"it moved to {name}")
        return None

    def _of_a_page(self, gone: Gone) -> Renaming | None:
        selection, old = gone.selection, gone.names[0]
        folder = "" if selection.file else self._context.site.folder
        is_literal = all(glob.is_literal for glob in globs_of(selection) if glob.text == old)
        fixed = old if is_literal else re.split(r"[*\[{]", old)[0].rpartition("/")[0]
        file = posixpath.normpath(posixpath.join(folder, fixed))
        moves = self._past.moves(file) if fixed else {}
        # Of a folder's files, most keep their names below it.
        places = Counter(
            new.removesuffix(was[len(file) :]) for was, new in moves.items() if new.endswith(was[len(file) :])
        )
        moved = next((place for place, count in places.most_common(1) if 2 * count > len(moves)), None)
        if is_literal and not (moved and self._selects(selection, moved)):
            # It may have been split, or written anew.
            moved = self._moved_text(selection, file) or moved
        if moved is None or not self._may_take(selection, name := posixpath.relpath(moved, folder or "."), is_literal):
            return None
        new = name + old[len(fixed) :]
        return Renaming(selection, gone.step, {old: new}, f"it became {new}")

    def _may_take(self, selection: Selection, name: str, is_literal: bool) -> bool:
        """A side that came to be the other would agree with it for ever."""
        rule = self._constraint
        other = rule.other if selection is rule.every else rule.every
        bare = [replace(side, page=(), file=(), places={}) for side in (selection, other)]
        if bare[0] == bare[1] and any(glob.text == name for glob in globs_of(other)):
            return False
        return not is_literal or bool(selection.file) or name in names_on_offer(selection, self._context.site)

    def _selects(self, selection: Selection, file: str) -> bool:
        return bool(self._select(selection, self._sheets(file).page).items)

    def _select(self, selection: Selection, page: Page) -> Selected:
        return select(selection, page, self._context.site)

    def _last(self, selection: Selection, file: str) -> tuple[Selected, str] | None:
        """What it selected last, and the commit that ended that."""
        names = [
            [Phrase.of(name) for name in getattr(selection, step) if not name.isdecimal()] for step in _NAMED_STEPS
        ]
        possible = (
            older
            for older in self._past.versions(file)
            if all(any(map(older.sheet.file.letters.has, some)) for some in names if some)
        )
        for older, commit in islice(possible, _MOST_PARSED):
            with suppress(UnreadableError):
                if (selected := self._select(selection, older.page)).items:
                    return selected, commit
        return None

    def _moved_text(self, selection: Selection, file: str) -> str | None:
        """The one page that got what it selected, by the commit that took that away."""
        if not (last := self._last(selection, file)):
            return None
        was, commit = last
        scores = {}
        for candidate in (each for each in self._past.written_by(commit) if each != file):
            with suppress(UnreadableError):
                now = self._select(selection, self._sheets(candidate).page)
                if (score := _likeness(was, now)) >= Repair.MOVED_TEXT and not self._had(selection, candidate, commit):
                    scores[candidate] = score
        return _best(scores)

    def _had(self, selection: Selection, file: str, commit: str) -> bool:
        """Whether it was a copy already, which is no successor."""
        older = next((each for each in self._past.versions(file) if each.ended_by == commit), None)
        return bool(older and older.sheet.source.file == file and self._select(selection, older.sheet.page).items)

    def _of_a_name(self, gone: Gone, page: Page) -> Renaming | None:
        selection, kind = gone.selection, gone.step if gone.step in _NAMED_STEPS else "column"
        # Its section may have got its new name already, which no older version has.
        former = next((each for each in _widenings(selection, kind) if self._last(each, page.file)), None)
        if not (former and (last := self._last(former, page.file))):
            return None
        was, now = last[0], self._sheets(page.file).page
        before, after = (list(self._names(selection, kind, each, gone.names[0])) for each in (was.page, now))
        for old in gone.names:
            if not self._select(_with(former, gone, old), was.page).items:
                continue
            scores = {}
            for name in (each for each in dict.fromkeys(after) if each not in before):
                selected = self._select(_with(selection, gone, name), now)
                score = _likeness(was, selected) if selected.items else _regions_alike(was, selected, gone.step)
                if score:
                    score += Repair.IN_ITS_PLACE * _is_in_place(old, name, before, after)
                    score += Repair.ALIKE_NAME * (spelt_alike(old, name) >= Diff.NAMES_ALIKE)
                if score >= Repair.RENAMED:
                    scores[name] = score
            if new := _best(scores):
                return Renaming(selection, gone.step, {old: new}, f"it became {quoted(new)}")
        return None

    def _names(self, selection: Selection, kind: str, page: Page, like: str) -> Iterator[str]:
        if kind == "section" and like.startswith("#"):
            yield from (f"#{name}" for heading in page.flow.headings for name in anchors(heading)[:1])
        else:
            unnamed = replace(selection, section=("",))
            yield from filter(None, Narrowing(unnamed, page, None).names_on_offer(kind, [Region.of(page, page.root)]))


def _widenings(selection: Selection, kind: str) -> Iterator[Selection]:
    yield selection
    if kind != "section" and selection.section:
        yield replace(selection, section=())


def _with(selection: Selection, gone: Gone, name: str) -> Selection:
    """With this one name in the place of those that are gone."""
    if gone.step in _NAMED_STEPS:
        return replace(selection, **{gone.step: (name,)})  # type: ignore[arg-type]
    where = tuple(each._replace(column=(name,)) if each.column == gone.names else each for each in selection.where)
    key = tuple(each._replace(column=(name,)) if each.column == gone.names else each for each in selection.key)
    return replace(selection, where=where, key=key)


def _likeness(was: Selected, now: Selected) -> float:
    """By the items or, as a lone value may have changed too, by the text that they stand in."""
    if not now.items:
        return 0
    items = (
        [word for item in each.items for word in words_of(" ".join((*item.key, item.value)))] for each in (was, now)
    )
    return (likeness(*items) + likeness(_words(was), _words(now))) / 2


def _regions_alike(was: Selected, now: Selected, step: str) -> float:
    """A heading and its table's column may be renamed at once. The next check finds the second."""
    if step != "section" or now.emptied_by not in _NAMED_STEPS[1:]:
        return 0
    sections = {was.page.document.section_at(region.start).span for region in was.regions}
    return likeness(_words(Selected(was.page, [Region(was.page, *span) for span in sections])), _words(now))


def _words(selected: Selected) -> list[str]:
    return [word for region in selected.regions for word in words_of(fold(region.text().text))]


def _is_in_place(old: str, new: str, before: Sequence[str], after: Sequence[str]) -> bool:
    """Between the same neighbours."""

    def around(name: str, names: Sequence[str]) -> list[str]:
        padded = ["", *(fold(each).casefold() for each in names), ""]
        index = next((index for index, each in enumerate(padded) if each == fold(name).casefold()), 0)
        return padded[index - 1 : index + 2 : 2] if index else [name]

    return around(old, before) == around(new, after)


def _best(scores: Mapping[str, float]) -> str | None:
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    is_clear = len(ranked) == 1 or (ranked and scores[ranked[0]] - scores[ranked[1]] >= Repair.CLEAR_LEAD)
    return ranked[0] if is_clear else None
