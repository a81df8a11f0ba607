"""Replay real edit times against the fetch scheduler, and against the best fixed interval.

    python benchmarks/schedule.py EDITS.csv ...      (columns: path, unix_time)

The fetcher runs once a day. It learns of a page on the day that the page is created, and from then on only whether
each fetch saw a change. A version is a page at the end of a day on which it was edited, and is caught if a fetch
falls before the next.
"""

import csv
import sys
from bisect import bisect_right
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from ikkan.history.schedule import Schedule, Visit
from ikkan.history.timeline import DAY

Edits = dict[str, list[int]]


class Replay(NamedTuple):
    caught: float
    fetches: int


def read_edits(file: Path) -> Edits:
    """The days on which each page was edited."""
    days = defaultdict(set)
    with file.open(encoding="utf-8", newline="") as rows:
        for row in csv.DictReader(rows):
            days[row["path"]].add(int(row["unix_time"]) // DAY)
    return {path: sorted(edited) for path, edited in days.items()}


def scheduled(edits: Edits, host: str = "docs.example.org") -> Replay:
    pages = {f"https://{host}/{path}": days for path, days in edits.items()}
    schedule = Schedule({})
    seen = dict.fromkeys(pages, 0)
    caught = fetches = 0
    for day in range(min(days[0] for days in edits.values()), _last_day(edits) + 1):
        for url in [url for url, days in pages.items() if days[0] <= day and schedule.is_due(url, day * DAY)]:
            version = bisect_right(pages[url], day)
            schedule.record(url, Visit(day * DAY, version != seen[url]))
            caught += version != seen[url]
            fetches += 1
            seen[url] = version
    return Replay(caught / sum(map(len, edits.values())), fetches)


def fixed(edits: Edits, interval: int) -> Replay:
    caught = fetches = 0
    end = _last_day(edits)
    for days in edits.values():
        visits = range(days[0], end + 1, interval)
        caught += len({bisect_right(days, day) for day in visits})
        fetches += len(visits)
    return Replay(caught / sum(map(len, edits.values())), fetches)


def best_fixed(edits: Edits) -> tuple[int, Replay]:
    """The longest interval that catches 90% of the versions, chosen with hindsight."""
    return next((days, replay) for days in range(90, 0, -1) if (replay := fixed(edits, days)).caught >= 0.9)


def _last_day(edits: Edits) -> int:
    return max(days[-1] for days in edits.values())


def main() -> None:
    for file in map(Path, sys.argv[1:]):
        edits = read_edits(file)
        interval, peer = best_fixed(edits)
        print(f"{file.name}: every {interval} days catches {peer.caught:.1%} with {peer.fetches} fetches")
        # The host's name decides how new pages are spread out, and with that some luck.
        runs = [scheduled(edits, f"docs{number or ''}.example.org") for number in range(20)]
        caught, ratios = [run.caught for run in runs], [run.fetches / peer.fetches for run in runs]
        print(f"  ikkan catches {caught[0]:.1%} with {runs[0].fetches} fetches, {ratios[0]:.3f} of those")
        print(
            f"  under {len(runs)} host names: {sum(caught) / len(runs):.1%} ({min(caught):.1%} to {max(caught):.1%})"
            f" with {sum(ratios) / len(runs):.3f} ({min(ratios):.3f} to {max(ratios):.3f})"
        )


if __name__ == "__main__":
    main()
