"""The constraints that a person might write for a finding. Those that guard the most come first."""

import posixpath
import re
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from ikkan.discovery.diff.files import PageFile
from ikkan.discovery.diff.leads import Lead
from ikkan.discovery.diff.statements import Address
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.writing import literal, sides
from ikkan.discovery.tying.bench import Bench
from ikkan.discovery.tying.rehearsal import states_before
from ikkan.discovery.tying.sides import (
    Said,
    first_words,
    folder_side,
    keyed_side,
    last_words,
    list_sides,
    lists_with,
    scopes,
    shape,
    value_sides,
)
from ikkan.text.values import whole_value

_TRIED = 2
"""Of the ways to select each side."""
_SENTENCE_END = r"[.!?](?= |$)|[。！？]"


class Draft(NamedTuple):
    noun: str
    """For its name."""
    constraint: Steps
    may_except: bool = False
    """Whether it is about many items, a few of which may be known to differ."""


def drafts(bench: Bench, lead: Lead) -> Iterator[Draft]:
    """`every` is the place left behind, unless that lacks something."""
    ways = {
        "copy": (_passages, _sentence, _value),
        "removed": (_lists, _passages, _names),
        "added": (_lists,) if lead.cause.former else (_index,),
        "name": (*(() if lead.spot.statement.is_code else (_lists,)), _listed_name, _value, _passages, _names),
        "link": (_links, _value),
        "label": (_labels, _value),
        "count": (_count,),
        "code": (_names, _value),
        "tab": (_value,),
    }
    for way in ways.get(lead.cause.kind, (_keyed, _own_target, _value, _passages)):
        yield from way(bench, lead)


def _both_scopes(bench: Bench, lead: Lead) -> list[tuple[Steps, Steps]]:
    pairs = product(scopes(bench, lead.spot.statement), scopes(bench, lead.cause.spot.statement))
    return sorted(
        ((mine, theirs) for mine, theirs in pairs if mine != theirs), key=lambda pair: abs(len(pair[0]) - len(pair[1]))
    )


def _passages(bench: Bench, lead: Lead) -> Iterator[Draft]:
    """The marks are those of the time when the two agreed, so that the copy left behind is the one to be named."""
    for (mine, theirs), texts in product(_both_scopes(bench, lead), states_before(bench, lead)):
        constraint = sides(mine, theirs, compare="passages")
        if (outcome := bench.check(constraint, texts)) and outcome.shared:
            yield Draft("passages", constraint | {"shared": outcome.shared})


def _sentence(bench: Bench, lead: Lead) -> Iterator[Draft]:
    """One sentence, or line of code, of passages that otherwise differ. It is known by the words that stayed."""
    edited = lead.cause.spot.statement
    _, before, _, after = Said.at(lead.cause.spot, "")
    opening, closing = re.split(_SENTENCE_END, before)[-1].lstrip(), re.split(_SENTENCE_END, after)[0]
    end = "$" if edited.is_code else r"(?=[.!?](?: |$)|[。！？]|$)"
    patterns = [f"{literal(first_words(opening, count))}.*?{end}" for count in (3, 6) if opening]
    patterns += [rf"[^.!?。]*{literal(last_words(closing, count))}" for count in (3, 6) if closing.strip()]
    patterns += [f"{literal(last_words(before, 3))}.*?{literal(first_words(after, 3)) or '$'}"] * bool(before)
    for pattern, (mine, theirs) in product(dict.fromkeys(patterns), _both_scopes(bench, lead)):
        steps = {"take": "code" if edited.is_code else "passages", "match": pattern}
        yield Draft("line" if edited.is_code else "sentence", sides(mine | steps, theirs | steps, both_ways=True))


def _said(lead: Lead) -> tuple[Said, Said]:
    return Said.at(lead.spot, lead.cause.old), Said.at(lead.cause.spot, lead.cause.new)


def _keyed(bench: Bench, lead: Lead) -> Iterator[Draft]:
    mine, theirs = (keyed_side(bench, said) for said in _said(lead))
    if mine and theirs:
        yield Draft("values", sides(mine, theirs, compare="values", only_shared_keys=True))


def _value(bench: Bench, lead: Lead) -> Iterator[Draft]:
    """Where the edited file says it several times, only `both_ways` sees one of them change."""
    cause, (old, new) = lead.cause, _said(lead)
    if not cause.old or not cause.new:
        return
    # If the words before it don't tell which one is meant, what both start with may: `acme/proxy:` in an image.
    ends = (step.end() for step in re.finditer("[/:=@]", cause.old))
    common = max((end for end in ends if cause.new.startswith(cause.old[:end])), default=0)
    is_plain = (old.value, new.value) == (cause.old, cause.new) and not whole_value(cause.old)
    for skip in (0, common) if common and is_plain else (0,):
        places = value_sides(bench, old.past(skip), cause.new[skip:], may_have_both=True)
        edits = value_sides(bench, new.past(skip), cause.old[skip:], may_have_both=False)
        for mine, theirs, both_ways in product(islice(places, _TRIED), islice(edits, _TRIED), (False, True)):
            compare = "values" if cause.kind == "value" else None
            yield Draft("value", sides(mine, theirs, compare=compare, both_ways=both_ways))


def _lists(bench: Bench, lead: Lead) -> Iterator[Draft]:
    places, edits = (
        [side for items in lists_with(spot.statement) for side in list_sides(bench, items)[:_TRIED]]
        for spot in (lead.spot, lead.cause.spot)
    )
    for both_ways, (mine, theirs), ignore_case in product((True, False), product(places, edits), (False, True)):
        every, other = (mine, theirs) if lead.cause.old or both_ways else (theirs, mine)
        yield Draft("list", sides(every, other, both_ways=both_ways, ignore_case=ignore_case), may_except=True)


def _listed_name(bench: Bench, lead: Lead) -> Iterator[Draft]:
    """The name is one of those that the edited page defines."""
    edited = lead.cause.spot.statement
    lists = [] if edited.is_code else [side for each in lists_with(edited) for side in list_sides(bench, each)[:_TRIED]]
    places = islice(value_sides(bench, _said(lead)[0], lead.cause.new, may_have_both=True), _TRIED if lists else 0)
    yield from (Draft("name", sides(mine, theirs)) for mine, theirs in product(places, lists))


def _own_target(bench: Bench, lead: Lead) -> Iterator[Draft]:
    """Each link of its scheme, such as `tel:`, leads to what it says."""
    link = next((spot.part for spot in (lead.spot, lead.cause.spot) if isinstance(spot.part, Address)), None)
    value = whole_value(lead.cause.new)
    if link and value and lead.spot.statement is lead.cause.spot.statement:
        links = {"select": f'a[href^="{link.href.partition(":")[0]}:"]', "values": [value.kind]}
        labels = bench.source(lead.spot.statement.file.name) | links | {"key": {"take": "target"}}
        pair = (labels | {"take": "@href"}, labels)
        yield Draft("targets", sides(*pair[:: 1 if link is lead.spot.part else -1], compare="values"))


def _names(bench: Bench, lead: Lead) -> Iterator[Draft]:
    """Each name of this shape that the page has is in the other file."""
    name, written = lead.cause.old, lead.spot.text
    prefix = re.match(r"--|[^\W_]+[_.]", written)
    if not (pattern := shape(name)):
        return
    if not prefix:
        steps: list[tuple[Steps, str]] = [({"select": "code", "match": f"^{pattern}$"}, pattern)]
    elif prefix[0] == "--" and not name.startswith("--"):
        steps = [({"match": r"--([\w-]+)"}, r"[\w-]+")]
    else:
        own = literal(prefix[0]) + (r"[\w.-]*\w" if "." in written else r"[\w-]+")
        steps = [({"match": own}, own)]
    steps += [({"column": 1, "match": f"^{pattern}"}, pattern)] * bool(lead.spot.statement.cells)
    theirs = bench.source(lead.cause.spot.statement.file.name)
    for (mine, defined), scope in product(steps, scopes(bench, lead.spot.statement)):
        yield Draft("names", sides(scope | mine, theirs | {"match": defined}), may_except=True)


def _index(bench: Bench, lead: Lead) -> Iterator[Draft]:
    index = lead.spot.statement.file
    pages, source = folder_side(bench, lead.cause.new, index.name), bench.source(index.name)
    links = {"take": "target", "replace": {"#.*": ""}} if isinstance(index, PageFile) else {"path": "**"}
    yield Draft("index", sides(pages, source | links), may_except=True)
    stems = {"match": r"([^/]+?)(?:/index)?\.\w+$"}
    yield Draft("index", sides(pages | stems, source | {"match": r"[\w-]+"}), may_except=True)


def _links(bench: Bench, lead: Lead) -> Iterator[Draft]:
    if not isinstance(lead.spot.part, Address):
        return
    mine = bench.source(lead.spot.statement.file.name) | {"take": "target"}
    targets = [item.value for item in bench.items(mine) if item.location == lead.spot.location]
    targets += [item.value for item in bench.items(mine) if item.location.line == lead.spot.location.line]
    ((step, edited),) = bench.source(lead.cause.spot.statement.file.name).items()
    if "#" in lead.cause.old:
        for page in dict.fromkeys((edited, *(target.partition("#")[0] for target in targets if ":" not in target))):
            anchors = {step: page, "select": "[id], a[name]", "take": "address"}
            yield Draft("anchors", sides(mine | {"match": f"^{literal(page)}(?:#.*)?$"}, anchors), may_except=True)
    ending = posixpath.splitext(edited)[1]
    pages = {step: "**" if step == "page" else f"**{ending}", "take": "address"}
    own = rf"^(?!\.\./)([^:#]+{literal(ending)})(?:#|$)"
    yield Draft("links", sides(mine | {"match": own}, pages), may_except=True)
    # A link that leads to no page has no ending, where the generator's links have none.
    yield Draft("links", sides(mine | {"match": "^([^:#]+)(?:#|$)"}, pages), may_except=True)


def _labels(bench: Bench, lead: Lead) -> Iterator[Draft]:
    place, heading = lead.spot.statement, lead.cause.spot.statement
    if heading.kind != "heading" or not heading.block:
        return
    titles = bench.source(heading.file.name) | {"select": heading.block.element.tag, "key": {"take": "address"}}
    for scope, select in product(scopes(bench, place), ("a", "li a", "td a")):
        labels = scope | {"select": select, "key": {"take": "target"}}
        yield Draft("labels", sides(labels, titles, only_shared_keys=True, ignore_case=True))


def _count(bench: Bench, lead: Lead) -> Iterator[Draft]:
    cause, edited = lead.cause, lead.cause.spot.statement
    if cause.former:
        lists = [side for items in lists_with(edited) for side in list_sides(bench, items)[:_TRIED]]
    else:
        lists = [folder_side(bench, edited.file.name, lead.spot.statement.file.name)]
    stated = islice(value_sides(bench, Said.at(lead.spot, ""), cause.new, may_have_both=True), _TRIED)
    for mine, theirs in product(stated, lists):
        yield Draft("count", sides(mine, theirs | {"count": True}, compare="values"))
