"""Spelling variants among the labels of one target."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from ikkan.discovery.links.directory import Directory
from ikkan.discovery.links.outlines import Link, Outline, text_at
from ikkan.discovery.links.rules import finding
from ikkan.discovery.weights import Links
from ikkan.findings import Finding, Related
from ikkan.text.fold import fold
from ikkan.text.scripts import KATAKANA
from ikkan.text.variants import are_variants, spelling_key

_LATIN = "a-zß-öø-ɏ"
_WORD = re.compile(f"[{KATAKANA}\uff66-\uff9f]+(?:・[{KATAKANA}]+)*|[{_LATIN}ａ-ｚ]+(?:-[{_LATIN}]+)*")
_IDENTIFIER = re.compile(r"(?a)(?<![\w./-])[\w./-]*(?:[a-z][A-Z]|[A-Z]{3}[a-z]{2}|--\w|\w[_./]\w)[\w./-]*")
"""`accessLogs` and `access-logs.path` are spelt as the program wants them."""
_MOST_SHOWN = 20

Spellings = dict[str, list[Link]]
"""The ways in which one word or label is written, each with the links that have it."""


def spelling_variants(links: Sequence[Link], directory: Directory) -> Iterator[Finding]:
    """One finding for each spelling that departs from the target's own or, where that is silent, from the commonest."""
    by_target = defaultdict(list)
    for link in links:
        if not link.is_code:
            by_target[link.target, directory.language(link.page.name)].append(link)
    for (target, _), uses in by_target.items():
        outline = directory.outlines.get(target)
        headings = [*outline.titles, *(heading.text for heading in outline.headings)] if outline else []
        for spellings in (*_words(uses), *_labels(uses)):
            usual = _usual(spellings, headings, outline, directory)
            for spelling in (spelling for spelling in spellings if spelling != usual):
                departing = [link for link in spellings[spelling] if not _quotes(link, outline)]
                if not departing:
                    continue
                link, *more = departing
                model = spellings[usual][0]
                message = f'"{link.typed}" is spelt unlike "{model.typed}", which also leads to {target}'
                related = [Related(model.location, "the other spelling")]
                related += [Related(other.location, "spelt this way too") for other in more[:_MOST_SHOWN]]
                yield finding("spelling", link, message, related, f'write "{usual}" for "{spelling}"')


def _quotes(link: Link, outline: Outline | None) -> bool:
    """A label that repeats the heading that it leads to can't be blamed for that heading's spelling."""
    if outline is None:
        return False
    heading = outline.heading_at(link.fragment)
    return link.label in (*outline.titles, heading and heading.text)


def _words(links: Sequence[Link]) -> Iterator[Spellings]:
    by_key: dict[str, Spellings] = defaultdict(lambda: defaultdict(list))
    for link in links:
        for word in dict.fromkeys(_WORD.findall(_IDENTIFIER.sub(" ", link.typed).lower())):
            by_key[spelling_key(fold(word))][word].append(link)
    return (spellings for spellings in by_key.values() if len(spellings) > 1)


def _labels(links: Sequence[Link]) -> Iterator[Spellings]:
    by_label: Spellings = defaultdict(list)
    for link in links:
        if not _IDENTIFIER.search(link.label):
            by_label[link.label.lower()].append(link)
    commonest = Counter({label: len(uses) for label, uses in by_label.items()}).most_common(Links.MOST_LABELS_COMPARED)
    for one, other in combinations(dict(commonest), 2):
        if are_variants(one, other) and not _is_program_name(min(one, other, key=len), max(one, other, key=len), links):
            pair = {label: by_label[label] for label in (one, other)}
            if not _have_own_anchors(pair):
                yield pair


def _have_own_anchors(pair: Spellings) -> bool:
    """SIGILL and SIGKILL are a letter apart, and each is spelt as its own anchor is."""
    anchors = [{link.fragment.lower() for link in links} for links in pair.values()]
    names = [label.split()[0] for label in pair]
    return anchors[0].isdisjoint(anchors[1]) and all(
        any(name in anchor for anchor in own) for name, own in zip(names, anchors, strict=True)
    )


def _is_program_name(solid: str, spaced: str, links: Sequence[Link]) -> bool:
    """Prose has "entry points" for what the program calls `entryPoints`, and either may stand in a label."""
    names = (f"{link.fragment} {link.label if _IDENTIFIER.search(link.label) else ''}".lower() for link in links)
    return solid.count(" ") < spaced.count(" ") and any(solid in name for name in names)


def _usual(spellings: Spellings, headings: Sequence[str], outline: Outline | None, directory: Directory) -> str:
    """That of the target's headings; or else the commonest in its text, then among its labels, then on the site."""
    text = text_at(outline.page, "").lower() if outline else ""

    def rank(spelling: str) -> tuple[int, int, int, int]:
        pattern = re.compile(f"(?<![a-z]){re.escape(spelling)}(?![a-zー])")
        first = next((index for index, each in enumerate(headings) if pattern.search(each.lower())), len(headings))
        return first, -len(pattern.findall(text)), -len(spellings[spelling]), -directory.wording.count(spelling)

    return min(spellings, key=rank)
