"""`ikkan history` against one build of the same site, and the accuracy of its min-hashes and forecasts.

    python benchmarks/history.py REPOSITORY SITE

REPOSITORY has its pages in docs/. SITE is a MkDocs project with those pages.
"""

import math
import resource
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from statistics import mean, median

from ikkan.history.periods import Period, choose_snapshots
from ikkan.history.shingles import MIN_HASHES, Texts
from ikkan.history.summary import summarise
from ikkan.history.timeline import Timeline
from ikkan.project.model import open_project
from ikkan.project.past.snapshots import open_snapshots
from ikkan.text.words import Tokeniser


def exact_resemblance(one: Sequence[str], other: Sequence[str]) -> float:
    first, second = ({tuple(words[i : i + 5]) for i in range(max(1, len(words) - 4))} for words in (one, other))
    return len(first & second) / len(first | second)


def within_three_errors(estimate: float, exact: float) -> bool:
    return abs(estimate - exact) <= 3 * math.sqrt(exact * (1 - exact) / MIN_HASHES) + 1e-9


def sketch_accuracy(timeline: Timeline) -> list[bool]:
    """For each two successive versions of a page whose words differ."""
    cut = Tokeniser().words
    texts, close = Texts(timeline.read, cut), []
    for life in timeline.lives:
        versions = [(each, cut(" ".join(timeline.read(each).blocks))) for each in life.versions if each.checksum]
        for (before, old), (after, new) in pairwise(versions):
            if old != new:
                estimate = float((texts.sketch(before) == texts.sketch(after)).mean())
                close.append(within_three_errors(estimate, exact_resemblance(old, new)))
    return close


def forecast_errors(timeline: Timeline) -> tuple[int, float, float]:
    """Brier scores of each quarter's forecast from the quarters before it, and of the site's share so far."""
    cut = Tokeniser().words
    whole = summarise(timeline, Period("quarter"), cut)
    quarters = [snapshot.time for snapshot in choose_snapshots(timeline, Period("quarter"))[1]]
    activity = {name: page.activity for page in whole.pages for name in (page.page, *page.former_names)}
    ours, plain = [], []
    for index in range(8, len(quarters) - 1):
        pages = summarise(timeline, Period("quarter", until=quarters[index]), cut).pages
        lived = [[edits > 0 for edits in page.activity] for page in pages]
        share = mean(updated for run in lived for updated in run[run.index(True) + 1 :])
        for page in pages:
            if page.forecast and page.page in activity:
                updated = activity[page.page][index + 1] > 0
                ours.append((page.forecast.probability - updated) ** 2)
                plain.append((share - updated) ** 2)
    return len(ours), mean(ours), mean(plain)


def cpu_seconds(module: str, *arguments: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", module, *arguments], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    folder, site = map(Path, sys.argv[1:])
    with tempfile.TemporaryDirectory() as output:
        build = median(cpu_seconds("mkdocs", "build", "-f", site / "mkdocs.yml", "-d", output) for _ in range(3))
    print(f"mkdocs build: {build:.2f} CPU s")
    for options in ([], ["--every", "month"]):
        history = median(cpu_seconds("ikkan", "history", folder, "--format", "json", *options) for _ in range(3))
        print(f"ikkan history {' '.join(options)}: {history:.2f} CPU s, {history / build:.1f} builds")
    with open_snapshots(open_project(folder)) as snapshots:
        timeline = snapshots.timeline
        close = sketch_accuracy(timeline)
        print(f"min-hashes within three standard errors: {sum(close)} of {len(close)}, {mean(close):.1%}")
        print("Brier score of {} forecasts: {:.3f}; of the site's share: {:.3f}".format(*forecast_errors(timeline)))


if __name__ == "__main__":
    main()
