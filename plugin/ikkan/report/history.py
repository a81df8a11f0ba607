"""A site's history as JSON, and as tables and sparklines."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass

from ikkan.history.evolution import Column, Community, Order, measure
from ikkan.history.pages import PageHistory
from ikkan.history.records import RecordHistory
from ikkan.history.summary import History, SnapshotSummary
from ikkan.history.terms import Frequency, Term
from ikkan.history.turnover import Turnover
from ikkan.report.json import VERSION, Json
from ikkan.report.terminal import clip, counted, paint, safe, width

_BARS = "▁▂▃▄▅▆▇█"
_ASCII_BARS = "_.:-=+*#"
_SPARK_CELLS = 24
_STEPS = {"git": "commit", "folders": "dated folder", "archive": "fetch run"}
_EVENTS_SHOWN = 20

Row = Sequence[str]


def history_json(history: History) -> Json:
    return {"version": VERSION, **asdict(history)}


@dataclass(frozen=True)
class HistoryReport:
    colour: bool = False
    columns: int = 120
    encoding: str = "utf-8"

    def text(self, history: History, order: Order | None = None) -> str:
        parts = [
            [self._title(_headline(history))],
            self._pages(history),
            self._snapshots(history.snapshots),
            self._communities(history.evolution, order),
            *map(self._term, history.terms),
            [] if history.objects is None else self._objects(history.objects),
        ]
        return "\n\n".join(text for part in parts if (text := "\n".join(part)))

    def _pages(self, history: History) -> Iterator[str]:
        head = ("Page", ">Edits", "Activity", "Last update", "Change", ">Days between", "Next", "Forecast")
        yield from self._table(head, [self._page(page) for page in history.pages])
        yield self._note("Days between: the mean, with its 90% interval. Forecast: an update by the next snapshot.")
        if any(page.borrowed_from for page in history.pages):
            yield self._note("* The page has few edits, so its interval is borrowed from its section.")

    def _page(self, page: PageHistory) -> Row:
        days, forecast = page.interval_days, page.forecast
        interval = "-" if days.mean is None else f"{_days(days.mean)} ({_days(days.low)}-{_days(days.high)})"
        return (
            page.page,
            str(page.edits),
            self._spark(page.activity, cells=12),
            page.last_update,
            next((change.degree for change in reversed(page.changes) if change.update), "-"),
            interval + ("*" if page.borrowed_from else " "),
            page.next_update or "-",
            f"{forecast.probability:4.0%} {forecast.degree}" if forecast else "-",
        )

    def _snapshots(self, snapshots: Sequence[SnapshotSummary]) -> Iterator[str]:
        yield self._title("Turnover")
        head = ["Snapshot", *(f">{name}" for kind in ("Pages", "Content", "Links") for name in (kind, "new", "left"))]
        rows = [
            [each.label, *_shares(each.pages), *_shares(each.content), *_shares(each.links), _changed(each)]
            for each in snapshots
        ]
        yield from self._table([*head, "Pages changed"], rows)
        yield self._note("new: since the snapshot before. left: of the first snapshot's. Content: 50-word shingles.")
        for kind in ("pages", "content", "links"):
            series: list[Turnover] = [getattr(each, kind) for each in snapshots]
            count, left = self._spark([t.count for t in series]), self._spark([t.surviving or 0 for t in series])
            yield f"  {kind:8} count {count}   left {left}"

    def _communities(self, columns: Sequence[Column], order: Order | None) -> Iterator[str]:
        last = columns[-1]
        yield self._title(f"Link communities in {last.snapshot}")
        head = ("Community", ">Pages", "Size", ">Growth", ">Novelty", ">Stability", "Links to", "Terms")
        rows = [self._community(community, columns) for community in last.communities]
        yield from self._table(head, rows) if rows else ["  None."]
        if events := _events(columns, order):
            yield f"\n{self._title('Their evolution')}"
            yield from self._table(("Snapshot", "Community", "Event", ">Pages", *head[3:6]), events[:_EVENTS_SHOWN])
        if len(events) > _EVENTS_SHOWN:
            yield self._note(f"And {len(events) - _EVENTS_SHOWN} more: see --search, --sort and --format json.")

    def _community(self, community: Community, columns: Sequence[Column]) -> Row:
        sizes = [sum(len(each.pages) for each in column.communities if each.id == community.id) for column in columns]
        edges = sorted((edge for edge in columns[-1].chart if edge.source == community.id), key=lambda e: -e.links)
        links = " ".join(f"#{edge.target}:{edge.links}" for edge in edges[:3])
        size = str(len(community.pages))
        return _named(community), size, self._spark(sizes, 12), *_step(community), links, " ".join(community.terms[:4])

    def _term(self, term: Term) -> Iterator[str]:
        def row(name: str, series: Sequence[Frequency]) -> Row:
            counts, last = [each.count for each in series], series[-1]
            figures = counts[0], max(counts), last.count, last.pages
            return name, self._spark(counts), *(f"{figure:,}" for figure in figures), f"{last.per_10000_words:.1f}"

        yield self._title(f"{term.term}, and related terms")
        rows = [row(term.term, term.series), *(row(f"  {related.term}", related.series) for related in term.related)]
        yield from self._table(("Term", "Over time", ">First", ">Most", ">Last", ">Pages", ">Per 10,000 words"), rows)

    def _objects(self, records: Sequence[RecordHistory]) -> Iterator[str]:
        changed, removed = [each for each in records if each.changes], sum(bool(each.removed) for each in records)
        yield self._title(f"{counted(len(records), 'record')}: {len(changed):,} changed, and {removed:,} went")
        for record in changed:
            yield f"  {safe(record.page)}: {self._title(record.record)} {self._note(f'(from {record.added})').strip()}"
            for change in record.changes:
                before, after = _contrast(change.before, change.after, max(20, self.columns // 2 - 20))
                yield safe(f"    {change.date}  {change.field}: {before} -> {after}")
            if record.removed:
                yield f"    {record.removed}  removed"

    def _table(self, head: Row, rows: Sequence[Row]) -> Iterator[str]:
        """A heading that starts with > stands over a column set to the right. Nothing is cut off."""
        cells = [[name.lstrip(">") for name in head], *([safe(cell) for cell in row] for row in rows)]
        widths = [max(width(row[column]) for row in cells) for column in range(len(head))]
        for number, row in enumerate(cells):
            spaces = (" " * (room - width(cell)) for room, cell in zip(widths, row, strict=True))
            padded = (
                gap + cell if name[0] == ">" else cell + gap for name, cell, gap in zip(head, row, spaces, strict=True)
            )
            yield paint("  " + "  ".join(padded).rstrip(), "dim", self.colour and not number)

    def _spark(self, values: Sequence[float], cells: int = _SPARK_CELLS) -> str:
        """The lowest bar is for nothing at all."""
        bars, cells = _BARS if self._unicode else _ASCII_BARS, min(cells, len(values))
        parts = [values[len(values) * cell // cells : len(values) * (cell + 1) // cells] for cell in range(cells)]
        means = [sum(part) / len(part) for part in parts]
        return "".join(bars[max(1, round(mean / max(means) * 7)) if mean else 0] for mean in means)

    @property
    def _unicode(self) -> bool:
        return len(_BARS.encode(self.encoding, "ignore")) >= len(_BARS)

    def _title(self, text: str) -> str:
        return paint(safe(text), "bold", self.colour)

    def _note(self, text: str) -> str:
        return f"  {paint(text, 'dim', self.colour)}"


def _headline(history: History) -> str:
    place = f" in {history.folder}/" if history.folder and history.source == "git" else ""
    first, last = history.snapshots[0].label, history.snapshots[-1].date
    every = f", one a {history.every}" if history.every else ""
    removed = f" ({len(history.removed_pages):,} more were removed)" if history.removed_pages else ""
    return (
        f"{counted(len(history.pages), 'page')}{place}{removed} over {counted(history.steps, _STEPS[history.source])},"
        f" from {first} to {last}. {counted(len(history.snapshots), 'snapshot')}{every}."
    )


def _days(days: float | None) -> str:
    return f"{days:.1f}" if days and days < 10 else f"{days:.0f}"


def _shares(turnover: Turnover) -> Row:
    return f"{turnover.count:,}", *(
        "-" if share is None else f"{share:.0%}" for share in (turnover.new, turnover.surviving)
    )


def _changed(snapshot: SnapshotSummary) -> str:
    return ", ".join(
        f"{count} {degree}" for degree, count in snapshot.changes.items() if count and degree != "unchanged"
    )


def _named(community: Community) -> str:
    return f"#{community.id} {clip(community.name, 32)}"


def _step(community: Community) -> Row:
    step = community.step
    return (f"{step.growth:+}", f"{step.novelty:.2f}", f"{step.stability:.2f}") if step else ("-", "-", "-")


def _events(columns: Sequence[Column], order: Order | None) -> list[Row]:
    """Newest first, unless sorted by a measure. A community that only stayed is no news."""
    events: list[tuple[float, Row]] = []
    for before, column in zip(columns[-2::-1], columns[:0:-1], strict=True):
        for community in column.communities:
            if community.step and (community.event != "stayed" or (order and community.step.stability < 1)):
                row = column.snapshot, _named(community), _origin(community, before), str(len(community.pages))
                events.append((measure(community, order) if order else 0, (*row, *_step(community))))
        for community in before.communities:
            if community.fate == "disappeared":
                row = column.snapshot, _named(community), "disappeared", "0"
                events.append((float("-inf") if order else 0, (*row, f"{-len(community.pages)}", "-", "0.00")))
    return [row for _, row in sorted(events, key=lambda event: -event[0])]


def _origin(community: Community, before: Column) -> str:
    if community.event == "merged":
        parts = {community.predecessor, *(old.id for old in before.communities if old.successor == community.id)}
        return "merged from " + ", ".join(f"#{part}" for part in sorted(filter(None, parts)))
    if community.event == "split" and community.predecessor != community.id:
        return f"split from #{community.predecessor}"
    return str(community.event)


def _contrast(before: str | None, after: str | None, cells: int) -> tuple[str, str]:
    """Two values, each cut to the part where they start to differ."""
    same = next((i for i, pair in enumerate(zip(before or "", after or "", strict=False)) if pair[0] != pair[1]), None)
    shortest, longest = sorted((len(before or ""), len(after or "")))
    start = max(0, (shortest if same is None else same) - cells // 3) if longest > cells else 0
    old, new = ("(none)" if text is None else clip("…" * bool(start) + text[start:], cells) for text in (before, after))
    return old, new
