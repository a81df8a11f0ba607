"""One constraint for several pages that all have the same copy."""

from collections.abc import Sequence

from ikkan.discovery.suggest.candidates import Trial, holds
from ikkan.discovery.suggest.model import Steps
from ikkan.document.page import Page


def in_each(trial: Trial, constraint: Steps, first: Page, others: Sequence[Page]) -> tuple[Steps, str]:
    """With `in` widened to those of the other pages on which it holds too, and words that say so."""
    corpus = trial.corpus
    if not corpus.is_own(first):
        return constraint, ""

    def on(pages: str | list[str]) -> Steps:
        return constraint | {"in": constraint["in"] | {"page": pages}}

    names = {page.name for page in others if page is not first and corpus.is_own(page)}
    more = [name for name in sorted(names) if holds(trial.compare(on(name)))]
    if not more:
        return constraint, ""
    widened = on(sorted([first.name, *more]))
    widened = {"every": widened["every"], "in": widened["in"], "in_each": True} | widened
    return widened, f" and {len(more)} more {'page' if len(more) == 1 else 'pages'}"
