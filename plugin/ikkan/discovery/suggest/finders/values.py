"""A lone value that several places state: a version, a limit, a date, or the number of things that a page lists."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ikkan.discovery.repeats.index import NameList
from ikkan.discovery.repeats.stated import MINIMUM, Count, Wording, is_pin
from ikkan.discovery.suggest.candidates import Candidate, Draft, Trial, saturated
from ikkan.discovery.suggest.corpus import Corpus, describe, stem
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.selectors import selections
from ikkan.discovery.suggest.writing import literal, sides, slug, steps
from ikkan.discovery.weights import Suggest
from ikkan.document.page import Page

_MANIFESTS = {
    "pyproject.toml": ("project.", {"python": "project.requires-python"}),
    "package.json": ("", {"node": "engines.node", "node.js": "engines.node"}),
    "Cargo.toml": ("package.", {"rust": "package.rust-version"}),
}
"""Each file's table with `name` and `version`, and the paths of the least versions that it asks for."""
_NUMBER = r"\d+(?:\.\d+)*"
_OF_THE_PROJECT = ("version", "release", "バージョン")

_Values = dict[Page, set[str]]


class _Declared(NamedTuple):
    """In a manifest."""

    page: Page
    path: str
    value: str


def find(corpus: Corpus) -> Iterator[Candidate]:
    declared = dict(_declared(corpus))
    for topic, wordings in _topics(corpus, declared).items():
        yield from _stated_twice(corpus, wordings, declared.get(topic))
    yield from _counts(corpus)


def _declared(corpus: Corpus) -> Iterator[tuple[str, _Declared]]:
    """By topic: a least version's name with `+`, or the project's name."""
    for page in corpus.manifests:
        if known := _MANIFESTS.get(posixpath.basename(page.name)):
            table, minimums = known
            paths = [f"{table}name", f"{table}version", *minimums.values()]
            values = {path: item.value for path in paths for item in Trial(corpus, ()).items(page, {"path": path})}
            project = values.get(paths[0], "").casefold().rpartition("/")[2]
            for topic, path in {project: paths[1], **{f"{name}+": path for name, path in minimums.items()}}.items():
                if number := re.fullmatch(rf"[>=^~v ]*({_NUMBER})(?:, ?<.*)?", values.get(path, "")):
                    yield topic, _Declared(page, path, number[1])


def _topics(corpus: Corpus, declared: dict[str, _Declared]) -> dict[str, dict[Wording, _Values]]:
    """Equal values are one fact only if they have one subject. A bare "version" is of what alone has its number."""
    topics: dict[str, dict[Wording, _Values]] = defaultdict(lambda: defaultdict(lambda: defaultdict(set)))
    blocks = defaultdict(set)
    for page, index in corpus.indexes.items():
        for wording, value, block in () if corpus.is_remote(page) else index.stated:
            topics[wording.subject.casefold() + "+" * (wording.kind == "minimum")][wording][page].add(value)
            blocks[wording.subject.casefold()].add(block)
    bare = {wording: values for word in _OF_THE_PROJECT for wording, values in topics.pop(word, {}).items()}
    # A name and a number in running text are as often history, and one sentence on two pages is a copied passage.
    kept = {
        topic: wordings
        for topic, wordings in sorted(topics.items())
        if topic in declared
        or any(len(blocks[topic]) > 1 if each.kind == "quantity" else not _is_prose(each) for each in wordings)
    }
    owners = defaultdict(list)
    for topic, wordings in kept.items():
        owners[declared[topic].value if topic in declared else _usual(*wordings.values())].append(topic)
    for topic in declared.keys() - kept.keys():
        owners[declared[topic].value].append(topic)
    for wording, values in bare.items():
        if (
            (usual := _usual(values)).count(".") == 2
            and len(owners[usual]) == 1
            and (_is_prose(wording) or owners[usual][0] in declared or "<" in wording.joint)
        ):
            kept.setdefault(owners[usual][0], {})[wording] = values
        elif len(corpus.indexes) <= Suggest.SMALL_SITE:
            kept.setdefault("version", {})[wording] = values
    return kept


def _is_prose(wording: Wording) -> bool:
    return wording.kind == "version" and wording.joint.rstrip("v") in ("", " ", ": ")


def _usual(*found: _Values) -> str:
    counts = Counter(value for values in found for each in values.values() for value in each)
    return max(counts, key=lambda value: (counts[value], [int(part[:9]) for part in re.findall(r"\d+", value)], value))


def _stated_twice(corpus: Corpus, wordings: dict[Wording, _Values], declared: _Declared | None) -> Iterator[Candidate]:
    value = _usual(*wordings.values())
    if value.count(".") > 2:
        return  # an IP address
    if declared and declared.value.count(".") != value.count("."):
        declared = None
    value = declared.value if declared else value
    kept, values = _in_step(wordings, value)
    kinds = sorted({wording.joint for wording in kept if wording.kind == "quantity"})
    found_by = steps(match="(?a)" + "|".join(dict.fromkeys(_pattern(each, value) for each in kept)), values=kinds)
    if declared:
        anchor, other = declared.page, steps(file=declared.page.name, path=declared.path, match=rf"^\D*({_NUMBER})")
    elif homes := [page for page, each in values.items() if each == {value} and page.name not in corpus.translated]:
        anchor = min(
            homes, key=lambda page: (corpus.is_own(page), "install" not in page.name, len(page.name), page.name)
        )
        other = corpus.source(anchor) | found_by
    else:
        return
    own = [page for page in values if page is not anchor and corpus.is_own(page)]
    for pages in filter(None, (own, *([page] for page in values if page is not anchor and page not in own))):
        exclude = [anchor.name] * corpus.is_own(anchor) + corpus.exclusions
        source = steps(page="**", exclude=exclude) if pages is own else corpus.source(pages[0])
        subject = min(kept, key=lambda wording: (_is_prose(wording), -len(wording.subject)))
        witnesses = sum(page.name not in corpus.translated for page in pages) + Suggest.MANIFEST * bool(declared)
        agreeing = [values[page] == {value} for page in pages] + [True] * (1 + bool(declared))
        score = Suggest.WORTH[subject.kind] * saturated(witnesses, Suggest.HALF_PAGES)
        score *= 1 if all(agreeing) else Suggest.ALMOST * sum(agreeing) / len(agreeing)
        places = subject.subject.casefold() + "+" * (subject.kind == "minimum"), source.get("file", "")
        constraint = sides(
            source | found_by, other, both_ways=not declared, why="One value is stated in several places."
        )
        draft = partial(_draft, subject, value, anchor, constraint)
        yield Candidate("version", places, score, (), draft, [anchor, *corpus.saying(kept)])


def _in_step(wordings: dict[Wording, _Values], value: str) -> tuple[list[Wording], _Values]:
    """Those that mostly have this value, and what each page says in them. Another is used for examples."""
    kept, values = [], defaultdict[Page, set[str]](set)
    for wording, found in sorted(wordings.items()):
        agreeing = sum(each == {value} for each in found.values())
        if len(found) - agreeing <= max(agreeing // 2, not _is_prose(wording)) and max(map(len, found.values())) <= 2:
            kept.append(wording)
            for page, each in found.items():
                values[page] |= each
    return kept, values


def _pattern(wording: Wording, value: str) -> str:
    """`(?a)` lets a name end where Japanese text goes on."""
    subject = r"\b" * wording.subject[0].isascii() + literal(wording.subject)
    if wording.kind == "quantity":
        shape = re.sub(r"(?a)\d+(?:(?:,|\\\.)\d+)*|[A-Za-z]+", _any_such, literal(value))
        return f"{subject}({shape})"
    number = r"\d+(?:\.\d+)+" if "." in value else _NUMBER
    if wording.kind == "minimum":
        return rf"{subject}(?: ?>= ?v?({number})| v?({number})(?:{MINIMUM}))"
    extras = r"(?:\[\S+\])?" if wording.joint == "==" else ""
    number = r"\d+(?:\.\d+){2,}" if not is_pin(wording.joint) else number if "." in value else r"\d[\w.]*\b"
    return rf"{subject}{extras}{literal(wording.joint)}({number})"


def _any_such(part: re.Match[str]) -> str:
    return r"\d(?:[,.]?\d)*" if part[0][0].isdigit() else "[A-Za-z]+"


def _draft(subject: Wording, value: str, anchor: Page, constraint: Steps, trial: Trial) -> Draft | None:
    pages = [page.name for page, selected in trial.check(constraint).every.items() if selected.items]
    thing, least = subject.subject.strip(" :"), "least " * (subject.kind == "minimum")
    what = f"the {least}version" + f" of {thing}" * (thing.casefold() not in _OF_THE_PROJECT)
    what, noun = (f"the value after “{thing}”", "value") if subject.kind == "quantity" else (what, "version")
    places = pages[0] if len(pages) == 1 else f"{len(pages)} other pages"
    name = slug(constraint["every"].get("file", "").partition(".")[0], least, thing, noun)
    return Draft(name, constraint, f"{what} is {value} in {anchor.name}, and is stated again in {places}")


def _counts(corpus: Corpus) -> Iterator[Candidate]:
    """As in "comes with 12 checks". A noun that names many lists could match one by chance."""
    named = _by_noun(corpus)
    for page in corpus.originals:
        for count in corpus.indexes[page].counts:
            lists = named.get((noun := _singular(count.noun), page)) or named.get((noun, None)) or []
            if count.number >= Suggest.LEAST_ITEMS and 0 < len(lists) <= Suggest.BOILERPLATE:
                other, listed = min(lists, key=lambda each: abs(each[1].rows - count.number))
                if (gap := abs(listed.rows - count.number)) <= 1 and corpus.may_pair(page, other):
                    score = Suggest.WORTH["count"] * saturated(count.number, Suggest.HALF_ITEMS)
                    score *= Suggest.PART_THAT_FAILS**gap
                    draft = partial(_count_draft, page, count, other, listed)
                    yield Candidate("count", (f"{page.name} {count.noun}", other.name), score, (page, other), draft)


def _by_noun(corpus: Corpus) -> dict[tuple[str, Page | None], list[tuple[Page, NameList]]]:
    """On its own page, a list goes by the last word of its section or column. A page's longest goes by the page's."""
    named: dict[tuple[str, Page | None], list[tuple[Page, NameList]]] = defaultdict(list)
    for page in corpus.originals:
        index = corpus.indexes[page]
        lists = [each for each in index.lists if each.place.kind in ("list", "column", "headings", "terms")]
        for each in lists:
            for noun in {_singular(each.place.section), _singular(each.place.name * (each.place.kind == "column"))}:
                named[noun, page].append((page, each))
        for noun in {_singular(stem(page)), _singular(index.title)} if lists else ():
            named[noun, None].append((page, max(lists, key=lambda each: each.rows)))
    return named


def _singular(words: str) -> str:
    return re.sub(r"(?s)の?(?:一覧|リスト)$|.*(?:[\W_]|の(?!一覧|リスト))|(?:ies|y|e?s|e)$", "", words.casefold())


def _count_draft(page: Page, count: Count, other: Page, listed: NameList, trial: Trial) -> Draft | None:
    # The fewer words the pattern has, the more rewordings it outlasts.
    patterns = [rf"\b{before}(\d+) {literal(count.noun)}\b" for before in ("", f"{count.before} ")]
    patterns = patterns if count.noun.isascii() else [rf"(\d+) ?{literal(count.noun)}"]
    stating = (
        each for each in patterns if {i.value for i in trial.items(page, {"match": each})} == {str(count.number)}
    )
    listing = (each for each, _ in selections(listed.place) if len(trial.items(other, each)) == listed.rows)
    if (pattern := next(stating, None)) is None or (narrowing := next(listing, None)) is None:
        return None
    if page is other:
        gap = trial.items(page, narrowing)[0].span[0] - trial.items(page, {"match": pattern})[0].span[0]
        is_about_it = 0 < gap < Suggest.INTRODUCTION
    else:
        links = trial.items(page, {"select": "a", "take": "target", "replace": {"#.*": ""}})
        is_about_it = len(trial.corpus.originals) <= Suggest.SMALL_SITE or any(
            link.value == other.name for link in links
        )
    every, counted = trial.corpus.source(page) | {"match": pattern}, trial.corpus.source(other) | narrowing
    constraint = sides(every, counted | {"count": True}, why="This number counts what the other place lists.")
    reason = f"{page.name} says “{count.number} {count.noun}”, and {describe(listed.place, other)} has {listed.rows}"
    return Draft(f"{slug('number-of', count.noun)}-in-{slug(stem(page))}", constraint, reason) if is_about_it else None
