"""With no key, a changed cell looks like one item lost and another gained. Its row and column say that it is one."""

from collections import defaultdict
from collections.abc import Sequence

from ikkan.constraints.model import Match
from ikkan.selection.cells import cell_at
from ikkan.selection.model import Item


def with_changed_cells(failed: list[Match], others: Sequence[Item]) -> list[Match]:
    names = [None if match.item.key else _name(match.item) for match in failed]
    by_name = defaultdict(list)
    for other in others if any(names) else ():
        by_name[_name(other)].append(other)
    return [
        match._replace(closest=by_name[name][0], close=True, detail=f"in the row of {name[0]}", named_as=match.kind)
        if name and len(by_name[name]) == 1
        else match
        for match, name in zip(failed, names, strict=True)
    ]


def _name(item: Item) -> tuple[str, str] | None:
    cell = cell_at(item.page, item.span[0]) if item.text else None
    return (cell.row_name, cell.header) if cell and cell.column and cell.row_name and cell.header else None
