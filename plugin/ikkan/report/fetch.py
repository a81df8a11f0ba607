"""What `ikkan fetch` did, as text and as JSON."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from ikkan.report.json import VERSION, Json
from ikkan.report.terminal import counted, paint, safe

_STYLES = {
    "new": "green",
    "changed": "cyan",
    "unchanged": None,
    "not-due": None,
    "gone": "yellow",
    "skipped": "dim",
    "failed": "red",
}
"""In the order of the closing line. Those with no style are only counted."""
_MOST_LISTED = 50


class Fetched(NamedTuple):
    """How one URL stands after a run. Times are Unix seconds."""

    url: str
    status: str
    reason: str
    checked: float | None
    """When its copy was last given or confirmed, if it has one."""
    due: float | None


def moment(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"


def fetch_text(pages: Sequence[Fetched], colour: bool) -> str:
    lines = []
    for status, style in _STYLES.items():
        if style:
            label, group = paint(f"{status:<8}", style, colour), [page for page in pages if page.status == status]
            lines += [f"{label} {safe(_described(page))}" for page in group[:_MOST_LISTED]]
            if len(group) > _MOST_LISTED:
                lines.append(f"{label} and {len(group) - _MOST_LISTED:,} more, which --format json lists")
    return "\n".join([*lines, *[""] * bool(lines), _closing_line(pages)])


def _described(page: Fetched) -> str:
    kept = f"; the copy of {moment(page.checked)} is kept" if page.checked and page.status != "gone" else ""
    return f"{page.url}: {page.reason}{kept}" if page.reason else page.url


def _closing_line(pages: Sequence[Fetched]) -> str:
    counts = Counter(page.status for page in pages)
    parts = [f"{counts[status]:,} {status.replace('-', ' ')}" for status in _STYLES if counts[status]]
    line = f"{counted(len(pages), 'URL')}: {', '.join(parts)}."
    if waiting := [page.due for page in pages if page.status == "not-due" and page.due]:
        return f"{line} The next is due on {moment(min(waiting))}; --all fetches now."
    return line


def fetch_json(pages: Sequence[Fetched]) -> Json:
    listed = [
        page._asdict() | {"reason": page.reason or None, "checked": _iso(page.checked), "due": _iso(page.due)}
        for page in pages
    ]
    return {"version": VERSION, "pages": listed}


def _iso(seconds: float | None) -> str | None:
    return None if seconds is None else f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%S}Z"


def import_text(file: str, added: int, known: int, skipped: Mapping[str, int]) -> str:
    parts = [f"{counted(added, 'capture')} added", *[f"{known:,} already in the archive"] * bool(known)]
    parts += [f"{count:,} skipped ({reason})" for reason, count in skipped.items()]
    return safe(f"{file}: {', '.join(parts)}.")
