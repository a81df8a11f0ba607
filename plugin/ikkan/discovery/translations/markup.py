"""Changes that no text shows, such as an include's path or the lines that an example highlights."""

from collections import Counter
from collections.abc import Iterator

from rapidfuzz import fuzz, process

from ikkan.discovery.translations.typos import swaps
from ikkan.discovery.weights import Translations
from ikkan.text.tokens import token_texts

Key = tuple[str, ...]


def lines_behind(old: str, new: str, translation: str) -> Iterator[tuple[str, str]]:
    """Given one section's sources: each line that the translation copied, with what the original has made of it.

    That a translation has a line letter for letter shows that it is meant to, whatever the line is.
    """
    written = [Counter(map(str.strip, source.split("\n"))) for source in (old, new, translation)]
    if not any(line and written[2][line] > written[1][line] for line in written[0] - written[1]):
        return
    before, now, theirs = map(_lines, (old, new, translation))
    counts = [Counter({key: len(lines) for key, lines in side.items()}) for side in (before, now, theirs)]
    went, came = counts[0] - counts[1], counts[1] - counts[0]
    if not swaps(*([token for key in side.elements() for token in key] for side in (went, came))):
        return
    fresh = {now[key][0].strip(): key for key in came if counts[2][key] < counts[1][key]}
    for key in went:
        line = before[key][0].strip()
        if counts[2][key] > counts[1][key]:
            successor = process.extractOne(
                line, list(fresh), scorer=fuzz.partial_ratio, score_cutoff=Translations.RETITLED
            )
            if successor and swaps(key, fresh[successor[0]]):
                yield line, successor[0]


def _lines(source: str) -> dict[Key, list[str]]:
    lines: dict[Key, list[str]] = {}
    for line in source.split("\n"):
        if key := tuple(token_texts(line)):
            lines.setdefault(key, []).append(line)
    return lines
