"""The papers that a list lacks, though it has most of another list's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ikkan.discovery.duplicates.copies import Copy, Link
from ikkan.discovery.duplicates.differences import Difference
from ikkan.discovery.weights import Records
from ikkan.pairing.authors import has_author, people
from ikkan.pairing.entries import Entry
from ikkan.text.terms import overlap


def missing_papers(links: Sequence[Link]) -> dict[Link, list[Difference]]:
    """Each is told once, with the first link that shows it. `links` join lists of papers."""
    paired = {link: {entry for pair in link.matching.pairs for entry in pair} for link in links}
    within: dict[Copy, list[tuple[Copy, Link]]] = defaultdict(list)
    for link in links:
        for part, whole in ((link.one, link.other), (link.other, link.one)):
            if _is_part(part, whole, sum(entry in paired[link] for entry in part.entries)):
                within[part].append((whole, link))
    found: dict[Link, list[Difference]] = defaultdict(list)
    told: set[tuple[Copy, tuple[str, ...]]] = set()
    for part, wholes in within.items():
        for whole, link in wholes:
            # A selection from a longer list lacks nothing, whatever it shares with another selection.
            if any(len(whole.entries) < Records.COMPLETE * len(longer.entries) for longer, _ in within.get(whole, ())):
                continue
            spare = [entry for entry in whole.entries if entry not in paired[link]]
            for entry in _expected([entry for entry in part.entries if entry not in paired[link]], whole):
                is_retitled = any(_overlap(entry, other) >= Records.RETITLED for other in spare)
                if (whole, entry.path) not in told and not is_retitled:
                    told.add((whole, entry.path))
                    versions = (part.spot_of(entry.name),), (whole.spot,)
                    found[link].append(Difference("missing", entry.title, "", versions, link.similarity))
    return found


def _overlap(one: Entry, other: Entry) -> float:
    """Of their titles or, in case one was cut in the wrong place, of all their words."""
    first, second = (" ".join(field.value for field in entry.record.fields) for entry in (one, other))
    return max(overlap(one.name.value, other.name.value), overlap(first, second))


def _is_part(part: Copy, whole: Copy, shared: int) -> bool:
    """A much longer list is plainly the full one, even if it has fallen further behind."""
    is_full = len(whole.entries) >= Records.FULL_LIST * len(part.entries)
    return shared > 1 and shared >= (Records.SHARE_IN_FULL_LIST if is_full else Records.COMPLETE) * len(part.entries)


def _expected(absent: Sequence[Entry], whole: Copy) -> Iterator[Entry]:
    """Not a paper from before the list begins, nor one without an author that all the list's papers have."""
    years = [entry.fields["year"].value for entry in whole.entries if "year" in entry.fields]
    first = min(years, default="") if len(years) >= Records.LONG_LIST else ""
    named = [entry.fields["authors"].value for entry in whole.entries if "authors" in entry.fields]
    owners = [
        person for first in named[:1] for person in people(first) if all(has_author(each, person) for each in named)
    ]
    for entry in absent:
        year, authors = (entry.fields[label].value if label in entry.fields else "" for label in ("year", "authors"))
        if entry.is_paper and (not year or year >= first) and all(has_author(authors, owner) for owner in owners):
            yield entry
