"""The steps on text: folding, `replace`, `split` and `match`."""

from ikkan.selection.model import Rewriting
from ikkan.text.traced import Traced


def rewrite(text: Traced, steps: Rewriting) -> tuple[list[Traced], str | None]:
    """The trimmed parts that aren't empty. If there are none, also the step that left none."""
    text = text.folded()
    if not text.text:
        return [], "take"
    for pattern, replacement in steps.replace:
        text = pattern.replace(text, replacement)
    parts = [text.folded()] if steps.replace else [text]
    if not parts[0].text:
        return [], "replace"
    if steps.split and not (parts := _filled(steps.split.split(parts[0]))):
        return [], "split"
    if steps.match and not (parts := _filled([found for part in parts for found in steps.match.matches(part)])):
        return [], "match"
    return parts, None


def _filled(parts: list[Traced]) -> list[Traced]:
    return [trimmed for part in parts if (trimmed := part.stripped()).text]
