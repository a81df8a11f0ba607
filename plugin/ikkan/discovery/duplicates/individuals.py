"""People and papers are who they are on any page, where an option's name means what its page says."""

import re
from collections.abc import Sequence

from ikkan.pairing.entries import Entry
from ikkan.text.attributes import NAME, OF_PEOPLE, PERSONAL, attribute
from ikkan.text.roles import roles

_PROPER_NAME = re.compile(
    r"(?:[^\W\da-z][\w.'-]*,? ){1,3}(?:[a-z]{2,3} )*[^\W\da-z][\w'-]+"
    r"|[\u3400-\u9fff]{3,5}|[\u3400-\u9fff]{1,3}\s[\u3041-\u9fff]{1,4}"
)
_OFFICE = re.compile(
    r"(?i)\b(?:contact|support|head|chair|dean|director|manager|secretary|officer?|team|desk|lead|department|us)\b"
    r"|[長係課部室局]$|担当|連絡先|窓口|教授"
)


def are_individuals(entries: Sequence[Entry]) -> bool:
    """Not if they are named by an office, which has another holder on every page."""
    leaves = [entry for entry in entries if not entry.record.children]
    labels = {label for entry in leaves for label in entry.fields}
    if "authors" in labels or any(entry.is_paper for entry in leaves):
        return any(entry.is_phrase for entry in leaves)
    has_roles = any(roles().is_role(field.value) for entry in leaves for field in entry.fields.values())
    if OF_PEOPLE.isdisjoint(labels) and "title" not in labels and not has_roles:
        return False
    return 2 * sum(_is_person(entry, not PERSONAL.isdisjoint(labels)) for entry in leaves) > len(leaves)


def _is_person(entry: Entry, can_be_reached: bool) -> bool:
    if attribute(entry.name.label) != NAME or _OFFICE.search(roles().without_title(entry.name.value)):
        return False
    # Any heading or term is labelled `name`; a label that the page itself wrote is evidence.
    return bool(_PROPER_NAME.fullmatch(entry.name.value)) or (can_be_reached and entry.name.label != NAME)
