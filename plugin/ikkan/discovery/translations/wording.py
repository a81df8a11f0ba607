"""Telling what is behind as findings. Each is named by what the original says, so that it is new once that changes."""

import time
from collections.abc import Iterator

from ikkan.discovery.translations.behind import Behind
from ikkan.discovery.translations.changes import Change
from ikkan.discovery.translations.model import RULE
from ikkan.document.page import Page
from ikkan.findings import Finding, Location, Related, fingerprint
from ikkan.pairing.translation.aligning import Alignment
from ikkan.pairing.translation.differences import Difference, quoted
from ikkan.pairing.translation.outline import Outline
from ikkan.text.fold import fold
from ikkan.text.tokens import token_texts

_MOST_CHANGES = 8
_LONGEST_CHANGE = 300


def untranslated(page: Page, language: str, would_be: str) -> Finding:
    message = f"has no {language} version: there is no {would_be}"
    return _finding("untranslated", message, Location(page.file, page=page.name), (), language, "")


def copied(original: Page, translation: Page, language: str) -> Finding:
    message = f"has no {language} version: {translation.file} has the same text"
    return _finding("untranslated", message, Location(original.file, page=original.name), (), language, "")


def differing(difference: Difference, language: str) -> Finding:
    message, about = f"{language} {difference.message}", _letters(difference.about)
    return _finding(difference.kind, message, difference.location, difference.related, "", about)


def behind(found: Behind, alignment: Alignment, language: str) -> Finding:
    ours, theirs = found.parts
    assert ours and theirs
    changed, translated = found.changed.revision, found.translated
    when = f"on {_day(changed.time)}" if changed.commit else "since the last commit"
    where = f"the section {quoted(theirs.title)}" if theirs.level else "the top of the page"
    since = f"it was translated on {_day(translated.time)}, and the original changed {when}"
    message = f"{language} is behind in {where}: {since}"
    blocks = (found.counterparts.get(change.new) for change in found.changes if change.new)
    place = alignment.translation.locate(next(filter(None, blocks), theirs.units[0] if theirs.units else None))
    related = tuple(_notes(found, alignment.original))
    return _finding("behind", message, place, related, "", _letters(found.changed.new))


def _told(change: Change) -> str:
    old, new = (f'"{text[:_LONGEST_CHANGE]}{"…" * (len(text) > _LONGEST_CHANGE)}"' for text in change.shown())
    if change.old and change.new:
        return f"changed {old} to {new}"
    return f"added {new}" if change.new else f"removed {old}"


def _notes(found: Behind, original: Outline) -> Iterator[Related]:
    heading = next(iter(found.parts.original.units), None) if found.parts.original else None
    for change in found.changes[:_MOST_CHANGES]:
        yield Related(original.locate(change.new or heading, change.within), _told(change))
    if (more := len(found.changes) - _MOST_CHANGES) > 0:
        yield Related(original.locate(heading), f"and {more} more in this section")


def _finding(kind: str, message: str, place: Location, related: tuple[Related, ...], key: str, about: str) -> Finding:
    return Finding(RULE, "warning", kind, message, place, related, fingerprint(RULE, kind, place.file, [key], about))


def _letters(text: str) -> str:
    return "".join(token_texts(fold(text))).casefold()


def _day(moment: int) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(moment))
