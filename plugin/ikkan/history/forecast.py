"""Forecasting a page's next change from its past change and its size, by regression over the whole site."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ikkan.history.change import Degree, degree_of

Matrix = NDArray[np.float64]

_FEWEST_CASES = 5
_MEMORY = 0.8
_RIDGE = 1.0


class Observed(NamedTuple):
    """A page in one snapshot."""

    words: int
    loss: float | None
    """1 − resemblance to the snapshot before, if the page was updated since then."""


@dataclass(frozen=True)
class Forecast:
    probability: float
    """That the page is updated by the next snapshot."""
    degree: Degree
    """Of that update, if it comes."""
    resemblance: float


def forecasts(pages: Sequence[Sequence[Observed]]) -> list[Forecast | None]:
    """For each page, given its run of snapshots. All are None if the site has too little past to learn from."""
    features = [_features(run) for run in pages]
    outcomes = [seen.loss for run in pages for seen in run[1:]]
    if len(outcomes) < _FEWEST_CASES:
        return [None] * len(pages)
    past = np.array([row for rows in features for row in rows[:-1]])
    centre, scale = past.mean(axis=0), np.maximum(past.std(axis=0), 0.1)
    past, present = (_with_constant((rows - centre) / scale) for rows in (past, np.array([f[-1] for f in features])))
    updated = np.array([loss is not None for loss in outcomes])
    losses = np.array([loss for loss in outcomes if loss is not None])
    probabilities = _logistic(present @ _fit(past, updated.astype(np.float64)))
    resemblances = 1 - _logistic(present @ _fit(past[updated], losses)) if len(losses) else np.ones(len(pages))
    return [
        Forecast(round(probability, 3), degree_of(resemblance), round(resemblance, 3))
        for probability, resemblance in zip(probabilities.tolist(), resemblances.tolist(), strict=True)
    ]


def _features(run: Sequence[Observed]) -> list[tuple[float, ...]]:
    """What was known of the page at each snapshot: how often and how much it changed, lately most, and its size."""
    rows: list[tuple[float, ...]] = []
    snapshots = updates = losses = 0.0
    for age, seen in enumerate(run):
        updated = age > 0 and seen.loss is not None
        snapshots = snapshots * _MEMORY + (age > 0)
        updates = updates * _MEMORY + updated
        losses = losses * _MEMORY + (seen.loss or 0)
        odds = (updates + 0.5) / (snapshots - updates + 0.5)
        rows.append((updated, math.log(odds), losses / (updates + 0.5), math.log1p(seen.words)))
    return rows


def _with_constant(rows: Matrix) -> Matrix:
    return np.column_stack([np.ones(len(rows)), rows])


def _logistic(scores: Matrix) -> Matrix:
    return np.asarray((1 + np.tanh(scores / 2)) / 2)


def _fit(rows: Matrix, shares: Matrix) -> Matrix:
    """Logistic regression by Newton's method. The ridge keeps it finite on a site that never, or always, changes."""
    ridge = np.diag([_RIDGE / 10] + [_RIDGE] * (rows.shape[1] - 1))
    weights = np.zeros(rows.shape[1])
    for _ in range(20):
        fitted = _logistic(rows @ weights)
        curvature = (rows.T * (fitted * (1 - fitted))) @ rows + ridge
        weights += np.linalg.solve(curvature, rows.T @ (shares - fitted) - ridge @ weights)
    return weights
