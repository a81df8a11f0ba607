"""The data of the report's view of translations."""

from ikkan.discovery.translations.model import Edition, Row
from ikkan.report.html.model import Absent, Translations
from ikkan.report.html.places import Places, shortened, unquoted
from ikkan.report.json import Json
from ikkan.report.translations import common_folder, languages_of

_LONGEST_BLOCK = 2000


def translations_json(found: Translations | Absent, places: Places) -> Json | None:
    if isinstance(found, Absent):
        return None
    folder = common_folder(found.pages)
    pages = [
        {"name": page.file.removeprefix(folder), "file": page.file, "language": page.language}
        | {"editions": [_edition(edition, places) for edition in page.editions]}
        for page in found.pages
    ]
    return {"languages": languages_of(found.pages), "pages": pages}


def _edition(edition: Edition, places: Places) -> Json:
    left = set(edition.findings)

    def row_json(row: Row) -> Json:
        texts = {"original": row.original, "translation": row.translation, "former": row.former}
        notes = [
            {"message": finding.message, "kind": finding.kind, "place": unquoted(places.of_file(finding.location))}
            for finding in row.findings
            if finding in left
        ]
        shown = {key: shortened(text, _LONGEST_BLOCK) for key, text in texts.items() if text is not None}
        return {"kind": row.kind, "notes": notes, **shown}

    sections = [rows for rows in edition.sections if any(each in left for row in rows for each in row.findings)]
    return {
        "language": edition.language,
        "file": edition.file,
        "state": edition.state,
        "count": len(left),
        "sections": [list(map(row_json, rows)) for rows in sections],
    }
