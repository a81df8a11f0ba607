"""A sentence, row or line of code that was changed in one copy."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ikkan.discovery.diff.changes import Rewording, Swap
from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.leads import Cause, Lead, Spot, clues, span_of
from ikkan.discovery.diff.letters import Phrase
from ikkan.discovery.diff.quiet import dates_something, is_placeholder
from ikkan.discovery.diff.replacements import spelt_alike
from ikkan.discovery.diff.rules.values import changed_values, takes_other_values
from ikkan.discovery.diff.statements import Statement, words_of
from ikkan.discovery.diff.surroundings import Surroundings, compare_neighbours
from ikkan.discovery.weights import Diff
from ikkan.text.lexicon import NEGATIONS
from ikkan.text.terms import is_function_word, stems
from ikkan.text.tokens import is_name, is_number, length, tokens

_SENTENCE_END = re.compile(r"[.!?:。！？]")
_PROBE = 4


def leads(edit: Edit) -> Iterator[Lead]:
    alike: dict[object, list[Rewording]] = defaultdict(list)
    for change in (*edit.changes.reworded, *edit.code_changes.reworded):
        if length(change.old.texts) >= Diff.SHORTEST_COPY:
            alike[change.old.text, change.new.text].append(change)
    for change, *others in alike.values():
        for swaps in _clusters([swap for swap in change.swaps if not _is_layout(edit, change, swap)]):
            yield from _follow(edit, change, swaps, is_repeated=bool(others))
    removed: dict[str, list[Statement]] = defaultdict(list)
    for statement in edit.changes.removed:
        # Lists have a rule of their own, and a page that goes takes its text with it.
        if statement.kind in ("paragraph", "code") and edit.successors.get(statement.file):
            removed[statement.text].append(statement)
    for statements in removed.values():
        yield from _follow_removal(edit, statements)


def _is_layout(edit: Edit, change: Rewording, swap: Swap) -> bool:
    """A paragraph was split or joined, its opening label became a box, or a word is only punctuated otherwise."""
    old = change.old
    went, came = old.texts[swap.old.start : swap.old.stop], change.new.texts[swap.new.start : swap.new.stop]
    if len(went) > Diff.SHORT_STATEMENT:
        return edit.written_letters.has(Phrase.of(" ".join(went)))
    if not went and len(came) > Diff.SHORT_STATEMENT:
        return edit.erased_letters.has(Phrase.of(" ".join(came)))
    is_label = any(swap.old.start == 0 and some == [each.key] for some, each in ((went, old), (came, change.new)))
    is_punctuation = [text.strip("./@") for text in went] == [text.strip("./@") for text in came]
    return not old.is_code and (is_punctuation or (is_label and not (went and came)))


def _clusters(swaps: list[Swap]) -> list[list[Swap]]:
    """Changes a few words apart are one."""
    clusters: list[list[Swap]] = []
    for swap in swaps:
        if clusters and swap.old.start - clusters[-1][-1].old.stop <= Diff.SHORT_STATEMENT:
            clusters[-1].append(swap)
        else:
            clusters.append([swap])
    return clusters


def _follow(edit: Edit, change: Rewording, swaps: list[Swap], *, is_repeated: bool) -> Iterator[Lead]:
    old = change.old
    swap = Swap(*(range(first.start, last.stop) for first, last in zip(swaps[0], swaps[-1], strict=True)))
    probes = [old.text] if old.kind == "line" else _probes(old.texts, swap.old)
    found = [
        (place, *match)
        for file in edit.files_with(change.new, *probes)
        for place in edit.untouched(file)
        if _may_copy(old, place) and (match := _match(change, swap, place))
    ]
    if not found:
        return
    cause = _cause(change, swap)
    of_the_change = _about(edit, change, swaps, len(found)) | clues(changed_again=is_repeated)
    around = Surroundings(change, *_texts(change, swap))
    for place, shared, changed in found:
        texts = old.texts[shared.start : shared.stop]
        words = len(words_of(" ".join(texts))) if old.is_code else length(texts)
        of_the_place = clues(
            whole_statement=len(shared) == len(old.texts) == len(place.texts),
            long_copy=words >= Diff.LONG_COPY,
            short_copy=words < Diff.SHORT_COPY,
            part_of_a_sentence=not _is_sentence(old, shared, swap.old),
            other_key=old.kind in ("row", "item") and is_name(old.key) and not _has_key(place, old.key),
            translation=old.is_code and edit.translates(old.file, place.file),
            copied_example=_is_copied_example(old, place),
            repeated_on_its_page=place.file is change.new.file and len(found) > 1,
        )
        if "part_of_a_sentence" in of_the_place and stems(cause.old) == stems(cause.new):
            of_the_place |= clues(inflected=True)
        yield Lead(cause, Spot(place, span_of(place, changed)), of_the_change | of_the_place | around.clues(place))


def _may_copy(old: Statement, place: Statement) -> bool:
    """Two data files may differ by design."""
    return place.is_code == old.is_code and not place.kind == old.kind == "line"


def _is_copied_example(old: Statement, place: Statement) -> bool:
    """Two pages have the same code block, or a page shows a good part of a file."""
    if old.kind == "line":
        shown = _block(place) if place.kind == "code" else []
        return len(shown) > Diff.SHORT_STATEMENT and set(shown) <= {each.text for each in old.file.statements}
    return old.kind == "code" and place.file.name != old.file.name and _block(old) == _block(place) != [old.text]


def _block(line: Statement) -> list[str]:
    return [each.text for each in line.file.page.document.lines(line.block)] if line.block else []


def _texts(change: Rewording, swap: Swap) -> tuple[str, str]:
    old, new = (
        Spot(each, span_of(each, part)).text if part else ""
        for each, part in zip((change.old, change.new), swap, strict=True)
    )
    return old, new


def _cause(change: Rewording, swap: Swap) -> Cause:
    """A word that came or went alone is quoted with its neighbours."""
    if not (swap.old and swap.new) and len(swap.old) + len(swap.new) < 3:
        swap = Swap(
            *(
                range(max(0, part.start - 1), min(len(each.texts), part.stop + 1))
                for each, part in zip((change.old, change.new), swap, strict=True)
            )
        )
    return Cause("copy", *_texts(change, swap), Spot(change.new, span_of(change.new, swap.new)), change.old)


def _about(edit: Edit, change: Rewording, swaps: list[Swap], copies: int) -> frozenset[str]:
    texts = [_texts(change, swap) for swap in swaps]
    changed = [token.text for pair in texts for token in tokens(" ".join(pair))]
    is_code = change.old.is_code
    values = [
        each
        for each in changed_values(change)
        if any(each.old.text in old or old in each.old.text for old, _ in texts if old)
    ]
    return clues(
        copy_of_prose=not is_code,
        copy_of_code=is_code,
        many_copies=copies > Diff.FEW_COPIES,
        respelt=all(_is_correction(*pair) for pair in texts),
        changes_a_fact=not is_code
        and len(changed) <= Diff.SHORT_COPY
        and any(is_name(text) or is_number(text) or text in NEGATIONS for text in changed),
        varies_by_place=any(takes_other_values(edit, each) for each in values),
        past_tense=any(dates_something(each.old.spot, each.old.kind) for each in values),
        placeholder=is_code and any(is_placeholder(old) for old, _ in texts),
        extended=any(not swap.old and len(swap.new) > Diff.SHORT_STATEMENT for swap in swaps),
        heading=change.old.kind in ("heading", "label"),
    )


def _is_correction(old: str, new: str) -> bool:
    """As a typo's is: a word is spelt a little otherwise, or a small word comes or goes."""
    if not old or not new:
        return is_function_word(old + new)
    return not any(map(str.isdecimal, old + new)) and spelt_alike(old, new) >= Diff.RESPELT


def _has_key(place: Statement, key: str) -> bool:
    return key.lower().rpartition(".")[2] in f"{place.text} {place.headings[-1:]}".lower()


def _probes(texts: list[str], changed: range) -> list[str]:
    """A copy has one of these phrases, unless markup breaks them all."""
    size = min(len(texts), max(_PROBE, len(changed) + 1) * (1 if "".join(texts).isascii() else 2))
    starts = (changed.stop - size, changed.start - size // 2, changed.start)
    return [
        " ".join(texts[start : start + size]) for start in {max(0, min(each, len(texts) - size)) for each in starts}
    ]


def _match(change: Rewording, swap: Swap, place: Statement) -> tuple[range, range] | None:
    """The tokens around the change that the place shares, and where it has the changed ones."""
    mine, changed = change.old.texts, swap.old
    # An insertion is pinned by the token before it, or at the start by the first.
    anchor = changed or range(max(changed.start, 1) - 1, max(changed.start, 1))
    sought = mine[anchor.start : anchor.stop]
    if not all(text in place.text for text in (*sought[:3], *sought[-1:])):
        return None
    theirs, best = place.texts, None
    for start in (index for index, text in enumerate(theirs) if text == sought[0]):
        shift = start - anchor.start
        if theirs[start : start + len(sought)] == sought:
            shared = _extended(mine, theirs, anchor, shift)
            if _is_copy(change, swap, place, shared, shift) and (best is None or len(shared) > len(best[0])):
                best = shared, range(start, start + len(sought))
    return best


def _extended(mine: list[str], theirs: list[str], anchor: range, shift: int) -> range:
    start, stop = anchor.start, anchor.stop
    while min(start, start + shift) > 0 and mine[start - 1] == theirs[start - 1 + shift]:
        start -= 1
    while stop < len(mine) and stop + shift < len(theirs) and mine[stop] == theirs[stop + shift]:
        stop += 1
    return range(start, stop)


def _is_copy(change: Rewording, swap: Swap, place: Statement, shared: range, shift: int) -> bool:
    old = change.old
    came, start = change.new.texts[swap.new.start : swap.new.stop], swap.old.start + shift
    if len(came) > len(swap.old) and any(
        place.texts[max(0, begin) : begin + len(came)] == came for begin in (start, start + len(swap.old) - len(came))
    ):
        return False  # it has the longer wording already
    if not swap.old and swap.old.start < len(old.texts) and swap.old.start >= shared.stop:
        return False  # it goes on otherwise
    words = length(old.texts[shared.start : shared.stop])
    is_whole = len(shared) == len(old.texts) == len(place.texts)
    return is_whole or words >= Diff.SHORT_COPY or (words >= _PROBE and _is_sentence(old, shared, swap.old))


def _is_sentence(statement: Statement, shared: range, changed: range) -> bool:
    """Whether the shared tokens hold the whole sentence of the changed ones."""
    tokens = statement.tokens
    edges = [
        index
        for index in range(shared.start, shared.stop + 1)
        if index in (0, len(tokens))
        or (not statement.is_code and _SENTENCE_END.search(statement.text, tokens[index - 1].end, tokens[index].start))
    ]
    return len(edges) > 1 and edges[0] <= changed.start and edges[-1] >= changed.stop


def _follow_removal(edit: Edit, removed: list[Statement]) -> Iterator[Lead]:
    old = removed[0]
    is_repeated = len({each.file for each in removed}) > 1
    is_telling = len(old.text) >= Diff.SHORTEST_MOVED_TEXT or (
        is_repeated and any(text.startswith("--") for text in old.texts)
    )
    if not is_telling or edit.written_letters.has(Phrase.of(old.text)):
        return
    files = edit.files_with(old, " ".join(old.texts[:_PROBE]))
    places = [place for file in files for place in edit.untouched(file) if place.text == old.text]
    cause = Cause("removed", old.text, "", Spot(old), old)
    for place in places:
        same, differing = compare_neighbours(old, place)
        if same and place.file.name != old.file.name:
            found = clues(
                removed_from_a_copy=True,
                copied_passage=same >= Diff.COPIED_NEIGHBOURS and not differing,
                many_copies=len(places) > Diff.FEW_COPIES,
                removed_from_most=is_repeated and len(removed) > max(2, len(places)),
            )
            yield Lead(cause, Spot(place), found)
