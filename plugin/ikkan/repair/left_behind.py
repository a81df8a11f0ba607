"""The edits for one of `diff`'s leads."""

import re

from ikkan.discovery.diff.changes import Rewording
from ikkan.discovery.diff.edit import Snapshot
from ikkan.discovery.diff.leads import Lead
from ikkan.discovery.diff.replacements import standing_alone, stands_in
from ikkan.discovery.diff.statements import Address, Statement
from ikkan.discovery.weights import Diff
from ikkan.findings import TextEdit
from ikkan.repair import lists
from ikkan.repair.copies import reworded, stays_whole
from ikkan.repair.links import leading_to
from ikkan.repair.marks import Marks
from ikkan.repair.rewriting import Change, rewritten
from ikkan.repair.sheets import Sheets, UncertainError
from ikkan.repair.values import revalued
from ikkan.text.tokens import is_name
from ikkan.text.traced import Span

Edits = tuple[TextEdit, ...]


def doubt(lead: Lead) -> str:
    """Why it is worth a warning, but not a repair that nobody looks at. Empty if there is no such reason."""
    if lead.score < Diff.SURE:
        return "it is only a guess"
    if "replaced_variously" in lead.clues:
        return "the edit gave it several new names"
    is_telling = "telling_value" in lead.clues if lead.cause.kind == "value" else "short_copy" not in lead.clues
    return "many places say so little that they may agree by chance" * ("many_copies" in lead.clues and not is_telling)


def edits_for(lead: Lead, sheets: Sheets, site: Snapshot) -> Edits:
    """`site` is the repository as it stands. Raises UncertainError."""
    cause = lead.cause
    if cause.kind == "translation":
        raise UncertainError
    if not _stands(lead.spot.statement, sheets) or (cause.new and not _stands(cause.spot.statement, sheets)):
        raise UncertainError("the text has changed again since")
    match cause.kind:
        case "added":
            return lists.gained(sheets, site, lead)
        case "removed":
            return lists.lost(sheets, lead)
        case "link":
            return _link(lead, sheets, site)
        case "copy":
            return _copy(lead, sheets)
        case "value" | "count":
            return revalued(sheets, lead.spot, cause.old, cause.new)
        case "label" if lead.spot.part and not isinstance(lead.spot.part, Address):
            return rewritten(sheets, lead.spot.statement, [Change.to(lead.spot.part, _title(lead, lead.spot.text))])
    return _name(lead, sheets)


def _stands(statement: Statement, sheets: Sheets) -> bool:
    """What an old commit wrote may have changed again since."""
    return statement.file.source.text == sheets(statement.file.name).text


def _copy(lead: Lead, sheets: Sheets) -> Edits:
    spot, former = lead.cause.spot, lead.cause.former
    if former is None:
        raise UncertainError
    needed = (spot.start, spot.start + len(spot.text)) if not isinstance(spot.part, Address) else (0, 0)
    return reworded(sheets, Rewording(former, spot.statement), lead.spot.statement, needed)


def _name(lead: Lead, sheets: Sheets) -> Edits:
    """Wherever it stands in the statement, which gets one finding for them all."""
    cause, place = lead.cause, lead.spot.statement
    old, new, former = cause.old, cause.new, cause.former
    if not (old and new and former) or (cause.kind == "tab" and " " in old + new):
        raise UncertainError
    if place.text == former.text != cause.spot.statement.text and place.is_code == former.is_code:
        return _copy(lead, sheets)
    if old.startswith("-") and _took_another_argument(lead):
        raise UncertainError("the flag changed together with its argument")
    if cause.kind == "tab" and old not in place.text:  # flags and variables spell a key in one case
        old, new = (old.upper(), new.upper()) if old.upper() in place.text else (old.lower(), new.lower())
    pattern = standing_alone(old, as_prefix=_is_below(lead, old))
    if cause.kind == "code":
        pattern = re.compile(rf"(?:(?<![\w-])|(?<=--)){re.escape(old)}(?![\w-])")
    marks = Marks(place)
    spans = [found.span() for found in pattern.finditer(place.text)]
    if not is_name(old) and not place.is_code and "/" not in old:
        # An ordinary word is the name only where it is set as the reported one is.
        own = marks.tags(lead.spot.start, lead.spot.start + len(old))
        coded = [span for span in spans if any("code" in tags for tags in marks.tags(*span))]
        spans = coded if former.is_set_as_code(old) and coded else [each for each in spans if marks.tags(*each) == own]
    changes = [Change.to(span, _typed(lead, new)) for span in spans]
    addresses = {
        each: pattern.sub(lambda _: new, each.href)
        for each in place.addresses
        if pattern.search(each.href) and (each == lead.spot.part or _names_its_target(each, old))
    }
    if any(_is_called(place, span) for span in spans) and not re.fullmatch(r"[\w.$:]+", new):
        raise UncertainError("the code calls it, and the new name is no identifier")
    if any(_would_mislead(each, old) for each in place.addresses if each not in addresses):
        raise UncertainError("a link's label and its address both have the old name")
    if not (changes or addresses) or not stays_whole(Rewording(former, cause.spot.statement), place, changes):
        raise UncertainError
    return rewritten(sheets, place, changes, addresses)


def _is_called(place: Statement, span: Span) -> bool:
    return place.text.startswith("(", span[1]) and place.is_set_as_code(place.text[slice(*span)])


def _would_mislead(address: Address, old: str) -> bool:
    """Nobody here knows the new address on another site."""
    return "://" in address.href and stands_in(address.label, old) and old.lower() in address.href.lower()


def _took_another_argument(lead: Lead) -> bool:
    """Then the command does something else now, and the flag has no new name."""
    cause = lead.cause
    texts = ((cause.former.text if cause.former else "", cause.old), (cause.spot.statement.text, cause.new))
    found = [re.search(rf"(?<!\S){re.escape(flag)}[ =]([^\s-]\S*)", text) for text, flag in texts]
    return cause.spot.statement.kind == "code" and len({each and each[1] for each in found}) > 1


def _is_below(lead: Lead, old: str) -> bool:
    """Whether the place has an address that only starts with the one that moved."""
    return "://" in old and not any(map(standing_alone(old).search, lead.spot.statement.content))


def _names_its_target(address: Address, old: str) -> bool:
    """A name in a link's label may be in its fragment too, but only the rule on links knows if that moved."""
    return address.is_name or "://" in old or address.href == f"mailto:{old}"


def _typed(lead: Lead, new: str) -> str:
    spot = lead.cause.spot
    is_there = spot.text == new and not isinstance(spot.part, Address)
    return Marks(spot.statement).typed(spot.start, spot.start + len(new)) if is_there else new


def _title(lead: Lead, label: str) -> str:
    """In the case that the label gave the old one."""
    title, former = lead.cause.spot.statement, lead.cause.former
    typed = Marks(title).typed(0, len(title.text))
    if former is None or label == former.text:
        return typed
    if not label.islower():
        return typed[:1].upper() + typed[1:] if label[0].isupper() else typed
    return " ".join(word.lower() if word.istitle() else word for word in typed.split(" "))


def _link(lead: Lead, sheets: Sheets, site: Snapshot) -> Edits:
    cause, (place, address) = lead.cause, lead.spot
    if not (cause.new and cause.former and isinstance(address, Address)):
        raise UncertainError
    edited, changes = cause.spot.statement, []
    if isinstance(cause.spot.part, Address):
        target = site.target(edited.file, cause.new)
        if target == cause.new and ":" in target:
            return rewritten(sheets, place, [], {address: target})
    elif cause.new.startswith("#"):
        target = edited.file.name + cause.new
        start = place.text.find(address.label)
        # No later run could tell that the statement had the old title too, as a name or as the label.
        if is_name(title := cause.former.text) and " " not in title + edited.text:
            changes = [Change.to(found.span(), edited.text) for found in standing_alone(title).finditer(place.text)]
        elif address.label.casefold() == cause.former.text.casefold() and place.text.count(address.label) == 1:
            changes = [Change.to((start, start + len(address.label)), _title(lead, address.label))]
    else:
        fragment = site.target(place.file, address.href).partition("#")[2]
        target = cause.new + f"#{fragment}" * bool(fragment)
    return rewritten(sheets, place, changes, {address: leading_to(site, place.file, address.href, target)})
