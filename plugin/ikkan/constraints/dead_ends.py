"""Why a step came up empty, and what the pages offer instead."""

import re
from collections.abc import Sequence
from functools import cached_property

from ikkan.constraints.model import Context
from ikkan.constraints.reading import MOST_PAGES_KEPT
from ikkan.constraints.wording import quoted
from ikkan.readers.data.nodes import path_text
from ikkan.selection.model import Region, Selection
from ikkan.selection.narrowing import Narrowing
from ikkan.selection.paths import ends_at_list, names_at
from ikkan.selection.selecting import Selected, select
from ikkan.text.fold import fold
from ikkan.text.nearest import nearest

_NAMES = {"section": "heading", "tab": "tab", "column": "column", "field": "label"}
_MOST_LISTED = 5


class DeadEnd:
    """The step at which a selection came up empty, and the pages that got that far."""

    def __init__(self, selection: Selection, step: str, pages: Sequence[Selected], context: Context) -> None:
        self._selection, self._step, self._pages, self._context = selection, step, pages[:MOST_PAGES_KEPT], context

    @property
    def is_mistake(self) -> bool:
        """Whether something that the selection names doesn't exist, which is wrong even where no item is needed."""
        return self._step in (*_NAMES, "key") or bool(self._absent_column)

    @property
    def absent_names(self) -> tuple[str, ...]:
        """The headings, tabs, columns or labels that it looked for in vain."""
        selection = self._selection
        if self._step in _NAMES:
            return tuple(getattr(selection, self._step))
        columns = (part.column for part in (*selection.where, *selection.key))  # type: ignore[attr-defined]
        return next((names for names in columns if names and names[0] == self._absent_column), ())

    @property
    def written(self) -> str:
        """The step much as the settings have it."""
        selection, step = self._selection, self._step
        if step in ("split", "match"):
            return f"{step}: {getattr(selection.rewriting, step).source}"
        if step in ("replace", "key", "where", "head", "values"):
            return step
        value = tuple(map(path_text, selection.path)) if step == "path" else getattr(selection, step)
        return f"{step}: {', '.join(value) if isinstance(value, tuple) else value}"

    def offer(self) -> str | None:
        selection, step = self._selection, self._step
        if step == "field" and (label := self._plain_label()):
            return f"{label}: is there but not bold, so use `take: lines` and `match: '^{label}: (.+)'`"
        if step in _NAMES:
            return self._nearest(step, getattr(selection, step)[0])
        if self._absent_column:
            return f"there is no column {quoted(self._absent_column)}; {self._nearest('column', self._absent_column)}"
        if step == "where":
            column = selection.where[0].column
            texts = [text for steps, regions in self._narrowed for text in steps.cells_of(column, regions) if text]
            return f"the {column[0]} column has {_listed(texts)}" if texts else None
        if step == "key":
            return "there are items, but none has a key"
        if step == "head":
            return "only HTML has a head, so name the built folder as `site`"
        if step in ("split", "match", "values") and (path := self._path_to_lists()):
            return f"the path ends at lists; for their members, write {path}.*"
        return self._nearest_path() if step == "path" else None

    @cached_property
    def _narrowed(self) -> list[tuple[Narrowing, list[Region]]]:
        """For each page, its steps and what they had left. A large site's pages were let go, and are read again."""
        selection, site, learned = self._selection, self._context.site, self._context.learned
        return [
            (
                Narrowing(selection, each.page, learned),
                each.regions or select(selection, each.page, site, (), learned).regions,
            )
            for each in self._pages
        ]

    @cached_property
    def _absent_column(self) -> str | None:
        """One that `where` or `key` names, and no table has."""
        parts = self._selection.where if self._step == "where" else self._selection.key if self._step == "key" else ()
        for names in filter(None, (part.column for part in parts)):
            if not any(steps.has_column(names, regions) for steps, regions in self._narrowed):
                return names[0]
        return None

    def _nearest(self, step: str, wanted: str) -> str:
        offered = [name for steps, regions in self._narrowed for name in steps.names_on_offer(step, regions) if name]
        closest = nearest(wanted, offered)
        return (
            f"the nearest {_NAMES[step]} is {quoted(closest)}"
            if closest
            else f"there is no {_NAMES[step]} to choose from"
        )

    def _plain_label(self) -> str | None:
        label = fold(self._selection.field[0]).rstrip(": ")
        texts = (fold(region.text().text) for _, regions in self._narrowed for region in regions)
        return label if any(re.search(rf"(?<!\S){re.escape(label)}: ", text) for text in texts) else None

    def _path_to_lists(self) -> str | None:
        regions = [region for _, regions in self._narrowed for region in regions]
        paths = (path for path in self._selection.path if path[-1] == "*")
        return next((path_text(path) for path in paths if any(ends_at_list(path, each) for each in regions)), None)

    def _nearest_path(self) -> str | None:
        """The path as far as it leads, and then the nearest name."""
        path = self._selection.path[0]
        regions = [region for _, regions in self._narrowed for region in regions]
        for length in reversed(range(len(path))):
            names = [name for region in regions for name in names_at(path[:length], region)]
            if closest := nearest(path[length], names):
                part = f'"{closest}' if "." in closest else closest
                return f"the nearest path is {path_text((*path[:length], part))}"
        return "there is no YAML, JSON or TOML to read"


def _listed(texts: list[str]) -> str:
    distinct = list(dict.fromkeys(texts))
    return ", ".join(map(quoted, distinct[:_MOST_LISTED])) + (", …" if len(distinct) > _MOST_LISTED else "")
