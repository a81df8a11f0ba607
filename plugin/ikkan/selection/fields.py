"""The values that a `field` names."""

from collections.abc import Iterable
from itertools import groupby

from ikkan.document.labels import Label, read_labels
from ikkan.selection.model import Region
from ikkan.text.names import named_any


def labels_in(region: Region) -> list[Label]:
    return read_labels(region.page.flow, region.page.document.tables, region.find)


def labelled(names: Iterable[str], region: Region) -> list[Region]:
    """The values with these labels. Case is settled section by section: one's `Default` can't hide another's."""
    page, values = region.page, list[Region]()
    wanted = [name.rstrip(":： ") for name in names]
    for _, group in groupby(labels_in(region), lambda each: page.document.section_at(page.flow.span(each.element)[0])):
        for label in named_any(wanted, [(label.text, label) for label in group]):
            found = [Region(page, *value.span, value.element, label.element, value.row) for value in label.values]
            values += found or [Region.nothing_at(page, label.element)]
    return sorted(values, key=lambda value: value.start)
