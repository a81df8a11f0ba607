"""A version, port or telephone number that was changed, and still stands within an address."""

import re
from collections.abc import Iterator

from ikkan.discovery.diff.changed_values import Changed
from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.leads import Spot, clues
from ikkan.discovery.diff.letters import A_PHRASE
from ikkan.discovery.diff.quiet import speaks_of_the_past
from ikkan.discovery.diff.replacements import spots_in
from ikkan.discovery.diff.stated import is_one_number
from ikkan.text.values import values_in


def within_addresses(edit: Edit, changed: Changed) -> Iterator[tuple[Spot, frozenset[str]]]:
    old = changed.old
    if old.kind == "phone":
        yield from ((spot, clues(certain=True)) for spot in _dialled(edit, changed))
    is_port = old.kind == "number" and "port" in old.key | old.beside
    is_port = is_port and old.statement.words.count("port") < 2  # of several, each is some one thing's
    for spot in _versions(edit, changed) if old.kind == "version" else _ports(edit, changed) if is_port else ():
        yield spot, clues(word_beside=True, past_tense=speaks_of_the_past(spot.statement))


def _versions(edit: Edit, changed: Changed) -> Iterator[Spot]:
    """After the name that it is of or, for a full version of nothing named, on the edited page."""
    old = changed.old
    files = edit.audience(changed.change.new) if old.key else [changed.new.statement.file] if old.stands_out else []
    version = re.compile(rf"(?<![\d.]){re.escape(old.text.removeprefix('v'))}(?!\.?\d)")
    for file in files:
        for place in edit.untouched(file) if file.letters.has_near(old.spellings, [old.key], A_PHRASE) else ():
            for address in place.addresses:
                found = version.search(address.href)
                if found and all(term in address.href[: found.start()].lower() for term in old.key):
                    yield Spot(place, address)


def _ports(edit: Edit, changed: Changed) -> Iterator[Spot]:
    port = re.compile(rf"(?:(?<=localhost:)|(?<=\d:)){re.escape(changed.old.text)}(?!\d)")
    for file in edit.audience(changed.change.new):
        for place in edit.untouched(file) if port.search(file.source.text) else ():
            yield from spots_in(place, changed.old.text, port)


def _dialled(edit: Edit, changed: Changed) -> Iterator[Spot]:
    """Also under the label that was edited."""
    number = changed.old.value
    for file in edit.audience(changed.change.new):
        for statement in file.statements if number and "tel:" in file.source.text else ():
            for address in statement.addresses:
                if (
                    number
                    and address.href.startswith("tel:")
                    and any(is_one_number(number, each) for each in values_in(address.href))
                ):
                    yield Spot(statement, address)
