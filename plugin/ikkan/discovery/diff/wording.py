"""Telling a lead as a finding."""

import posixpath

from ikkan.discovery.diff.leads import Cause, Lead
from ikkan.discovery.diff.model import Past
from ikkan.discovery.diff.statements import Address, Statement
from ikkan.findings import Finding, Location, Related, fingerprint
from ikkan.text.ages import age

RULE = "ikkan/left-behind"
_LONGEST_QUOTE = 60


def finding_of(lead: Lead, place: Location, past: Past | None = None) -> Finding:
    cause = lead.cause
    message = _message(lead, _author(past), _where(cause.spot.statement, lead.spot.statement))
    name = fingerprint(RULE, cause.kind, place.file, [cause.old], cause.new)
    return Finding(RULE, "warning", cause.kind, message, place, (_edit(cause, past),), name)


def regenerate(lead: Lead, place: Location, past: Past | None = None) -> Finding:
    """For generated text: whatever it lacks, the remedy is the same."""
    edited = lead.cause.spot.statement.file.name
    message = f"is generated, and lacks what {_author(past)} changed in {edited}: regenerate it"
    name = fingerprint(RULE, "generated", place.file, [], "")
    return Finding(RULE, "warning", "generated", message, place, (_edit(lead.cause, past),), name)


def _author(past: Past | None) -> str:
    return past.commit[:7] if past else "you"


def pair_id(lead: Lead) -> str:
    """Names the two places, whichever was edited and whatever they say."""
    ends = sorted(
        "#".join((each.file.name, *each.headings[-1:])) for each in (lead.cause.spot.statement, lead.spot.statement)
    )
    return fingerprint(RULE, "may-differ", ends[0], [], ends[1])


def _message(lead: Lead, author: str, where: str) -> str:
    cause = lead.cause
    old, new = _quoted(cause.old), _quoted(cause.new)
    is_in_text = not isinstance(lead.spot.part, Address)
    said = _quoted(lead.spot.text) if is_in_text and cause.kind in ("value", "code") else old
    match cause.kind:
        case "count":
            return f"still says {_quoted(lead.spot.text)}, but {author} made it {new} {where}"
        case "translation":
            done = f"changed {old} to {new}" if cause.old else f"added {new}"
            return f"is now behind its original: {author} {done if cause.new else f'removed {old}'} {where}"
        case "link":
            if cause.old == (cause.former and cause.former.file.name):
                return f"still links to {old}, which {author} {f'moved to {new}' if new else 'removed'}"
            return f"still links to {old}, which {author} {f'changed to {new}' if new else 'removed'} {where}"
        case "label":
            return f"still calls it {old}, which {author} retitled {new} {where}"
        case "tab" if tab := cause.spot.statement.tab:
            where = f"in the {tab.label} tab"
    if not old and cause.former is None:
        return f"doesn't list {new}, which {author} added"
    if not old:
        return f"lacks {new}, which {author} added {where}"
    if not new:
        return f"still has {said}, which {author} removed {where.replace('in ', 'from ', 1)}"
    return f"still says {said}, which {author} changed to {new} {where}"


def _edit(cause: Cause, past: Past | None) -> Related:
    old, new = _quoted(cause.old), _quoted(cause.new)
    done = f"changed {old} to {new}" if old and new else f"added {new}" if new else f"removed {old}"
    if cause.kind == "count":
        done = f"made it {new}, from {old}"
    return Related(cause.spot.location, f"{_author(past)} {done}" + (f", {age(past.days)}" if past else ""))


def _where(origin: Statement, place: Statement) -> str:
    """No line number: the baseline keeps messages."""
    if origin.file.name == place.file.name:
        return "in this file"
    is_beside = posixpath.dirname(origin.file.name) == posixpath.dirname(place.file.name)
    return f"in {posixpath.basename(origin.file.name) if is_beside else origin.file.name}"


def _quoted(text: str) -> str:
    """A name or an address stays whole."""
    if " " not in text:
        return text
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[: _LONGEST_QUOTE - 1].rstrip()}…"'
