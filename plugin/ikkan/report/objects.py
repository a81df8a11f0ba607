"""Objects as text, JSON or CSV."""

import csv
import io
from collections.abc import Iterable, Iterator

from ikkan.discovery.duplicates.listing import Listing
from ikkan.document.records.model import Record
from ikkan.findings import Location
from ikkan.report.json import VERSION, Json
from ikkan.report.terminal import clip, counted, paint, safe
from ikkan.report.text import TextReport

_LINE_WIDTH = 110
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def objects_text(listings: Iterable[Listing], report: TextReport) -> Iterator[str]:
    """Lines, of which the last is a summary."""
    pages = trees = records = 0
    for listing in listings:
        pages, trees = pages + 1, trees + len(listing.trees)
        for tree in listing.trees:
            place = report.place(Location(*listing.line(tree.records[0]))).removesuffix(":1")
            yield f"{paint(place, 'bold', report.colour)}: {safe(' > '.join(tree.headings))} ({tree.structure})"
            for above, record in tree.walk():
                records += 1
                indent = "  " * (len(above) + 1)
                yield indent + paint(clip(safe(record.name), _LINE_WIDTH), "cyan", report.colour)
                yield from (clip(safe(f"{indent}  {f.label}: {f.value}"), _LINE_WIDTH) for f in record.fields[1:])
            yield ""
    yield f"{counted(trees, 'object')} with {counted(records, 'record')} in {counted(pages, 'page')}."


def objects_json(listings: Iterable[Listing]) -> Json:
    objects = [
        {
            "page": listing.page,
            "structure": tree.structure,
            "headings": tree.headings,
            "records": [_record_json(listing, record) for record in tree.records],
        }
        for listing in listings
        for tree in listing.trees
    ]
    return {"version": VERSION, "objects": objects}


def _record_json(listing: Listing, record: Record) -> Json:
    file, line = listing.line(record)
    fields: dict[str, str] = {}
    for field in record.fields:
        fields[field.label] = f"{fields[field.label]}, {field.value}" if field.label in fields else field.value
    return {
        "name": record.name,
        "location": {"file": file, "line": line},
        "fields": fields,
        "records": [_record_json(listing, child) for child in record.children],
    }


def objects_csv(listings: Iterable[Listing]) -> Iterator[str]:
    """One row for each field, since objects differ in their attributes."""
    yield _rows([("page", "file", "line", "headings", "within", "record", "attribute", "value")])
    for listing in listings:
        yield _rows(
            (
                listing.page,
                *map(str, listing.line(record)),
                " > ".join(tree.headings),
                " > ".join(holder.name for holder in above),
                record.name,
                field.label,
                field.value,
            )
            for tree in listing.trees
            for above, record in tree.walk()
            for field in record.fields
        )


def _rows(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    # Every cell is quoted, or a spreadsheet that splits at semicolons would find a formula within one.
    csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(text: str) -> str:
    """A spreadsheet takes a cell that starts with an apostrophe for text."""
    text = safe(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
