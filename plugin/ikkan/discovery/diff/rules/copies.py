"""A sentence, row or line of code that was changed in one copy."""

from collections import defaultdict
from collections.abc import Iterator

from ikkan.discovery.diff.changed_values import changed_values, takes_other_values
from ikkan.discovery.diff.changes import Rewording, Swap
from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import File
from ikkan.discovery.diff.leads import Cause, Lead, Spot, clues, span_of
from ikkan.discovery.diff.letters import Phrase
from ikkan.discovery.diff.matches import is_sentence, match, needed_tokens, probes
from ikkan.discovery.diff.quiet import dates_something, is_placeholder, numbers_its_entry
from ikkan.discovery.diff.replacements import spelt_alike
from ikkan.discovery.diff.statements import Statement, words_of
from ikkan.discovery.diff.surroundings import Surroundings, are_two_of_a_kind, is_a_front_page
from ikkan.discovery.weights import Diff
from ikkan.document.model import Block
from ikkan.text.lexicon import NEGATIONS, OPPOSITES
from ikkan.text.terms import is_function_word
from ikkan.text.tokens import is_name, is_number, length, tokens
from ikkan.text.values import values_in


def leads(edit: Edit) -> Iterator[Lead]:
    alike: dict[object, list[Rewording]] = defaultdict(list)
    for change in (*edit.changes.reworded, *edit.code_changes.reworded):
        if length(change.old.texts) >= Diff.SHORTEST_COPY:
            alike[change.old.text, change.new.text].append(change)
    for change, *others in alike.values():
        for swaps in _clusters([swap for swap in change.swaps if not _is_layout(edit, change, swap)]):
            yield from _follow(edit, change, swaps, is_repeated=bool(others))


def _is_layout(edit: Edit, change: Rewording, swap: Swap) -> bool:
    """A paragraph was split or joined, its label became a box, its number changed, or a word's signs or initial did."""
    old = change.old
    went, came = old.texts[swap.old.start : swap.old.stop], change.new.texts[swap.new.start : swap.new.stop]
    if len(went) > Diff.SHORT_STATEMENT:
        return edit.written_letters.has(Phrase.of(" ".join(went)))
    if not went and len(came) > Diff.SHORT_STATEMENT:
        return edit.erased_letters.has(Phrase.of(" ".join(came)))
    if went and numbers_its_entry(Spot(old, span_of(old, swap.old))):
        return True
    is_label = any(swap.old.start == 0 and some == [each.key] for some, each in ((went, old), (came, change.new)))
    is_punctuation = [_bare(text) for text in went] == [_bare(text) for text in came]
    return not old.is_code and (is_punctuation or (is_label and not (went and came)))


def _bare(token: str) -> str:
    word = token.strip("./@")
    return word[:1].lower() + word[1:]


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
    phrases = [old.text] if old.kind == "line" else probes(old.texts, swap.old)
    found = [
        (place, *matched)
        for file in edit.files_with(change.new, *phrases)
        for place in edit.untouched(file, *needed_tokens(old.texts, swap.old))
        if _may_copy(old, place) and (matched := match(change, swap, place))
    ]
    if not found:
        return
    cause = _cause(change, swap)
    of_the_change = _about(edit, change, swaps, len(found)) | clues(changed_again=is_repeated)
    around = Surroundings(change, *_texts(change, swap))
    for place, shared, changed in found:
        texts = old.texts[shared.start : shared.stop]
        words = len(words_of(" ".join(texts))) if old.is_code else length(texts)
        is_whole = len(shared) == len(old.texts) == len(place.texts)
        # A whole paragraph that two pages share is one text, however alike the pages are otherwise.
        is_plain_copy = (
            is_whole and words >= Diff.LONG_COPY and old.kind == "paragraph" and place.file.name != old.file.name
        )
        is_plain_copy = is_plain_copy or edit.translates(old.file, place.file)
        is_example = _is_copied_example(old, place)
        of_the_place = clues(
            whole_statement=is_whole,
            long_copy=length(texts) >= Diff.LONG_COPY,
            short_copy=words < Diff.SHORT_COPY and not is_example,
            part_of_a_sentence=not is_sentence(old, shared, swap.old),
            other_key=old.kind in ("row", "item") and is_name(old.key) and not _has_key(place, old.key),
            translation=old.is_code and edit.translates(old.file, place.file),
            copied_example=is_example,
            two_of_a_kind=not is_plain_copy and are_two_of_a_kind(old, place),
            front_page=not old.is_code
            and old.file.name != place.file.name
            and (is_a_front_page(old) or is_a_front_page(place)),
            repeated_on_its_page=place.file is change.new.file and len(found) > 1,
        )
        yield Lead(cause, Spot(place, span_of(place, changed)), of_the_change | of_the_place | around.clues(place))


def _may_copy(old: Statement, place: Statement) -> bool:
    """Two data files may differ by design."""
    return place.is_code == old.is_code and not place.kind == old.kind == "line"


def _is_copied_example(old: Statement, place: Statement) -> bool:
    """Two pages have the same code block, or a page shows a good part of a file."""
    shown = _block(place) if place.kind == "code" and place.file.name != old.file.name else set()
    if old.kind == "line":
        return len(shown) > Diff.SHORT_STATEMENT and shown <= _block(old)
    return len(shown) > 1 and shown == _block(old)


def _block(line: Statement) -> set[tuple[str, ...]]:
    """All of a file that is no page."""
    return line.file.remembered(_blocks)[line.block]


def _blocks(file: File) -> dict[Block | None, set[tuple[str, ...]]]:
    wordings = defaultdict(set)
    for line in file.statements:
        if line.is_code and line.texts:
            wordings[line.block].add(line.wording)
    return wordings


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
        other_case=all(old.lower() == new.lower() for old, new in texts),
        changes_a_fact=not is_code
        and len(changed) <= Diff.SHORT_COPY
        and any(_changes_a_fact(change.old, *pair) for pair in texts),
        varies_by_place=any(takes_other_values(edit, each) for each in values),
        past_tense=any(dates_something(each.old.spot, each.old.kind) for each in values),
        placeholder=is_code and any(is_placeholder(old) for old, _ in texts),
        extended=any(not swap.old and len(swap.new) > Diff.SHORT_STATEMENT for swap in swaps),
        heading=change.old.kind in ("heading", "label"),
    )


def _changes_a_fact(statement: Statement, old: str, new: str) -> bool:
    """The old words are no longer true. One more name or number leaves them as they were."""
    went, came = ({token.text for token in tokens(text)} for text in (old, new))
    is_reversed = not NEGATIONS.isdisjoint(went ^ came) or any(group & went and group & came for group in OPPOSITES)
    is_counted = not old.isascii() and bool(values_in(old) or values_in(new))
    return (
        is_reversed
        or is_counted
        or (bool(came) and any(is_name(text) or is_number(text) or statement.is_set_as_code(text) for text in went))
    )


def _is_correction(old: str, new: str) -> bool:
    """As a typo's is: a word is spelt a little otherwise, or a small word comes or goes."""
    if not old or not new:
        return is_function_word(old + new)
    is_inflected = old.removesuffix("s") == new.removesuffix("s") and not is_name(old)
    return (
        not is_inflected
        and (old + new).replace(" ", "").replace("-", "").isalpha()
        and spelt_alike(old, new) >= Diff.RESPELT
    )


def _has_key(place: Statement, key: str) -> bool:
    return key.lower().rpartition(".")[2] in f"{place.text} {place.headings[-1:]}".lower()
