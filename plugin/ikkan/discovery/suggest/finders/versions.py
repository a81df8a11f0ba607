"""A version that several pages state, or that a page repeats from the project's manifest."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ikkan.discovery.repeats.mentions import BY_MAJOR_VERSION, MAVEN, MINIMUM, VERSION, Version
from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, saturated, tally
from ikkan.discovery.suggest.corpus import Corpus
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.writing import literal, sides, slug, steps
from ikkan.document.page import Page
from ikkan.errors import IkkanError

MANIFESTS = {
    "pyproject.toml": ("project", {"python": "project.requires-python"}),
    "package.json": ("", {"node": "engines.node", "node.js": "engines.node"}),
    "Cargo.toml": ("package", {"rust": "package.rust-version"}),
}
"""Each file's table with `name` and `version`, and the paths of the least versions that it asks for."""

_SMALL_SITE = 50
_NUMBER = r"\d+(?:\.\d+)*"
_PLATFORMS = re.compile(
    r"(?i)python|node(?:\.?js)?|npm|java|jdk|go|rust|ruby|php|perl|swift|kotlin|scala|elixir|erlang|gcc|clang|cmake|git"
    r"|docker|kubernetes|helm|terraform|postgres(?:ql)?|mysql|mariadb|sqlite|redis|macos|ios|android|ubuntu|cuda"
)
"""Their least version is a requirement. Another name's is as often the version that brought some feature."""
_OF_THE_PAST = re.compile(r"(?i)since|in|of|from|to|before|after|until|than|and|or|the|with|for|as|is|section|rfc\d*")


class _Wording(NamedTuple):
    """One way in which pages state something's version."""

    name: str
    joint: str
    is_minimum: bool

    @property
    def is_prose(self) -> bool:
        is_a_setting = self.name.endswith(" rev") or self.joint == MAVEN
        return not (is_a_setting or self.is_minimum) and (" " in self.joint or not self.name.isascii())

    @property
    def pattern(self) -> str:
        name = r"\b" * self.name.isascii() + literal(self.name)
        if self.is_minimum:
            number = _NUMBER if self.name.startswith(BY_MAJOR_VERSION) else VERSION
            return rf"{name}(?: ?>= ?v?({number})| v?({number})(?:{MINIMUM}))"
        extras = r"(?:\[\S+\])?" if self.joint == "==" else ""
        return rf"{name}{extras}{literal(self.joint)}({VERSION})"


class _Stated(NamedTuple):
    """In a manifest."""

    page: Page
    path: str
    number: str


Numbers = dict[Page, set[str]]


def find(corpus: Corpus) -> Iterator[Candidate]:
    stated = dict(_stated(corpus))
    mentioning: dict[str, list[Page]] = defaultdict(list)
    for page, index in corpus.indexes.items():
        for name in sorted({version.name for version in index.mentions.versions}):
            mentioning[name].append(page)
    for (topic, number), wordings in _by_subject(corpus, stated).items():
        numbers: Numbers = defaultdict(set)
        for wording in wordings.values():
            for page, each in wording.items():
                numbers[page] |= each
        endings = tuple(wording.name for wording in wordings)
        reads = [page for name, pages in mentioning.items() if name.endswith(endings) for page in pages]
        yield from _candidates(corpus, sorted(wordings), numbers, number, stated.get(topic), reads)


def _stated(corpus: Corpus) -> Iterator[tuple[str, _Stated]]:
    """By topic: a least version's name with `+`, or the project's name."""
    for page in corpus.manifests:
        table, minimums = MANIFESTS[page.name.rpartition("/")[2]]
        own = f"{table}.version".lstrip(".")
        project = _read(corpus, page, f"{table}.name".lstrip(".")).casefold().rpartition("/")[2]
        for topic, path in {project: own, **{f"{name}+": path for name, path in minimums.items()}}.items():
            if number := re.fullmatch(rf"[>=^~v ]*({_NUMBER})(?:, ?<.*)?", _read(corpus, page, path)):
                yield topic, _Stated(page, path, number[1])


def _read(corpus: Corpus, page: Page, path: str) -> str:
    try:
        return next((item.value for item in Trial(corpus, ()).items(page, {"path": path})), "")
    except IkkanError:
        return ""  # the tools that it is meant for will say what is wrong with it


def _by_subject(corpus: Corpus, stated: dict[str, _Stated]) -> dict[tuple[str, str], dict[_Wording, Numbers]]:
    """The wordings that nearly always have one number, by topic and that number."""
    found: dict[_Wording, Numbers] = defaultdict(lambda: defaultdict(set))
    for page, index in corpus.indexes.items():
        for version in () if corpus.is_remote(page) else filter(_is_a_version, index.mentions.versions):
            joint = "" if version.is_minimum else version.joint
            found[_Wording(version.name, joint, version.is_minimum)][page].add(version.number)
    telling = {*stated, *(wording.name.casefold() for wording in found if not wording.is_prose)}
    telling |= {"version", "release", "バージョン"} if len(corpus.indexes) <= _SMALL_SITE else set()
    subjects: dict[tuple[str, str], dict[_Wording, Numbers]] = defaultdict(dict)
    for wording, numbers in sorted(found.items()):
        counts = Counter(number for each in numbers.values() for number in each)
        topic = wording.name.casefold() + "+" * wording.is_minimum
        number = max(counts, key=lambda each: (counts[each], [int(part[:9]) for part in each.split(".")], each))
        if topic in stated and stated[topic].number.count(".") == number.count("."):
            number = stated[topic].number
        elif number.count(".") == 2 and not wording.is_minimum:
            # So exact a number is its own subject: `tool==2.4.1` and "version 2.4.1" state the same thing.
            topic = next((name for name, each in stated.items() if each.number == number), "")
        elif topic in stated:
            topic += " in part"
        if wording.is_prose and len(numbers) == 1 and wording.name.casefold() not in telling:
            continue  # the same words will be used of something else
        is_sure = topic in stated or not _is_doubtful(wording)
        if _others(numbers, number) <= (max(1, len(numbers) // 3) if is_sure else len(numbers) // 3 * wording.is_prose):
            subjects[topic, number][wording] = numbers
    return subjects


def _is_a_version(version: Version) -> bool:
    parts = version.number.count(".") + 1
    if parts > 3 or len(version.name) < 2 or _OF_THE_PAST.fullmatch(version.name):
        return False
    return version.is_minimum or parts == 3 or version.joint in (":", "==", "@") or version.joint.endswith("v")


def _is_doubtful(wording: _Wording) -> bool:
    if wording.is_minimum:
        return not _PLATFORMS.fullmatch(wording.name)
    return wording.is_prose or wording.joint.startswith("-")  # a file's name may be only an example


def _others(numbers: Numbers, number: str) -> int:
    return sum(each != {number} for each in numbers.values())


def _candidates(
    corpus: Corpus, wordings: list[_Wording], numbers: Numbers, number: str, stated: _Stated | None, reads: list[Page]
) -> Iterator[Candidate]:
    pattern = "(?a)" + "|".join(wording.pattern for wording in wordings)
    if stated:
        anchor, other = stated.page, steps(file=stated.page.name, path=stated.path, match=rf"^\D*({_NUMBER})")
    elif agreeing := [
        page for page, each in numbers.items() if each == {number} and page.name not in corpus.translated
    ]:
        anchor = min(agreeing, key=lambda page: (not corpus.is_own(page), "install" not in page.name, len(page.name)))
        other = corpus.source(anchor) | {"match": pattern}
    else:
        return
    worth = 1.0 if stated else 0.45 if all(map(_is_doubtful, wordings)) else 0.9
    own = [page for page in numbers if page is not anchor and corpus.is_own(page)]
    for pages in filter(None, (own, *([page] for page in numbers if page is not anchor and page not in own))):
        exclude = [anchor.name] * corpus.is_own(anchor) + corpus.exclusions
        source = steps(page="**", exclude=exclude) if pages is own else corpus.source(pages[0])
        agree = [numbers[page] == {number} for page in pages]
        score = (
            worth
            * saturated(sum(page.name not in corpus.translated for page in pages) + 2 * bool(stated), 1.2)
            * (1 if all(agree) else 0.85 if any(agree) or stated else 0.7)
        )
        subject = min(wordings, key=lambda wording: (wording.is_prose, -len(wording.name)))
        places = subject.name.casefold() + "+" * subject.is_minimum, source.get("file", "")
        draft = partial(_draft, subject, number, anchor, source | {"match": pattern}, other)
        yield Candidate("version", places, score, (), draft, [anchor, *reads])


def _draft(subject: _Wording, number: str, anchor: Page, every: Steps, other: Steps, trial: Trial) -> Draft | None:
    constraint = sides(every, other, why="One version is stated in several places.")
    outcome = trial.check(constraint)
    pages = [page.name for page, selected in outcome.every.items() if selected.items]
    if tally(outcome)[1] > 3:
        return None
    thing = subject.name.partition("/")[0].removesuffix(" rev")
    what = f"the {'least ' * subject.is_minimum}version" + f" of {thing}" * (thing.lower() != "version")
    places = pages[0] if len(pages) == 1 else f"{len(pages)} other pages"
    reason = f"{what} is {number} in {anchor.name}, and is stated again in {places}"
    name = slug(every.get("file", "").partition(".")[0], "least" * subject.is_minimum, thing, "version")
    return Draft(name, constraint, reason)
