"""The steps on text: folding, `replace`, `split`, `match` and `values`."""

import re
from collections.abc import Iterable, Sequence

from ikkan.selection.model import Rewriting
from ikkan.text.fold import as_typed, without_full_stop
from ikkan.text.patterns import Cut
from ikkan.text.traced import Traced


def rewrite(text: Traced, steps: Rewriting, keys: Sequence[str] = ()) -> tuple[list[Cut], str | None]:
    """The trimmed parts that aren't empty, with the groups in `keys`. If there are none, the step that left none."""
    text = text.folded()
    if not text.text:
        return [], "take"
    for pattern, replacement in steps.replace:
        text = pattern.replace(text, replacement)
    parts = [Cut(text.folded() if steps.replace else text, {})]
    if not parts[0].text.text:
        return [], "replace"
    if steps.split and not (parts := _filled(Cut(part, {}) for part in steps.split.split(parts[0].text))):
        return [], "split"
    if steps.match and not (parts := _filled(cut for part in parts for cut in steps.match.matches(part.text, keys))):
        return [], "match"
    if steps.values and not (parts := [cut for part in parts for cut in _values(part, steps.values)]):
        return [], "values"
    return parts, None


def unreplaced(whole: Traced, part: Traced, steps: Rewriting) -> str:
    """A part as it stood before `replace`, with what that took off its first and last word, such as the v of v1.2."""
    start, end = part.span(within=whole)
    if not (steps.split or steps.match or steps.values):
        start -= _rest_of_word(whole.text[:start][::-1])
        end += _rest_of_word(whole.text[end:])
    return without_full_stop(as_typed(whole.text[start:end])) or part.text


def _rest_of_word(text: str) -> int:
    """Only of ASCII: Japanese has no spaces to stop at."""
    return len(re.split("[^!-~]", text, maxsplit=1)[0])


def _filled(parts: Iterable[Cut]) -> list[Cut]:
    return [Cut(trimmed, part.groups) for part in parts if (trimmed := part.text.stripped()).text]


def _values(part: Cut, kinds: Sequence[str]) -> list[Cut]:
    from ikkan.text.values import values_in

    found = (value for value in values_in(part.text.text) if value.kind in kinds)
    return [Cut(part.text.cut(value.start, value.end), part.groups) for value in found]
