"""Variables, codes, flags and other names with a prefix, that are used across the site and defined in one place."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from functools import partial
from typing import NamedTuple

from ikkan.discovery.repeats.mentions import AFTER_A_PREFIX, family
from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, saturated
from ikkan.discovery.suggest.corpus import Corpus, stem
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.writing import literal, sides, slug, so_many, steps
from ikkan.discovery.weights import Suggest
from ikkan.document.page import Page

_FLAG = r"--\w[\w-]*"
_PROGRAM = re.compile(r"(?:[$#>%] |sudo |\w+=\S* |python[\d.]* (?:-m )?|npx |uvx |uv run |\./)*([A-Za-z][\w.-]*) ")

Uses = Mapping[Page, Set[str]]


class _Definition(NamedTuple):
    page: Page
    step: tuple[str, str]
    prefix: str
    names: frozenset[str]


def find(corpus: Corpus) -> Iterator[Candidate]:
    uses: dict[str, dict[Page, set[str]]] = defaultdict(lambda: defaultdict(set))
    for page, index in corpus.indexes.items():
        for name in () if corpus.is_remote(page) else index.mentions.used:
            uses[family(name)][page].add(name)
    for definition in _definitions(corpus):
        users = {page: names for page, names in uses[definition.prefix].items() if page is not definition.page}
        own = {page: names for page, names in users.items() if corpus.is_own(page)}
        for group in (own, *({page: names} for page, names in users.items() if page not in own)):
            if definition.prefix == "--":
                yield from _flags(corpus, definition, list(group))
            else:
                every = steps(select="code" * definition.prefix.islower(), match=_pattern(definition.prefix))
                yield from _candidate(corpus, definition, group, every)


def _definitions(corpus: Corpus) -> Iterator[_Definition]:
    """Of each family, the largest on each of a few pages."""
    families = defaultdict(list)
    for page in corpus.originals:
        largest: dict[str, _Definition] = {}
        for step, names in corpus.indexes[page].mentions.defined.items():
            for prefix, count in sorted(Counter(map(family, names)).items()):
                if count > (len(largest[prefix].names) if prefix in largest else 1):
                    members = frozenset(name for name in names if family(name) == prefix)
                    largest[prefix] = _Definition(page, step, prefix, members)
        for prefix, definition in largest.items():
            families[prefix].append(definition)
    for found in families.values():
        yield from sorted(found, key=lambda definition: -len(definition.names))[: Suggest.HOMES]


def _pattern(prefix: str) -> str:
    """`(?a)` lets a name end where Japanese text goes on."""
    if prefix == "--":
        return _FLAG
    if prefix.islower():
        return f"^{literal(prefix)}{AFTER_A_PREFIX}$"
    return rf"(?a)\b{prefix}[A-Z0-9_]*[A-Z0-9]\b" if prefix.endswith("_") else rf"(?a)\b{prefix}\d{{3,5}}\b"


def _flags(corpus: Corpus, definition: _Definition, pages: list[Page]) -> Iterator[Candidate]:
    """Other programs have flags too, so only this program's count, and those that stand alone if all are its own."""
    if sum(any(name in corpus.indexes[page].mentions.used for page in pages) for name in definition.names) < 2:
        return
    lines = [(page, line) for page in pages for line in corpus.indexes[page].mentions.commands]
    own = (line for _, line in lines if not definition.names.isdisjoint(re.findall(_FLAG, line)))
    programs = Counter(found[1] for line in own if (found := _PROGRAM.match(line)))
    program = min(programs, key=lambda name: (-programs[name], name), default=None)
    command = [rf"\b{literal(program)} (?:[^|;&]* )?"] if program else []
    choices: list[Candidate] = []
    for starts in filter(None, (["^", *command], command)):
        uses: dict[Page, set[str]] = defaultdict(set)
        for page, line in lines:
            if "^" in starts and (alone := re.match(_FLAG, line)):
                uses[page].add(alone[0])
            for part in re.findall(rf"\b{literal(program)}( [^|;&]*)", line) if program and program in line else ():
                uses[page].update(re.findall(f" ({_FLAG})", part))
        every = {
            "select": "code, pre",
            "take": "code",
            "match": (f"(?<={'|'.join(starts)})" if command else "^") + _FLAG,
        }
        choices += _candidate(corpus, definition, uses, every)
    yield from sorted(choices, key=lambda candidate: -candidate.score)[:1]


def _candidate(corpus: Corpus, definition: _Definition, uses: Uses, every: Steps) -> Iterator[Candidate]:
    used = set().union(*uses.values())
    defined, missing = len(used & definition.names), len(used - definition.names)
    if not _is_a_family(definition, defined, missing) or defined < 2 or not Suggest.is_near(defined, missing):
        return
    user = next(iter(uses))
    exclude = [definition.page.name] if corpus.is_own(definition.page) else []
    source = steps(page="**", exclude=exclude + corpus.exclusions) if corpus.is_own(user) else corpus.source(user)
    written = [names for page, names in uses.items() if names and page.name not in corpus.translated]
    score = Suggest.WORTH["names"] * saturated(len(definition.names & set().union(*written)), Suggest.HALF_VALUES)
    score *= saturated(len(written), Suggest.HALF_USERS) * (Suggest.ALMOST if missing else 1)
    places = definition.prefix, source.get("file", "")
    draft = partial(_draft, definition, source | every, len(uses))
    yield Candidate("names", places, score, (definition.page,), draft, list(uses))


def _is_a_family(definition: _Definition, used: int, missing: int) -> bool:
    """Names in small letters may share a prefix by chance."""
    if not definition.prefix.islower():
        return True
    least_defined, least_used = Suggest.LEAST_IN_FAMILY[definition.prefix[-1]]
    return len(definition.names) >= least_defined and used >= least_used and 10 * missing <= used


def _is_an_attribute(definition: _Definition, trial: Trial) -> bool:
    """A code far along its row, such as a person's room, is not what the row defines."""
    cells = trial.items(definition.page, dict([definition.step])) if definition.step[0] == "column" else []
    elements = (cell.region.element for cell in cells)
    return any(cell is not None and len(list(cell.itersiblings(preceding=True))) > 1 for cell in elements)


def _draft(definition: _Definition, every: Steps, pages: int, trial: Trial) -> Draft | None:
    page, prefix = definition.page, definition.prefix
    if (prefix.islower() or not prefix.endswith(("_", "--"))) and _is_an_attribute(definition, trial):
        return None
    other = trial.corpus.source(page) | dict([definition.step]) | {"match": _pattern(prefix)}
    constraint = sides(every, other, why="A name that is used must be defined here.")
    found, missing = trial.compare(constraint)
    if not _is_a_family(definition, found, missing) or not found or not Suggest.is_near(found, missing):
        return None
    noun = "flag" if prefix == "--" else f"{prefix}… name"
    users = every.get("file") or ("another page" if pages == 1 else f"{pages} other pages")
    reason = f"{page.name} defines {so_many(found, found + missing, noun)} used in {users}"
    name = slug(every.get("file", "").partition(".")[0], f"{noun}s", "defined-in", stem(page))
    return Draft(name, constraint, reason)
