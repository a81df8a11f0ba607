"""What each side of a constraint selects, and from where."""

import json
from collections import defaultdict
from collections.abc import Iterator

from ikkan.constraints.checking import Outcome
from ikkan.constraints.model import Match
from ikkan.constraints.wording import key_text
from ikkan.findings import in_order
from ikkan.report.json import Json, findings_json, location_json
from ikkan.report.terminal import clip, counted, paint, safe
from ikkan.report.text import TextReport
from ikkan.selection.model import Item
from ikkan.selection.selecting import Selected, items_of

_MOST_NAMED = 8


def _sides(outcome: Outcome) -> Iterator[tuple[str, list[Selected], list[Item]]]:
    constraint = outcome.constraint
    compared = [(each.every, each.other) for each in outcome.comparisons]
    sides = (("every", constraint.every, outcome.every), (constraint.other_name, constraint.other, outcome.other))
    for index, (name, selection, pages) in enumerate(sides):
        items = list(dict.fromkeys(item for pair in compared for item in pair[index].items))
        yield name, list(pages.values()), items if compared else items_of(selection, list(pages.values()))


def _matches(outcome: Outcome) -> dict[Item, Match]:
    """Each item's match; under `in_each`, its worst."""
    matches: dict[Item, Match] = {}
    for comparison in outcome.comparisons:
        for match in (*comparison.forward, *comparison.backward):
            if match.item not in matches or match.found == outcome.constraint.forbidden:
                matches[match.item] = match
    return matches


def explanation_text(outcome: Outcome, report: TextReport) -> str:
    constraint, matches, excused = outcome.constraint, _matches(outcome), set(outcome.excused_items)
    lines = [f"{paint(safe(constraint.name), 'bold', report.colour)} at {report.place(constraint.location)}"]
    for name, pages, items in _sides(outcome):
        lines += [
            "",
            f"{paint(name, 'bold', report.colour)}: {counted(len(items), 'item')} from {counted(len(pages), 'page')}",
        ]
        column = max((len(report.place(item.location)) for item in items), default=0)
        for item in items:
            status = _status(matches.get(item), item in excused, constraint.forbidden, report)
            lines += _item_lines(item, matches.get(item), status, report, column)
        emptied = defaultdict(list)
        for selected in pages:
            if selected.emptied_by:
                emptied[selected.emptied_by].append(selected.page.name)
        lines += [f"  `{step}` leaves nothing in {_some(names)}" for step, names in emptied.items()]
        if unkeyed := sum(selected.unkeyed for selected in pages):
            lines.append(f"  passed over: {counted(unkeyed, 'item')} with no key")
    if constraint.compare == "passages" and (shared := outcome.shared):
        lines += ["", "shared:", *(f"  - {run}" for run in shared)]
    if outcome.failures and constraint.compare != "passages":
        entries = (json.dumps(entry, ensure_ascii=False) for entry in outcome.known_differences)
        lines += ["", "to accept these differences, add to `except`:", *(f"  - {safe(entry)}" for entry in entries)]
    if outcome.unpaired:
        lines += ["", f"no partner: {_some([page.name for page in outcome.unpaired])}"]
    return "\n".join([*lines, "", report.findings(in_order(outcome.findings)) + report.verdict(outcome.findings) + "."])


def _status(match: Match | None, excused: bool, forbidden: bool, report: TextReport) -> str:
    if match is None:
        return " " * 7
    if excused:
        return paint("excused", "dim", report.colour)
    word = "found" if match.found else "absent" if forbidden else "missing"
    return paint(word.ljust(7), "red" if match.found == forbidden else "green", report.colour)


def _item_lines(item: Item, match: Match | None, status: str, report: TextReport, column: int) -> Iterator[str]:
    key = f"{safe(key_text(item))} => " if item.key else ""
    yield f"  {status} {report.place(item.location).ljust(column)}  {key}{clip(safe(item.value), 160)}"
    if match and match.detail:
        lead = ", in" if match.found else "; the closest is at"
        where = f"{lead} {report.place(match.closest.location)}" if match.closest else ""
        yield f"{'':10}{paint(safe(match.detail) + where, 'dim', report.colour)}"
    if match and match.remark:
        yield f"{'':10}{paint(safe(match.remark), 'yellow', report.colour)}"


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return safe(", ".join(names[:_MOST_NAMED]) + more)


def explanation_json(outcome: Outcome) -> Json:
    matches = _matches(outcome)
    sides = {
        name: {
            "pages": [selected.page.name for selected in pages],
            "items": [_item_json(item, matches.get(item)) for item in items],
        }
        for name, pages, items in _sides(outcome)
    }
    unpaired = [page.name for page in outcome.unpaired]
    return findings_json(in_order(outcome.findings), rule=outcome.constraint.name, **sides, unpaired=unpaired)


def _item_json(item: Item, match: Match | None) -> Json:
    result: Json = {
        "value": item.value,
        "text": item.typed,
        "key": list(item.key),
        "location": location_json(item.location),
    }
    if match:
        closest = location_json(match.closest.location) if match.closest else None
        result |= {
            "found": match.found,
            "closest": closest,
            "detail": "; ".join(filter(None, (match.detail, match.remark))),
        }
    return result
