"""`compare: passages`: what two places share stays the same.

One state of two pages can't tell a copy that was deleted on one side from text that the other always had to itself.
So the constraint lists the shared passages by their marks, and nothing else is ever a finding.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from ikkan.constraints.marks import digest, digest_in, likeness, sketch
from ikkan.constraints.model import Constraint, Context, Match
from ikkan.selection.model import Item
from ikkan.text.nearest import nearest

Sides = tuple[Sequence[Item], Sequence[Item]]

_LEAST_BYTES = 30
"""Less, such as "For example:", is the same by chance. Bytes weigh a Japanese character as three letters."""
_REWRITTEN = 0.55
"""The least similarity at which a passage is shown as what became of a copy."""
_MOST_WORDS_QUOTED = 8


class _Places:
    """Each side's passages by their text, in order."""

    def __init__(self, items: Sequence[Item], others: Sequence[Item]) -> None:
        # Where a section is compared with its own page, it is no copy of itself.
        pages = {item.page for item in items} & {other.page for other in others}
        near = [{item.occurrence for item in side if item.page in pages} for side in (items, others)]
        both = near[0] & near[1]
        self.sides = [
            [item for item in side if len(side) < len(opposite) or not both or item.occurrence not in both]
            for side, opposite in ((items, others), (others, items))
        ]
        self.ours, self.theirs = copies = [defaultdict[str, list[Item]](list) for _ in self.sides]
        for side, by_text in zip(self.sides, copies, strict=True):
            for item in side:
                by_text[item.value].append(item)
        self.shared = {
            text: min(len(self.ours[text]), len(self.theirs[text])) for text in self.ours if text in self.theirs
        }
        self.unshared = dict.fromkeys(text for side in copies for text in side if text not in self.shared)

    def runs(self) -> list[list[str]]:
        """The shared passages, in groups that stand together on both sides."""
        ours, theirs = ([item.value for item in side] for side in self.sides)
        neighbours = set(pairwise(theirs))
        runs: list[list[str]] = []
        left = dict(self.shared)
        for before, text in zip(["", *ours], ours, strict=False):
            if left.get(text):
                left[text] -= 1
                if not (runs and runs[-1][-1] == before and (before, text) in neighbours):
                    runs.append([])
                runs[-1].append(text)
        return [run for run in runs if len(" ".join(run).encode("utf-8", "replace")) >= _LEAST_BYTES]

    def texts_of(self, marks: Sequence[str]) -> dict[str, str]:
        """What each mark stands for now. One whose passage has left both sides has no text."""
        by_digest = {digest(text): text for text in (*self.shared, *self.unshared)}
        texts = {mark: text for mark in marks if (text := by_digest.pop(digest_in(mark), None))}
        for mark in (mark for mark in marks if mark not in texts):
            # Reworded on both sides. If that left a shared passage, it is the one.
            heirs = [
                (text in self.shared, alike, text)
                for text in by_digest.values()
                if (alike := likeness(mark, sketch(text)))
            ]
            if heirs:
                texts[mark] = max(heirs)[2]
        return texts


def record(compared: Sequence[Sides]) -> list[str]:
    """The value for `shared` that states what these sides share now: a line of marks for each run of passages."""
    places = [_Places(*sides) for sides in compared]
    unshared = {sketch(text) for place in places for text in place.unshared}

    def mark(text: str) -> str:
        whole = digest(text) + sketch(text)
        return digest(text) if any(likeness(whole, other) for other in unshared) else whole

    return [" ".join(map(mark, run)) for run in _runs(places)]


def unrecorded(compared: Sequence[Sides], constraint: Constraint) -> int:
    """How many passages the sides have come to share that `shared` doesn't know."""
    places = [_Places(*sides) for sides in compared]
    marks = [mark for run in constraint.shared for mark in run]
    known = {text for place in places for text in place.texts_of(marks).values()}
    return len({text for run in _runs(places) for text in run} - known)


def _runs(places: Sequence[_Places]) -> list[tuple[str, ...]]:
    """Where several pairs of pages are compared, a passage counts if no pair has it on one side only."""
    taken = {text for place in places for text in place.unshared}
    runs: list[tuple[str, ...]] = []
    for place in places:
        new = [kept for run in place.runs() if (kept := tuple(text for text in run if text not in taken))]
        taken.update(*new)
        runs += new
    return runs


def match(items: Sequence[Item], others: Sequence[Item], constraint: Constraint, context: Context) -> list[Match]:
    places = _Places(items, others)
    wanted = Counter(mark for run in constraint.shared for mark in run)
    texts = places.texts_of(list(wanted))
    moved = {text for run in constraint.shared for text in _moved([texts.get(mark, "") for mark in run], places)}
    recorded = set(texts.values())
    spare = [text for text in places.theirs if text in places.unshared and text not in recorded]
    matches = []
    for text, mark in {text: mark for mark, text in texts.items()}.items():
        ours, theirs = places.ours.get(text, []), places.theirs.get(text, [])
        remedy = f"make the two agree; if they may differ, remove {mark} from `shared`"
        for item, other in zip(ours, theirs, strict=False):
            if text in moved:
                complaint = f"stands in another order among the passages that {other.page.name} shares"
                matches.append(Match(item, False, other, close=True, complaint=complaint, help=remedy))
            else:
                matches.append(Match(item, True, other))
        for item in ours[len(theirs) : wanted[mark]]:
            became = nearest(text, spare, _REWRITTEN)
            matches.append(_left_behind(item, places.theirs[became][0] if became else None)._replace(help=remedy))
    if texts or not wanted:
        return matches
    # All were rewritten past knowing. What the sides share now is still there to be lost.
    return [Match(places.ours[text][0], True, places.theirs[text][0]) for run in places.runs() for text in run]


def _left_behind(item: Item, became: Item | None) -> Match:
    if became is None:
        return Match(item, False, detail="the two shared it")
    return Match(item, False, became, close=True, detail=_first_difference(item.typed, became.typed))


def _first_difference(one: str, other: str) -> str:
    """A message cuts a long passage short, perhaps before the place where it differs."""
    ours, theirs = one.split(), other.split()
    changes = (change for change in SequenceMatcher(None, ours, theirs, False).get_opcodes() if change[0] != "equal")
    if min(len(ours), len(theirs)) <= _MOST_WORDS_QUOTED or (change := next(changes, None)) is None:
        return ""
    here, there = (
        " ".join(words[max(0, start - 1) : end + 1][:_MOST_WORDS_QUOTED])
        for words, start, end in ((ours, *change[1:3]), (theirs, *change[3:]))
    )
    return f'first at "{here}" and "{there}"'


def _moved(run: Sequence[str], places: _Places) -> Iterator[str]:
    """The fewest passages of a run whose moving explains that the sides have it in different orders."""
    single = {text for text in run if text in places.shared and len(places.ours[text]) == len(places.theirs[text]) == 1}
    if len(single) < 2:
        return
    # Sorted, so that both directions blame the same passages.
    one, other = sorted([text for text in side if text in single] for side in (places.ours, places.theirs))
    if one != other:
        for change, start, end, _, _ in SequenceMatcher(None, one, other, False).get_opcodes():
            yield from one[start:end] if change != "equal" else ()
