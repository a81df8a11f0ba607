"""The bootstrap's accuracy: the paper's experiment, and the coverage and width of the 90% interval.

python benchmarks/intervals.py
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import stats

from ikkan.history.intervals import Days, Distribution, bootstrap, mean_interval, sampler

Gaps = Callable[[np.random.Generator, int], Days]


def _weekdays(random: np.random.Generator, size: int) -> Days:
    """An edit every three working days on average, and none at weekends."""
    working = np.cumsum(random.exponential(3, size + 1)) + random.uniform(0, 5)
    return np.diff(working // 5 * 7 + working % 5)


def _peaks(days: list[float], shares: list[float]) -> tuple[Gaps, float]:
    def gaps(random: np.random.Generator, size: int) -> Days:
        return random.choice(days, size, p=shares) * random.normal(1, 0.1, size)

    return gaps, float(np.dot(days, shares))


DISTRIBUTIONS: dict[str, tuple[Gaps, float]] = {
    "normal": (lambda random, size: random.normal(8, 1.5, size), 8),
    "exponential": (lambda random, size: random.exponential(8, size), 8),
    "weekdays only": (_weekdays, 3 * 7 / 5),
    "four peaks": _peaks([1, 7, 14, 30], [0.25] * 4),
    "four uneven peaks": _peaks([1, 7, 30, 90], [0.4, 0.3, 0.2, 0.1]),
}
# One sample of ten in five has no gap from the far peak, and so no sign of half the mean.
RARE_PEAK = _peaks([2, 7, 30], [0.5, 0.35, 0.15])


class Experiment(NamedTuple):
    error: float
    variance_over_m: float
    variance: float


class Simulation(NamedTuple):
    coverage: float
    width: float
    """The median width over the t-interval's."""


def paper_experiment(samples: int, runs: int) -> Experiment:
    """Samples of 10 from 10,000 normal values with mean 8 and variance 2.25."""
    random, errors, variances = np.random.default_rng(1), [], []
    for _ in range(runs):
        means, spreads = bootstrap(sampler(random.normal(8, 1.5, 10_000), "resampled", random), samples, 10)
        errors.append(abs(means.mean() - 8))
        variances.append(spreads.mean())
    return Experiment(float(np.mean(errors)), float(np.mean(variances)) * 9 / 10, float(np.mean(variances)))


def simulate(gaps: Gaps, mean: float, size: int, runs: int, assumed: Distribution = "resampled") -> Simulation:
    random = np.random.default_rng(size)
    samples = np.array([gaps(random, size) for _ in range(runs)])
    _, low, high = np.array([mean_interval(sample, assumed) for sample in samples]).T
    t_widths = 2 * stats.t.ppf(0.95, size - 1) * stats.sem(samples, axis=1)
    return Simulation(
        float(np.mean((low <= mean) & (mean <= high))), float(np.median(high - low) / np.median(t_widths))
    )


def main() -> None:
    for samples in (10, 100, 1000, 10_000):
        print(
            "k = {:6}: error {:.3f}, variance {:.3f} over m, {:.3f} over m - 1".format(
                samples, *paper_experiment(samples, 200)
            )
        )
    for name, distribution in {**DISTRIBUTIONS, "a rare, far peak": RARE_PEAK}.items():
        results = {size: simulate(*distribution, size, 2000) for size in (10, 15, 30, 100)}
        print(f"{name:18}", *(f"  {size} gaps: {r.coverage:.1%}, {r.width:.2f}x" for size, r in results.items()))


if __name__ == "__main__":
    main()
