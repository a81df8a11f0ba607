import numpy as np
import pytest

from benchmarks.intervals import DISTRIBUTIONS, paper_experiment, simulate
from history.making import at
from ikkan.history.intervals import mean_interval
from ikkan.history.rhythm import Rhythms


def test_the_papers_experiment_reproduces():
    few, many = paper_experiment(10, runs=200), paper_experiment(10_000, runs=20)
    assert few.error == pytest.approx(0.12, abs=0.02)
    assert many.error == pytest.approx(0.01, abs=0.006)
    assert many.variance_over_m == pytest.approx(2.025, abs=0.02)
    assert many.variance == pytest.approx(2.25, abs=0.02)


@pytest.mark.parametrize("size", [10, 30])
@pytest.mark.parametrize("name", DISTRIBUTIONS)
def test_the_interval_covers_the_mean_and_stays_narrow(name, size):
    result = simulate(*DISTRIBUTIONS[name], size, runs=400)
    assert result.coverage >= 0.85
    assert result.width <= 1.5


@pytest.mark.parametrize("name", ["normal", "exponential"])
def test_an_assumed_distribution_covers_its_own_kind(name):
    assert 0.86 <= simulate(*DISTRIBUTIONS[name], 6, runs=400, assumed=name).coverage <= 0.94


@pytest.mark.parametrize("distribution", ["resampled", "normal"])
def test_equal_gaps_leave_no_doubt(distribution):
    assert mean_interval(np.full(8, 7.0), distribution) == (7, 7, 7)


def every(days, count):
    return [at(days * number) for number in range(count)]


def test_a_page_with_few_edits_borrows_from_its_nearest_section():
    updates = {"api/a.md": every(7, 20), "api/new.md": every(7, 1), "blog/b.md": every(90, 9), "x/y.md": every(1, 1)}
    rhythms = Rhythms(updates, "resampled")
    assert rhythms.of("api/a.md").borrowed_from is None
    assert rhythms.of("api/new.md").borrowed_from == "api/"
    assert rhythms.of("api/new.md").interval.mean == pytest.approx(7)
    assert rhythms.of("x/y.md").borrowed_from == "/"
    assert rhythms.of("x/y.md").interval.mean == pytest.approx((7 + 90) / 2)


def test_a_url_borrows_only_from_its_host():
    rhythms = Rhythms({"https://a.test/x/": every(7, 9), "https://a.test/": [0], "https://b.test/x": [0]}, "resampled")
    assert rhythms.of("https://a.test/").borrowed_from == "https://a.test/"
    assert rhythms.of("https://b.test/x") is None


def test_a_long_silence_is_evidence_where_gaps_are_few():
    rhythms = Rhythms({"a.md": every(7, 20), "licence.md": every(7, 1)}, "resampled")
    assert rhythms.of("licence.md", silence=1000).interval.mean > 200
    assert rhythms.of("a.md", silence=1000).interval.mean == 7


def test_an_afternoon_of_edits_is_no_rhythm():
    assert Rhythms({"a.md": every(0.02, 10)}, "resampled").of("a.md") is None
