"""Finding the trees that describe the same things."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ikkan.discovery.copied_prose import Spread
from ikkan.discovery.duplicates.differences import Spot
from ikkan.discovery.duplicates.index import PageIndex
from ikkan.discovery.duplicates.individuals import are_individuals
from ikkan.discovery.duplicates.subjects import Relation, Subject, relation
from ikkan.discovery.weights import Records
from ikkan.document.records.model import Field, Tree
from ikkan.document.words import word_lists
from ikkan.inclusion.runs import join_pages
from ikkan.pairing.entries import Entry, Pair, entries, is_fact
from ikkan.pairing.matching import Matching
from ikkan.pairing.orientation import oriented
from ikkan.text.roles import Groups
from ikkan.text.terms import stem
from ikkan.text.values import plain
from ikkan.text.words import words


@dataclass(eq=False)
class Copy:
    """A tree, and where it stands."""

    page: PageIndex
    tree: Tree
    number: int
    """Its place among the page's trees."""

    @cached_property
    def entries(self) -> list[Entry]:
        return entries([self.tree])

    @property
    def spot(self) -> Spot:
        """Its first name, with the heading above it as the text."""
        return self.spot_of(self.tree.records[0].fields[0])._replace(text="".join(self.tree.headings[-1:]))

    def spot_of(self, field: Field) -> Spot:
        return Spot(self.page.name, field.start, field.end, field.value)

    @cached_property
    def paths(self) -> set[tuple[str, ...]]:
        """Its qualified names."""
        return {entry.path for entry in self.entries if len(entry.path) > 1}

    @cached_property
    def subject(self) -> Subject:
        return self.page.subject(self.tree.headings, self.spot.start)

    @cached_property
    def is_profile(self) -> bool:
        """Whether it only lists facts, such as "Weight: 2 kg", which are those of whatever its heading names."""
        return all(map(is_fact, self.entries))

    @cached_property
    def lists_individuals(self) -> bool:
        return self.tree.structure == "learned" or are_individuals(self.entries)


@dataclass(eq=False)
class Link:
    """Two trees on different pages, and how their records pair up."""

    one: Copy
    other: Copy
    is_translation: bool
    synonyms: Groups = ()

    @cached_property
    def relation(self) -> Relation:
        if self.is_translation or self._is_embedded():
            return Relation.SAME
        found = relation(self.one.subject, self.other.subject)
        are_profiles = found == Relation.UNRELATED and self.one.is_profile and self.other.is_profile
        return Relation.PARALLEL if are_profiles else found

    def _is_embedded(self) -> bool:
        """Whether one tree repeats the other under its subject's name, as `tls.ca` and so on repeat the page on TLS."""
        if (
            not (self.one.paths or self.other.paths)
            or min(len(self.one.entries), len(self.other.entries)) < Records.LONG_LIST
        ):
            return False
        ours, theirs = self.matching.prefixes
        long, short, prefix = (self.one, self.other, ours) if ours else (self.other, self.one, theirs)
        is_named = bool(prefix) and short.subject.is_about(prefix[-1]) and stem(prefix[-1]) not in long.subject.terms
        return is_named and self.covers_one and len(self.matching.pairs) >= Records.LONG_LIST

    @cached_property
    def matching(self) -> Matching:
        mentions = self.one.subject.mentions, self.other.subject.mentions
        return Matching(self.one.entries, self.other.entries, mentions, self.synonyms, self.is_translation)

    @cached_property
    def identified(self) -> list[Pair]:
        """The pairs whose names alone show them to be one thing, whatever else their trees hold."""
        return [pair for pair in self.matching.pairs if self._is_identified(*pair)]

    @cached_property
    def is_whole(self) -> bool:
        """Whether they are copies of each other, rather than one an excerpt of the other."""
        return 2 * len(self.matching.pairs) >= max(len(self.one.entries), len(self.other.entries))

    @cached_property
    def is_tabular(self) -> bool:
        """Whether either is a table, or they share several records that have as many fields as a table's."""
        pairs = self.matching.pairs
        return "table" in (self.one.tree.structure, self.other.tree.structure) or (
            len(pairs) > 1 and all(len(self.matching.cells(pair)) >= Records.SEVERAL for pair in pairs)
        )

    @property
    def lists_the_same(self) -> bool:
        """Whether they are long lists of much the same names, as parallel pages have."""
        are_lists = all(copy.tree.structure in ("table", "list") for copy in (self.one, self.other))
        return (
            are_lists
            and len(self.matching.pairs) >= Records.LONG_LIST
            and self.is_whole
            and self.agreement >= Records.LEAST_AGREEMENT_OF_LISTS
        )

    @cached_property
    def covers_one(self) -> bool:
        """Whether the other tree has at least half the records of the smaller."""
        return 2 * len(self.matching.pairs) >= min(len(self.one.entries), len(self.other.entries))

    @cached_property
    def agreement(self) -> float:
        """The share of the paired records' fields that agree."""
        agreeing = [self.matching.agrees(cell) for pair in self.matching.pairs for cell in self.matching.cells(pair)]
        return sum(agreeing) / len(agreeing) if agreeing else float(len(self.matching.pairs) > Records.SEVERAL)

    @cached_property
    def typed_alike(self) -> float:
        """The share of its records' values that both have as typed. Parallel tables are similar, but not so."""
        one, other = (
            {field.value for entry in copy.entries for field in entry.record.fields} for copy in (self.one, self.other)
        )
        return len(one & other) / len(one | other)

    @cached_property
    def similarity(self) -> float:
        """An excerpt is measured against its part of the larger tree."""
        pairs = self.matching.pairs
        paired = [[pair[side] for pair in pairs] for side in (0, 1)]
        sides = [self.one.entries, self.other.entries]
        if self.identified and 2 * len(self.identified) >= len(pairs):
            sides = paired
        elif max(map(len, sides)) > 2 * min(map(len, sides)):
            larger = int(len(sides[1]) > len(sides[0]))
            sides[larger] = paired[larger]
        return self.matching.similarity(pairs, *sides)

    def _is_identified(self, one: Entry, other: Entry) -> bool:
        if (one.is_paper and other.is_paper) or (one, other) in self.matching.translated:
            return True
        if self.one.lists_individuals and self.other.lists_individuals:
            return one.path == other.path or self.one.page.title != one.name.value
        if one.is_phrase:
            return (self.one.lists_individuals or self.other.lists_individuals) and one.path == other.path
        subjects = self.one.subject, self.other.subject
        if len(one.path) != len(other.path):
            long, short, subject = (
                (one, other, subjects[1]) if len(one.path) > len(other.path) else (other, one, subjects[0])
            )
            is_its_page = any(map(subject.is_about, long.path[: -len(short.path)][-2:]))
            return (
                is_its_page
                and (self.covers_one or len(self.matching.pairs) > Records.SEVERAL)
                and self.relation != Relation.PARALLEL
            )
        mentions = [sum(subject.mentions(part) for subject in subjects) for part in one.path[:-1]]
        return 1 in mentions or (self.relation != Relation.PARALLEL and (2 in mentions or len(one.path) > 2))


def find_links(
    pages: Sequence[PageIndex],
    may_compare: Callable[[str, str], bool],
    translations: set[frozenset[str]],
    spread: Spread,
    synonyms: Groups = (),
) -> Iterator[Link]:
    """The pairs of trees that share records, in the order of their pages."""
    upright = oriented([page.trees for page in pages])
    copies = [
        Copy(page, tree, number)
        for page, trees in zip(pages, upright, strict=True)
        for number, tree in enumerate(_with_one_list_of_papers(trees))
    ]
    for (first, second), shared in sorted((_candidates(copies, spread) | _in_one_place(copies, translations)).items()):
        one, other = copies[first], copies[second]
        if one.page is other.page or not may_compare(one.page.name, other.page.name):
            continue
        is_translation = frozenset((one.page.name, other.page.name)) in translations
        link = Link(one, other, is_translation, synonyms)
        if _is_promising(link, shared) and link.matching.pairs:
            yield link


def closest(links: Sequence[Link]) -> list[Link]:
    """Without the links to a tree whose page has a closer copy of the same records: that page means both."""
    links = _counterparts(links)
    best: dict[tuple[Entry, str], float] = {}
    for link in links:
        for key in _partners(link):
            best[key] = max(best.get(key, 0), link.similarity)
    return [
        link
        for link in links
        if 2 * sum(best[key] > link.similarity for key in _partners(link)) <= len(link.matching.pairs)
    ]


def _counterparts(links: Sequence[Link]) -> list[Link]:
    """A translated tree answers to one tree of the original: the most alike, and of equals the one in its place."""

    def merit(link: Link) -> tuple[float, int]:
        return -link.typed_alike, abs(link.one.number - link.other.number)

    taken: set[tuple[Copy, str]] = set()
    kept = set()
    for link in sorted((link for link in links if link.is_translation), key=merit):
        if taken.isdisjoint(ends := ((link.one, link.other.page.name), (link.other, link.one.page.name))):
            taken.update(ends)
            kept.add(link)
    return [link for link in links if link in kept or not link.is_translation]


def _partners(link: Link) -> Iterator[tuple[Entry, str]]:
    for one, other in link.matching.pairs:
        yield one, link.other.page.name
        yield other, link.one.page.name


def _with_one_list_of_papers(trees: Sequence[Tree]) -> list[Tree]:
    """Each page groups its papers in its own way, by year or by kind, and a wrong year moves one to another group."""
    cited = [tree for tree in trees if tree.structure == "citations"]
    whole = [tree._replace(records=tuple(record for each in cited for record in each.records)) for tree in cited[:1]]
    return [*(tree for tree in trees if tree.structure != "citations"), *whole]


def _in_one_place(copies: Sequence[Copy], translations: set[frozenset[str]]) -> Counter[tuple[int, int]]:
    """The tables and people of a page with those in their places in its translation, though no name is the same."""
    numbers = defaultdict(list)
    for number, copy in enumerate(copies):
        if translations and (copy.tree.structure == "table" or copy.lists_individuals):
            numbers[copy.page.name].append(number)
    pages = ([numbers[name] for name in pair] for pair in translations)
    pairs = (pair for one, other in pages if len(one) == len(other) for pair in zip(one, other, strict=True))
    return Counter({(min(pair), max(pair)): len(copies[pair[0]].entries) for pair in pairs})


def _is_promising(link: Link, shared: int) -> bool:
    """Spares the matching of trees that have only a word or two in common."""
    if link.one.lists_individuals or link.other.lists_individuals or not link.one.paths.isdisjoint(link.other.paths):
        return True
    smaller = min(len(link.one.entries), len(link.other.entries))
    if 6 * shared < smaller:
        return False
    if (shared >= Records.LONG_LIST - 2 and link.one.tree.structure != "sections") or link.relation == Relation.SAME:
        return True
    return link.relation == Relation.UNRELATED and 3 * shared >= smaller


def _candidates(copies: Sequence[Copy], spread: Spread) -> Counter[tuple[int, int]]:
    """For each two trees, how many of their records' names the join found in each other."""
    holders: dict[tuple[str, ...], list[int]] = {}
    for number, copy in enumerate(copies):
        for key in dict.fromkeys(key for entry in copy.entries for key in _keys(entry)):
            holders.setdefault(key, []).append(number)
    names = [
        (key, number) for key, numbers in holders.items() if len(numbers) <= Records.COMMONPLACE for number in numbers
    ]
    pairs = join_pages(word_lists([key for key, _ in names]), ratio=Records.TITLE_RATIO, spread=spread)
    found = {(min(pair), max(pair)) for pair in zip(pairs.inner.tolist(), pairs.outer.tolist(), strict=True)}
    trees = ((names[first][1], names[second][1]) for first, second in found)
    return Counter((min(pair), max(pair)) for pair in trees)


def _keys(entry: Entry) -> list[tuple[str, ...]]:
    """A long title goes by its words, so that one of them may differ. Any other name is one token."""
    if not entry.is_phrase:
        return [("=" + ".".join(entry.path[-length:]),) for length in (1, 3)[: 1 + (len(entry.path) > 2)]]
    title = words(entry.name.value) if entry.path[0] else ()  # the site's own address has no name
    address = [(f"@{plain(entry.fields['email'].value)}",)] if "email" in entry.fields else []
    return [title if len(title) >= Records.LONG_NAME and entry.fields else (f"={entry.path[0]}",), *address]
