"""Whether a place that an old commit left behind is still behind today."""

from collections.abc import Callable

from ikkan.discovery.diff.changes import likeness
from ikkan.discovery.diff.files import File
from ikkan.discovery.diff.leads import Lead, Spot
from ikkan.discovery.diff.letters import Phrase
from ikkan.discovery.diff.lists import lists_in
from ikkan.discovery.diff.statements import Address, Statement
from ikkan.discovery.weights import Diff


def today(lead: Lead, now: Callable[[str], File | None]) -> Lead | None:
    """The lead at its place of today. `now` gives today's version of a file, by its name at that commit."""
    cause = lead.cause
    file, edited = now(lead.spot.statement.file.name), now(cause.spot.statement.file.name)
    if file is None or not _edit_stands(lead, edited) or not file.letters.has(Phrase.of(lead.spot.text[:40])):
        return None
    spot = _same_spot(lead.spot, file, exactly=cause.kind in ("copy", "removed"))
    if spot is None or (not cause.old and _has_caught_up(lead, spot.statement)):
        return None
    return Lead(cause, spot, lead.clues)


def edited_today(lead: Lead, now: Callable[[str], File | None]) -> Spot | None:
    """Where the edit's text stands today, if it still does."""
    file = now(lead.cause.spot.statement.file.name)
    return _same_spot(lead.cause.spot, file, exactly=False) if file and lead.cause.new else None


def _edit_stands(lead: Lead, edited: File | None) -> bool:
    """Not if it was undone, or its page is gone and has left the other as the only copy."""
    cause = lead.cause
    if edited is None:
        return cause.kind in ("link", "code") and not cause.new
    if not cause.old:
        return cause.former is None or edited.letters.has(Phrase.of(cause.new[:40]))
    former = cause.former
    if former is None or not edited.letters.has(Phrase.of(former.text[:40])):
        return True
    then = sum(each.content == former.content for each in former.file.statements)
    return sum(each.content == former.content for each in edited.statements) < then


def _same_spot(spot: Spot, file: File, *, exactly: bool) -> Spot | None:
    """Of several such statements, the one under the same heading and among the same neighbours."""
    then = spot.statement
    found = [
        each for each in file.statements if each.kind == then.kind and any(spot.text in text for text in each.content)
    ]
    found = [
        each
        for each in found
        if each.text == then.text or (not exactly and likeness(each.words, then.words) >= Diff.REWORDED_AFAR)
    ]
    around = {each.text for each in then.neighbours(Diff.NEIGHBOURHOOD)}

    def fit(statement: Statement) -> tuple[bool, int, int]:
        shared = sum(each.text in around for each in statement.neighbours(Diff.NEIGHBOURHOOD))
        return statement.headings[-1:] == then.headings[-1:], shared, -abs(statement.index - then.index)

    if (best := max(found, key=fit, default=None)) is None or (around and not any(fit(best)[:2])):
        return None
    if isinstance(spot.part, Address):
        return next((Spot(best, address) for address in best.addresses if address.href == spot.text), None)
    if spot.part is None or best.text == then.text:
        return Spot(best, spot.part)
    start = best.text.find(spot.text)
    return Spot(best, (start, start + len(spot.text))) if start >= 0 else None


def _has_caught_up(lead: Lead, place: Statement) -> bool:
    cause = lead.cause
    if cause.former is None:  # a page was added
        name = cause.new.rpartition("/")[2].partition(".")[0]
        return any(name in text for statement in place.file.statements for text in statement.content)
    added = Phrase.of(cause.new).letters
    if cause.kind == "added":
        holding = (each for each in lists_in(place.file) if any(item.spot.statement is place for item in each.items))
        return any(added in item.key for each in holding for item in each.items)
    return cause.kind == "tab" and any(
        added in Phrase.of(each.text).letters for each in place.file.statements if each.block is place.block
    )
