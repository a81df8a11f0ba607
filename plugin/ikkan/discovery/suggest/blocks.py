"""The ways to select some paragraphs or code blocks of a section."""

import re
from collections.abc import Iterator

from ikkan.discovery.repeats.outline import Place, raw_text
from ikkan.discovery.suggest.candidates import Trial
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.writing import containing, steps
from ikkan.document.elements import Element
from ikkan.document.page import Page

MOST_NAMED = 4
"""So many blocks can be named one by one in a selector that is still readable."""

_LONG = 160
"""A block of more characters would have been found, had it been copied too."""
_WORD = re.compile(r"(?<![A-Za-z0-9])[A-Za-z][A-Za-z_]{3,28}(?![A-Za-z0-9])|[^\W\d_a-zA-Z]{4,8}")
_RARE_WORD = re.compile(r".{10,}|.+[A-Z_].{3,}|[^\x00-\x7f]{6,}")


def tags(blocks: list[Element]) -> str:
    return ", ".join(sorted(set(map(_tag, blocks))))


def selections(trial: Trial, page: Page, section: str, blocks: list[Element]) -> Iterator[Steps]:
    """All the section's blocks of their kind; then each by a word of its own; last, the first by its position."""
    whole = steps(section=section, select=tags(blocks))
    in_section = _selected(trial, page, whole)
    fits = sum(len(raw_text(block)) > _LONG for block in in_section if block not in blocks) <= len(blocks) // 4
    # A page will gain other blocks, and a section other paragraphs.
    is_alone = len(blocks) == 1 and not (section and blocks[0].tag == "pre")
    if fits and not is_alone:
        yield whole
    # A rare word that nothing else on the page has leaves the heading free to change.
    on_page = _by_words(blocks, _selected(trial, page, {"select": tags(blocks)}), _RARE_WORD)
    within = _by_words(blocks, in_section, _WORD)
    if on_page and len(on_page) >= len(within):
        yield {"select": ", ".join(on_page)}
    if within:
        yield whole | {"select": ", ".join(within)}
    if fits and is_alone:
        yield whole
    if blocks[0] in in_section:
        yield whole | {"nth": in_section.index(blocks[0]) + 1}


def list_by_word(trial: Trial, page: Page, place: Place, chosen: Steps) -> Steps | None:
    """The same items, from the list that has a word of its own, so that other lists may come before it."""
    lists = _selected(trial, page, steps(section=place.section, select=place.name))
    items = trial.items(page, chosen)
    if not items or (first := items[0].region.element) is None:
        return None
    own = [*first.iterancestors(place.name)][-1:]
    rest = {step: value for step, value in chosen.items() if step not in ("section", "select", "xpath")}
    for named in _by_words(own, [each for each in lists if own[0] not in each.iterancestors()], _WORD) if own else ():
        for item in ("li", *([f"li {place.lead}:first-child"] if place.lead else [])):
            found = steps(section=place.section, select=f"{named} > {item}") | rest
            if [each.value for each in trial.items(page, found)] == [each.value for each in items]:
                return found
    return None


def _tag(block: Element) -> str:
    classes = (block.get("class") or "").split() if block.tag == "div" else []
    return f"div.{classes[0]}" if classes and re.fullmatch(r"[a-zA-Z][\w-]*", classes[0]) else str(block.tag)


def _selected(trial: Trial, page: Page, narrowing: Steps) -> list[Element]:
    return [region.element for region in trial.regions(page, narrowing) if region.element is not None]


def _by_words(blocks: list[Element], among: list[Element], kind: re.Pattern[str]) -> list[str]:
    rest = " ".join(raw_text(block) for block in among if block not in blocks).lower()
    named = ((block, _own_word(block, rest, kind)) for block in blocks[:MOST_NAMED])
    return list(dict.fromkeys(containing(_tag(block), word) for block, word in named if word))


def _own_word(block: Element, rest: str, kind: re.Pattern[str]) -> str | None:
    """A word that no other block has. A name in code is the least likely to be reworded."""
    names = " ".join(map(raw_text, block.iterdescendants("code")))
    words = [word for word in _WORD.findall(raw_text(block)) if word.lower() not in rest and kind.fullmatch(word)]
    return max(words, key=lambda word: (word in names, len(word)), default=None)
