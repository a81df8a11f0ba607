"""Changes that no text shows, such as an include's path or the lines that an example highlights."""

import re
from collections import Counter
from collections.abc import Iterator

from rapidfuzz import fuzz, process

from ikkan.discovery.translations.typos import swaps
from ikkan.discovery.weights import Translations
from ikkan.text.tokens import token_texts

_MARKUP = re.compile(r"\s*(?:<[A-Za-z]|\{[*%{]|import\s.*['\"]|\.\. [\w-]+::|--8<--)")
"""The start of a line that brings something in or wraps it: a tag, an include, an import or a directive."""


def lines_behind(old: str, new: str, translation: str) -> Iterator[tuple[str, str]]:
    """Given one section's sources: the original's old and new line, where the translation has yet to follow.

    That a translation has a line letter for letter shows that it is meant to, whatever the line is. Markup that was
    only added or removed has an empty line for the other.
    """
    written = [Counter(map(str.strip, source.split("\n"))) for source in (old, new, translation)]
    went = [line for line in written[0] - written[1] if line and written[2][line] > written[1][line]]
    came = [line for line in written[1] - written[0] if line and written[2][line] < written[1][line]]
    if not went and not any(map(_MARKUP.match, came)):
        return
    # Lines may only have been wrapped or indented otherwise.
    if not swaps(*(token_texts("\n".join((written[side] - written[1 - side]).elements())) for side in (0, 1))):
        return
    for line in filter(token_texts, went):
        alike = process.extractOne(line, came, scorer=fuzz.partial_ratio, score_cutoff=Translations.RETITLED)
        if alike and swaps(token_texts(line), token_texts(alike[0])):
            yield line, came.pop(alike[2])
        elif not alike and _MARKUP.match(line):
            yield line, ""
    # A tag's attributes may be translated, and a sentence may have it elsewhere, so it is counted by its name.
    for line in filter(_MARKUP.match, came):
        name = "".join(token_texts(line)[: 1 if line.startswith("<") else 2][-1:])
        if translation.count(name) < new.count(name):
            yield "", line
