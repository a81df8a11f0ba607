import random

import numpy as np
import pytest

from benchmarks.history import exact_resemblance, within_three_errors
from history.making import at, prose, timeline
from ikkan.document.records.model import Field, Record, Tree
from ikkan.errors import IkkanError
from ikkan.history.change import degree_of
from ikkan.history.forecast import Observed, forecasts
from ikkan.history.periods import Period, choose_snapshots
from ikkan.history.records import follow_records
from ikkan.history.shingles import Texts
from ikkan.history.summary import summarise
from ikkan.text.words import Tokeniser


def summary(*steps, terms=(), **period):
    return summarise(timeline(*steps), Period(**period), Tokeniser("bigrams").words, terms)


def test_min_hashes_estimate_the_exact_resemblance():
    chosen, close = random.Random(1), []
    for seed in range(600):
        words = prose(seed, chosen.randint(30, 300)).split()
        rate = chosen.uniform(0.01, 0.25)
        edited = [f"new{index}" if chosen.random() < rate else word for index, word in enumerate(words)]
        past = timeline({"a.md": " ".join(words)}, {"a.md": " ".join(edited)})
        one, other = map(Texts(past.read, str.split).sketch, past.lives[0].versions)
        close.append(within_three_errors((one == other).mean(), exact_resemblance(words, edited)))
    assert np.mean(close) >= 0.99


def test_the_classes_of_change():
    assert [degree_of(equal / 84) for equal in (84, 57, 56, 29, 28, 1, 0)] == [
        *("small", "small", "medium", "medium", "large", "large", "rewritten")
    ]
    text = prose(1, 400)
    history = summary({"a.md": text}, {"a.md": f"*{text}*"}, {"a.md": f"{text} more"}, {"a.md": prose(2)})
    changes = [(change.degree, change.update) for change in history.pages[0].changes]
    assert changes == [("markup", False), ("small", True), ("rewritten", True)]
    assert (history.pages[0].versions, history.pages[0].edits, history.pages[0].activity) == (4, 3, [1, 0, 1, 1])
    assert history.snapshots[1].changes["markup"] == 1


def test_turnover_and_survival():
    a, b = prose("a", 149), prose("b", 149)
    history = summary(
        {"a.md": f"{a} [](b.md#x) [](https://a.test/)", "b.md": b},
        {"c.md": prose("c", 249) + " [](a.md)"},
        {"b.md": None, "d.md": b, "a.md": f"{a} [](https://a.test/)"},
    )
    pages, content, links = ([getattr(s, kind) for s in history.snapshots] for kind in ("pages", "content", "links"))
    assert [(each.count, each.new, each.surviving) for each in pages] == [
        (2, None, 1),
        (3, 0.3333, 1),
        (3, 0.3333, 0.5),
    ]
    assert [(each.count, each.new, each.surviving) for each in content] == [(200, None, 1), (400, 0.5, 1), (400, 0, 1)]
    assert [(each.count, each.removed, each.surviving) for each in links] == [(2, 0, 1), (3, 0, 1), (2, 1, 0.5)]
    assert [(page.page, page.removed) for page in history.removed_pages] == [("b.md", "2020-03-03")]


@pytest.mark.parametrize(
    "link", ["../api/index.md", "../../api/", "/api/", "/project/api/index.html", "../%61pi/index.md?x#y"]
)
def test_a_link_is_the_same_however_it_is_spelt(link):
    history = summary({"guide/a.md": "[x](../api/index.md)", "api/index.md": "api"}, {"guide/a.md": f"[y]({link})"})
    assert history.snapshots[1].links.surviving == 1


def test_snapshots_by_period():
    past = timeline(*({"a.md": str(step)} for step in range(14)), days=30)

    def chosen(**period):
        return [(snapshot.label, snapshot.step) for snapshot in choose_snapshots(past, Period(**period))[1]]

    assert chosen(every="year") == [("2020", 12), ("2021", 13)]
    assert chosen(every="quarter", since=at(100), until=at(200)) == [("2020-Q2", 6)]
    assert chosen(every="month")[:2] == [("2020-01", 1), ("2020-02", 1)]
    assert len(chosen()) == 14
    with pytest.raises(IkkanError, match="2020-01-01 to 2021-01-25"):
        chosen(since=at(1000))


def test_until_hides_what_came_later():
    history = summary({"a.md": "one"}, {"a.md": "two"}, {"a.md": None, "b.md": "b"}, until=at(40))
    assert [(page.page, page.edits) for page in history.pages] == [("a.md", 2)]
    assert history.removed_pages == []


def test_a_term_and_its_companions_over_time():
    filler = "\n\n".join(f"the {prose(seed, 5)}" for seed in range(10))
    steps = [
        {"a.md": filler + "\n\nthe Docker image, not dockerfile" * n + "\n\n設定ファイルの設定" * n} for n in range(3)
    ]
    docker, japanese, absent = summary(*steps, terms=["docker", "設定", "c++"]).terms
    assert [(each.count, each.pages) for each in docker.series] == [(0, 0), (1, 1), (2, 1)]
    assert [related.term for related in docker.related] == ["dockerfile", "image"]
    assert [each.count for each in japanese.series] == [0, 2, 4]
    assert ([each.count for each in absent.series], absent.related) == ([0, 0, 0], [])


def test_the_forecast_follows_past_change_and_size():
    busy, quiet = [Observed(500, 0.8)] * 12, [Observed(500, None)] * 12
    first, second, *_ = forecasts([busy, quiet] * 3)
    assert (first.probability > 0.9, first.degree, second.probability < 0.1) == (True, "large", True)
    site = [[Observed(5000, None), Observed(5000, 0.1)], [Observed(50, None)] * 2] * 10
    *_, large, small = forecasts([*site, [Observed(5000, None)], [Observed(50, None)]])
    assert large.probability > 0.7 > 0.3 > small.probability
    assert forecasts([busy[:2]]) == [None]


def tree(**fields):
    return Tree("table", (), (Record(tuple(Field(label, value, 0, 0) for label, value in fields.items())),))


def test_records_are_followed_through_moves_renames_and_removal():
    def row(name, default, note="a note long enough to tell by"):
        return tree(Option=name, Default=default, Note=note)

    versions = [
        (at(0), [row("port", "80"), row("host", "a"), row("old", "1", "x")]),
        (at(1), [row("host", "a"), row("port", "8080"), row("new", "1", "x")]),
        (at(2), [row("hostname", "a"), row("port", "8080"), row("new", "1", "x")]),
    ]
    port, host, old, new = follow_records("a.md", versions)
    assert [(c.date, c.field, c.before, c.after) for c in port.changes] == [("2020-01-02", "Default", "80", "8080")]
    assert [(c.before, c.after) for c in host.changes] == [("host", "hostname")]
    assert (old.removed, new.added, new.removed) == ("2020-01-02", "2020-01-02", None)


def test_records_of_one_name_keep_their_past_when_their_heading_changes():
    def notes(heading, *systems):
        found = [tree(name="Bugfix", description=f"Fix the paths on {system}") for system in systems]
        return [each._replace(headings=("Notes", heading)) for each in found]

    versions = [(at(0), notes("Next", "Linux", "macOS")), (at(1), notes("1.0", "macOS", "Linux"))]
    assert [(each.place, each.changes) for each in follow_records("a.md", versions)] == [("1.0", [])] * 2


def test_records_of_one_name_are_told_apart_by_their_values():
    def notes(*texts):
        return [tree(name="Bugfix", description=text) for text in texts]

    versions = [(at(0), notes("Fix paths on windows", "Keep dotfiles")), (at(1), notes("Sort", "Fix paths on Windows"))]
    paths, dotfiles, _ = follow_records("a.md", versions)
    assert ([change.after for change in paths.changes], dotfiles.changes) == (["Fix paths on Windows"], [])
