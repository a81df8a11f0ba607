"""Pages that were updated far apart are allowed to differ more (Hirano, Ma and Yoshikawa).

The paper gives no values. Lambda is 0.6 because the smallest useful case, one record of name, description and default
whose default differs, scores 2/3 and should be reported even on the day that both pages were edited. Mu is a year,
about one release cycle; by then two copies need only 0.22 in common.
"""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

_DAY = 86_400


class Update(NamedTuple):
    """When a page last changed, and how that is known."""

    time: int
    """Seconds since 1970."""
    source: Literal["git", "working tree", "front matter", "page", "file"]


@dataclass(frozen=True)
class Threshold:
    """The least similarity of near-duplicates: λ·exp(−Δ/μ) while Δ < μ, and λ/e from there on."""

    highest: float = 0.6
    """λ"""
    days: float = 365
    """μ"""

    def after(self, days: float) -> float:
        return self.highest * math.exp(-min(days / self.days, 1))

    @property
    def lowest(self) -> float:
        return self.after(self.days)

    def between(self, one: Update | None, other: Update | None) -> float:
        """A page with no date may be of any age."""
        return self.after(abs(one.time - other.time) / _DAY) if one and other else self.lowest
