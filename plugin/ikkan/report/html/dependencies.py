"""Which page depends on which: by a constraint, or by a suggestion."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from ikkan.constraints.checking import Outcome
from ikkan.discovery.suggest.model import Suggestion
from ikkan.findings import Finding, Location
from ikkan.report.html.model import Absent, Checked
from ikkan.report.json import Json

Pair = tuple[str, str]
Rules = dict[str, Counter[str]]
"""The constraints between two pages, each with its findings there by their state."""

_WORST_FIRST = ("broken", "warning", "known", "kept", "suggested")


def dependencies_json(check: Checked | Absent, suggestions: Iterable[Suggestion]) -> list[Json]:
    items: Counter[Pair] = Counter()
    ties: dict[Pair, Rules] = defaultdict(lambda: defaultdict(Counter))
    if not isinstance(check, Absent):
        for outcome in check.outcomes:
            for pair, count in Counter(_compared(outcome)).items():
                items[pair] += count
                ties[pair][outcome.constraint.name] = Counter()
        states = [(each, "broken" if each.severity == "error" else "warning") for each in check.findings]
        for finding, state in (*states, *((each, "known") for each in check.known)):
            if finding.related and finding.location.page:
                ties[_pair(finding, ties)][finding.rule][state] += 1
    edges = [_edge(pair, rules, items[pair], "kept") for pair, rules in ties.items()]
    edges += (_edge(pair, rules, 0, "suggested") for pair, rules in _suggested(suggestions).items() if pair not in ties)
    return sorted((edge for edge in edges if edge["from"] != edge["to"]), key=lambda edge: (edge["from"], edge["to"]))


def _compared(outcome: Outcome) -> Iterator[Pair]:
    """For each item of `every`, its page and the page that answers for it. A mere near miss doesn't."""
    for comparison in outcome.comparisons:
        others = comparison.other.pages
        for match in comparison.forward:
            if match.closest and (match.found or match.close):
                yield match.item.page.name, match.closest.page.name
            elif len(others) == 1:
                yield match.item.page.name, others[0].page.name


def _pair(finding: Finding, ties: Mapping[Pair, Rules]) -> Pair:
    """Under `both_ways` a finding may run against its dependency. One with no dependency yet makes one."""
    here, there = _name(finding.location), _name(finding.related[0].location)
    is_against = finding.rule not in ties.get((here, there), ()) and finding.rule in ties.get((there, here), ())
    return (there, here) if is_against else (here, there)


def _edge(pair: Pair, rules: Rules, items: int, otherwise: str) -> Json:
    states = {name: min(counts, key=_WORST_FIRST.index, default=otherwise) for name, counts in rules.items()}
    names = sorted(rules, key=lambda name: (_WORST_FIRST.index(states[name]), name))
    listed = [{"name": name, "state": states[name], "findings": rules[name][states[name]]} for name in names]
    return {"from": pair[0], "to": pair[1], "state": states[names[0]], "rules": listed, "items": items}


def _suggested(suggestions: Iterable[Suggestion]) -> dict[Pair, Rules]:
    ties: dict[Pair, Rules] = defaultdict(dict)
    for suggestion in suggestions:
        for related in suggestion.related:
            ties[_name(suggestion.location), _name(related.location)][suggestion.name] = Counter()
    return ties


def _name(location: Location) -> str:
    return location.page or location.file
