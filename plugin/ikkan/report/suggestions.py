"""Suggestions for a terminal, a log and JSON."""

from collections.abc import Iterable, Sequence
from typing import Any

from ikkan.discovery.suggest.model import Suggestion
from ikkan.report.json import VERSION, Json, finding_json, location_json
from ikkan.report.terminal import clip, counted, paint, safe
from ikkan.report.text import TextReport

_MOST_FINDINGS = 5
_FINDING_WIDTH = 240


def one_line(suggestion: Suggestion) -> str:
    places = " and ".join(map(str, (suggestion.location, *(each.location for each in suggestion.related[:1]))))
    state = "" if suggestion.holds else f"; today, {suggestion.findings[0].message}"
    return safe(f"{places}: {suggestion.reason}{state} (ikkan suggest --accept {suggestion.id})")


def suggestion_text(suggestion: Suggestion, report: TextReport) -> str:
    verdict, style = ("holds", "green") if suggestion.holds else ("holds: false", "yellow")
    lines = [
        f"{paint(suggestion.id, 'cyan', report.colour)} {paint(safe(suggestion.name), 'bold', report.colour)} "
        f"(score {suggestion.score:.2f}, {paint(verdict, style, report.colour)})",
        f"  {safe(suggestion.reason)}.",
    ]
    for location in (suggestion.location, *(related.location for related in suggestion.related)):
        lines += [f"  {report.place(location)}", *report.excerpt(location, "-", "cyan")[:1]]
    for finding in suggestion.findings[:_MOST_FINDINGS]:
        kind = paint(finding.kind, "yellow", report.colour)
        lines.append(f"  {report.place(finding.location)}: {kind}: {clip(safe(finding.message), _FINDING_WIDTH)}")
    if (more := len(suggestion.findings) - _MOST_FINDINGS) > 0:
        lines.append(f"  … and {more:,} more")
    return "\n".join([*lines, "", *(f"    {safe(line)}" for line in suggestion.yaml.splitlines())])


def closing_line(suggestions: Sequence[Suggestion]) -> str:
    if not suggestions:
        return "No new suggestions."
    broken = sum(not suggestion.holds for suggestion in suggestions)
    state = f", of which {broken} almost {'holds' if broken == 1 else 'hold'} and may show a bug" if broken else ""
    return (
        f"{counted(len(suggestions), 'suggestion')}{state}.\n"
        "Take them with --accept ID, --accept all (those that hold) or --interactive; dismiss one with --reject ID."
        + "\nAdd --keep-differences to take what almost holds, with today's differences recorded as known."
        * bool(broken)
    )


def suggestion_json(suggestion: Suggestion) -> Json:
    return {
        "id": suggestion.id,
        "name": suggestion.name,
        "score": suggestion.score,
        "reason": suggestion.reason,
        "holds": suggestion.holds,
        "constraint": suggestion.constraint,
        "location": location_json(suggestion.location),
        "related": [location_json(related.location) | {"note": related.note} for related in suggestion.related],
        "findings": [finding_json(finding) for finding in suggestion.findings],
    }


def suggestions_json(suggestions: Iterable[Suggestion], **more: Any) -> Json:
    return {"version": VERSION, "suggestions": [suggestion_json(suggestion) for suggestion in suggestions], **more}
