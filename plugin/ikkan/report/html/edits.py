"""What edits left behind, as the report's script reads it."""

from collections.abc import Iterator

from ikkan.report.diff import ID_LENGTH, by_edit, old_and_new
from ikkan.report.html.model import LeftBehind
from ikkan.report.html.places import Places
from ikkan.report.json import Json


def edits_json(part: LeftBehind, places: Places) -> Iterator[Json]:
    for state, some in (("warning", part.findings), ("known", part.known)):
        for cause, findings in by_edit(some, part.behind).items():
            edit, past = findings[0].related[0], part.behind[findings[0]].past
            old, new = old_and_new(cause)
            left = [
                {"id": each.fingerprint[:ID_LENGTH], "message": each.message, "place": places.of_file(each.location)}
                for each in findings
            ]
            yield {
                "state": state,
                "kind": cause.kind,
                "note": edit.note,
                "days": past.days if past else 0,
                "old": old,
                "new": new,
                "place": places.of_file(edit.location),
                "findings": left,
            }
