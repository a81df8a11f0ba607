"""The mean interval between updates, with a confidence interval, by the bootstrap (Hiromichi et al.)."""

from collections.abc import Callable
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Days = NDArray[np.float64]
Distribution = Literal["resampled", "normal", "exponential"]
Draw = Callable[[tuple[int, int]], Days]

_SEED = 20_040_101
_SAMPLES = 1000
_TAIL = 0.05
_RESAMPLED_TAIL = 0.035
"""A few resampled gaps understate a long tail, so a 90% interval is read off at 93%."""
_WIDEST = 1.45
"""In t-intervals. Resamples of near-equal gaps have almost no variance, and would widen it without limit."""


class Interval(NamedTuple):
    mean: float
    low: float
    high: float


def generator() -> np.random.Generator:
    """Seeded afresh for each estimate, so that one page's does not depend on the others."""
    return np.random.default_rng(_SEED)


def sampler(gaps: Days, distribution: Distribution, random: np.random.Generator) -> Draw:
    """Draws from the gaps themselves, or from a distribution fitted to them."""
    if distribution == "normal":
        return lambda shape: random.normal(gaps.mean(), gaps.std(ddof=1), shape)
    if distribution == "exponential":
        return lambda shape: random.exponential(gaps.mean(), shape)
    return lambda shape: gaps[random.integers(len(gaps), size=shape)]


def bootstrap(draw: Draw, samples: int, size: int) -> tuple[Days, Days]:
    """Each sample's mean and variance. The paper divides the variance by the size, which leaves it too small."""
    drawn = draw((samples, size))
    return drawn.mean(axis=1), drawn.var(axis=1, ddof=1)


def mean_interval(gaps: Days, distribution: Distribution = "resampled") -> Interval:
    """The mean of two or more gaps, with a 90% confidence interval."""
    mean, size = float(gaps.mean()), len(gaps)
    means, variances = bootstrap(sampler(gaps, distribution, generator()), _SAMPLES, size)
    if distribution == "exponential":
        high, low = mean * mean / np.quantile(means, [_TAIL, 1 - _TAIL])
        return Interval(mean, float(low), float(high))
    # Studentised, because the plain percentile interval is far too narrow on few, skewed gaps.
    pivots = (means - mean) / np.sqrt(np.maximum(variances, 1e-12) / size)
    tail = _RESAMPLED_TAIL if distribution == "resampled" else _TAIL
    above, below = np.quantile(-pivots, 1 - tail), np.quantile(pivots, 1 - tail)
    t, error = _t_quantile(size - 1), float(gaps.std(ddof=1)) / size**0.5
    low = max(0.0, means.min(), mean - min(below, t) * error)
    high = min(mean + max(above, t) * error, low + 2 * _WIDEST * t * error)
    return Interval(mean, float(min(low, mean)), float(max(high, mean)))


def borrowed_interval(gaps: Days, lent: Days, weights: Days, total: int) -> Interval:
    """The mean of a page's few gaps, made up to `total` with gaps that other pages lend."""
    random, missing = generator(), total - len(gaps)
    mean = float(gaps.sum() + missing * (lent @ weights)) / total
    drawn = np.hstack([random.choice(lent, (_SAMPLES, missing), p=weights), np.tile(gaps, (_SAMPLES, 1))])
    # Neither a few gaps nor others' show the page's own spread, so each is as uncertain as an exponential one.
    low, high = np.quantile((drawn * random.exponential(size=drawn.shape)).mean(axis=1), [_TAIL, 1 - _TAIL])
    return Interval(mean, min(mean, float(low)), max(mean, float(high)))


@cache
def _t_quantile(degrees: int) -> float:
    return float(np.quantile(np.abs(generator().standard_t(degrees, 20_000)), 1 - 2 * _TAIL))
