"""What the history says of two places, as a factor on the odds that they belong together and in words."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from ikkan.constraints.outcome import Outcome
from ikkan.discovery.weights import Suggest
from ikkan.document.model import Block
from ikkan.document.page import Page
from ikkan.history.together import Evidence, Hunk, Place
from ikkan.selection.model import Item

Past = Callable[[Place, Place, Callable[[Hunk], bool]], Evidence]


def evidence_for(past: Past, outcome: Outcome, nearby: Sequence[Block], *, is_of_a_pair: bool) -> Evidence:
    """The strongest, of the few pairs of pages that have most ties. `nearby` are near-copies, two by two.

    A commit that sweeps through the site says nothing of two pages in particular.
    """
    by_pages: dict[tuple[Page, Page], list[tuple[Item, Item]]] = defaultdict(list)
    for match in (match for each in outcome.comparisons for match in each.forward):
        if match.found and match.closest:
            by_pages[match.item.page, match.closest.page].append((match.item, match.closest))
    found = []
    for pages in sorted(by_pages, key=lambda pages: -len(by_pages[pages]))[: Suggest.PAIRS_ASKED]:
        sides = zip(pages, zip(*by_pages[pages], strict=True), (nearby[::2], nearby[1::2]), strict=True)
        one, other = (_place(*side) for side in sides)
        found.append(past(one, other, lambda hunk: is_of_a_pair and _is_a_sweep(hunk)))
    return max(found, key=factor, default=Evidence())


def most_odds(past: Past, pages: Sequence[Page]) -> float:
    """At best, for any places on two pages. It takes only their sources, and so spares parsing most weak pairs."""
    if len(pages) != 2:
        return Suggest.MOST_EVIDENCE
    one, other = (Place(page.file, page.source.text) for page in pages)
    return factor(past(one, other, _is_a_sweep)._replace(apart=0))


def _is_a_sweep(hunk: Hunk) -> bool:
    return hunk.files > Suggest.SWEEP


def _place(page: Page, items: Iterable[Item], nearby: Iterable[Block]) -> Place:
    """An edit is known by the words of its source lines, so a block comes with the targets of its links."""
    document, blocks, texts = page.document, set(nearby), set[str]()
    for item in items:
        block = document.block_at(item.span[0])
        if block and block.kind == "code" and item.span[1] - item.span[0] < len(block.text) / 2:
            texts.update(line.text for line in document.lines(block) if line.span[0] <= item.span[0] <= line.span[1])
        elif block:
            blocks.update([block, *block.section.blocks] if block.kind == "heading" else [block])
    ordered = [block.text for block in sorted(blocks, key=lambda block: block.index)]
    return Place(
        page.file, " ".join([*ordered, *sorted(texts), *(link.href for link in document.links if link.block in blocks)])
    )


def factor(evidence: Evidence) -> float:
    ratio = (1 + Suggest.TOGETHER * evidence.together + len(evidence.late)) / (1 + Suggest.APART * evidence.apart)
    return min(Suggest.MOST_EVIDENCE, ratio)


def weighed(score: float, odds: float) -> float:
    return score * odds / (score * odds + 1 - score)


def in_words(evidence: Evidence) -> str:
    """Such as "; changed together 6 times; once 40 days late"."""
    _, late, apart = evidence
    days = f"{max(late)} day{'s' * (max(late) != 1)}" if any(late) else "under a day"
    parts = [
        f"changed together {_times(evidence.kept)}" if evidence.kept else "",
        f"{_times(len(late))}{', up to' * (len(late) > 1 and any(late))} {days} late" if late else "",
        f"changed apart {_times(apart)}" if apart else "",
    ]
    return "".join(f"; {part}" for part in parts if part)


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
