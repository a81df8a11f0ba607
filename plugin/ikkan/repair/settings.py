"""Putting a new name into a constraint's YAML, and changing nothing else there."""

from collections.abc import Iterator, Sequence

from ikkan.constraints.model import Constraint, Context
from ikkan.constraints.sides import globs_of, pages_of
from ikkan.findings import TextEdit
from ikkan.readers.data import parse
from ikkan.readers.data.nodes import Child, DataError, Node
from ikkan.repair.renames import Renaming
from ikkan.repair.scalars import scalars, yaml_spellings
from ikkan.repair.sheets import Sheet, Sheets, Splice, UncertainError
from ikkan.selection.model import Selection
from ikkan.selection.selecting import select


def rename_in_settings(
    sheets: Sheets, constraint: Constraint, renaming: Renaming, constraints: Sequence[Constraint], context: Context
) -> tuple[TextEdit, ...]:
    """Where other sides share the step and still find the old name, the step gets both."""
    selection, step = renaming.selection, renaming.step
    place = selection.places[step]
    sheet = sheets(place.file)
    members = _members(sheet)
    offset = sheet.source.line_starts[place.line - 1] + place.column - 1
    holder = next((child.node for child in members if child.name_span[0] == offset), None)
    sharing = (side for each in constraints for side in (each.every, each.other) if side.places.get(step) == place)
    is_needed = any(side is not selection and _finds(side, step, context) for side in sharing)
    if holder is None or (is_needed and step in ("page", "file")):
        raise UncertainError
    splices = set()
    for parent, node in _scalars(holder):
        if (new := renaming.names.get(node.scalar or "")) is not None:
            splices.add(_written(sheet, node, new, beside=parent if is_needed else None))
    if step in ("page", "file") and splices and not _finds(selection, step, context):
        splices |= set(_in_exceptions(sheet, members, constraint, renaming))
    return sheet.edits(splices)


def _finds(side: Selection, step: str, context: Context) -> bool:
    pages = [page for some in pages_of(side, context.site).values() for page in some]
    if step in ("page", "file"):
        return bool(pages) and len(globs_of(side)) == 1
    return any(select(side, page, context.site).emptied_by != step for page in pages)


def _members(sheet: Sheet) -> list[Child]:
    try:
        pending = parse(sheet.text, "yaml")
    except DataError:
        raise UncertainError from None
    members: list[Child] = []
    while pending:
        node = pending.pop()
        members += [] if node.is_list else node.children
        pending += [child.node for child in node.children]
    return members


def _scalars(node: Node, parent: Node | None = None) -> Iterator[tuple[Node, Node]]:
    """Each with the list that holds it, or else with itself. Of a mapping, only the names of columns."""
    if node.scalar is not None:
        yield parent or node, node
    for child in node.children:
        if node.is_list or child.name == "column":
            yield from _scalars(child.node, node if node.is_list else None)


def _written(sheet: Sheet, node: Node, new: str, beside: Node | None = None) -> Splice:
    start, end = node.span
    while sheet.text[start] == "&":  # its anchor stays
        start = end - len(sheet.text[start:end].split(None, 1)[1])
    old = sheet.text[start:end]
    values = [each.value for each in scalars(sheet.text, "yaml") or ()]
    for spelling in yaml_spellings(new, like=old):
        if beside is None:
            texts = [spelling]
        elif beside is node:
            texts = [f"[{each}, {spelling}]" for each in (old, *yaml_spellings(node.scalar or "", like=old))]
        else:
            texts = [f"{old}, {spelling}", f"{old}\n{sheet.text[sheet.lines(start, start)[0] : start]}{spelling}"]
        for text in texts:
            after = [each.value for each in scalars(sheet.after([Splice(start, end, text)]), "yaml") or ()]
            is_as_long = len(after) == len(values) if beside is None else len(after) > len(values)
            if is_as_long and new in after and set(after) <= {*values, new}:
                return Splice(start, end, text)
    raise UncertainError


def _in_exceptions(sheet: Sheet, members: list[Child], constraint: Constraint, renaming: Renaming) -> Iterator[Splice]:
    """They name pages too, and addresses within them."""
    starts = {sheet.source.line_starts[each.location.line - 1] for each in constraint.exemptions}
    for holder in (child.node for child in members if child.name == "except"):
        if any(holder.span[0] <= sheet.lines(start, start)[1] and start < holder.span[1] for start in starts):
            pending = [holder]
            while pending:
                node = pending.pop()
                pending += [child.node for child in node.children]
                page, mark, fragment = (node.scalar or "").partition("#")
                if page in renaming.names:
                    yield _written(sheet, node, renaming.names[page] + mark + fragment)
