"""Words that a site's prose spells in more than one way."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ikkan.discovery.weights import Links
from ikkan.document.page import Page
from ikkan.findings import Finding, Location, Related, fingerprint
from ikkan.text.fold import fold
from ikkan.text.scripts import KATAKANA
from ikkan.text.variants import spelling_key

RULE = "ikkan/prose-spelling"

# A capital may start a name, which is spelt as its owner likes; a hyphen or a dot may be part of an identifier.
_WORD = re.compile(f"[{KATAKANA}\uff66-\uff9f]{{2,}}|(?a:(?<![\\w./@-])[a-z]{{5,}}(?![\\w/@-]|\\.\\w))")
_MOST_SHOWN = 20


class Use(NamedTuple):
    word: str
    page: Page
    start: int

    @property
    def location(self) -> Location:
        return self.page.locate(self.start, self.start + len(self.word))


def words_in_prose(page: Page) -> list[Use]:
    """Outside code, and outside the labels of links, which have a check of their own."""
    text, position, uses = page.flow.text, 0, list[Use]()
    skipped = map(page.flow.span, page.root.iter("pre", "code", "tt", "kbd", "samp", "a"))
    for start, end in (*skipped, (len(text), len(text))):
        uses += [Use(found[0], page, found.start()) for found in _WORD.finditer(text, position, start)]
        position = max(position, end)
    return uses


def prose_variants(uses: Iterable[Use], language: Callable[[str], str]) -> Iterator[Finding]:
    """One finding for each page that has a spelling other than the site's commonest. Of equals, the longest wins."""
    uses = list(uses)
    known = {spelling_key(fold(word)) for word in {use.word for use in uses} if not word.isascii()}
    spellings: dict[str, dict[str, list[Use]]] = defaultdict(lambda: defaultdict(list))
    keys: dict[str, str] = {}
    for part in (part for use in uses for part in _parts(use, known)):
        key = keys.get(part.word) or keys.setdefault(part.word, spelling_key(fold(part.word)))
        # French has "pluralisation" whatever the English pages do.
        if not (part.word.isascii() and language(part.page.name)[:2] not in ("", "en")):
            spellings[key][part.word].append(part)
    for ways in spellings.values():
        counts = Counter({word: len(found) for word, found in ways.items()})
        usual = max(ways, key=lambda word: (counts[word], len(fold(word)), word))
        for word in (word for word in ways if word != usual):
            by_page = defaultdict(list)
            for use in ways[word]:
                by_page[use.page].append(use)
            yield from (_finding(on_page, ways[usual][0], counts) for on_page in by_page.values())


def _parts(use: Use, known: set[str]) -> list[Use]:
    """Katakana joins words with nothing between them. サーバサイド is two, if the site has each by itself."""
    word, least = use.word, Links.SHORTEST_PART
    for cut in range(len(word) - least, least - 1, -1) if not word.isascii() else ():
        if word[cut] not in "ーァィゥェォャュョッン" and all(
            spelling_key(fold(part)) in known for part in (word[:cut], word[cut:])
        ):
            return [use._replace(word=word[:cut]), Use(word[cut:], use.page, use.start + cut)]
    return [use]


def _finding(uses: list[Use], model: Use, counts: Counter[str]) -> Finding:
    word, location = uses[0].word, uses[0].location
    message = f'"{word}" is spelt unlike "{model.word}", which the site uses {counts[model.word]} to {counts[word]}'
    related = [Related(model.location, "the usual spelling")]
    related += [Related(use.location, "spelt this way too") for use in uses[1:_MOST_SHOWN]]
    name, remedy = fingerprint(RULE, "spelling", location.file, (), word), f'write "{model.word}" for "{word}"'
    return Finding(RULE, "warning", "spelling", message, location, tuple(related), name, help=remedy)
