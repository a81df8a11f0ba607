"""The person that a page's front matter describes."""

from collections.abc import Sequence

from ikkan.document.model import Setting
from ikkan.document.records.model import Field, Record, Tree
from ikkan.text.attributes import NAME, OF_PEOPLE, attribute
from ikkan.text.roles import roles
from ikkan.text.values import is_literal, plain


def with_profile(trees: list[Tree], front_matter: Sequence[Setting], title: Field | None) -> list[Tree]:
    """The page's trees, in which that person is one record with the fields that stand under the page's title."""
    stated = [
        Field(setting.path[0], setting.value, ~number, ~number)
        for number, setting in enumerate(front_matter)
        if len(setting.path) == 1 and setting.value
    ]
    names = (field for label in (NAME, "title") for field in stated if attribute(field.label) == label)
    name = next(names, title)
    fields = [field for field in stated if field is not name and _describes_a_person(field)]
    if name is None or not fields:
        return trees
    for tree in trees:
        first = tree.records[0]
        if tree.structure == "sections" and not tree.headings and len(tree.records) == 1:
            is_named = attribute(first.fields[0].label) == NAME
            if not is_named or plain(first.name) == plain(name.value):
                shown = first.fields[is_named:]
                # Where the two disagree, both are kept, and each is compared with the other pages.
                if {attribute(each.label) for each in shown}.isdisjoint(attribute(each.label) for each in fields):
                    fields, trees = [*fields, *shown], [each for each in trees if each is not tree]
    return [Tree("front matter", (), (Record((name._replace(label=NAME), *fields)),)), *trees]


def _describes_a_person(field: Field) -> bool:
    """`position: 3` places a page in a menu."""
    label = attribute(field.label)
    return (label in OF_PEOPLE and not (label == "role" and is_literal(field.value))) or roles().is_role(field.value)
