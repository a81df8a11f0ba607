"""Which page depends on which: by a constraint, or by a suggestion."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ikkan.constraints.checking import Outcome
from ikkan.discovery.suggest.model import Suggestion
from ikkan.findings import Finding, Location
from ikkan.report.json import Json

Pair = tuple[str, str]


def dependencies_json(
    outcomes: Iterable[Outcome], findings: Iterable[Finding], suggestions: Iterable[Suggestion]
) -> list[Json]:
    items: Counter[Pair] = Counter()
    rules: dict[Pair, set[str]] = defaultdict(set)
    for outcome in outcomes:
        for pair, count in Counter(_compared(outcome)).items():
            items[pair] += count
            rules[pair].add(outcome.constraint.name)
    broken = _broken(findings, rules)
    edges = [_edge(pair, names, items[pair], broken[pair]) for pair, names in rules.items()]
    edges += _suggested(suggestions, rules)
    return sorted((edge for edge in edges if edge["from"] != edge["to"]), key=lambda edge: (edge["from"], edge["to"]))


def _compared(outcome: Outcome) -> Iterator[Pair]:
    """For each item of `every`, its page and the page that answers for it."""
    for comparison in outcome.comparisons:
        others = comparison.other.pages
        for match in comparison.forward:
            if match.closest:
                yield match.item.page.name, match.closest.page.name
            elif len(others) == 1:
                yield match.item.page.name, others[0].page.name


def _broken(findings: Iterable[Finding], rules: dict[Pair, set[str]]) -> dict[Pair, list[Finding]]:
    """Under `both_ways` a finding may run against its dependency. One with no dependency yet makes one."""
    broken: dict[Pair, list[Finding]] = defaultdict(list)
    for finding in findings:
        if finding.related and finding.location.page:
            pair = _name(finding.location), _name(finding.related[0].location)
            if finding.rule not in rules.get(pair, ()) and finding.rule in rules.get(pair[::-1], ()):
                pair = pair[1], pair[0]
            rules[pair].add(finding.rule)
            broken[pair].append(finding)
    return broken


def _edge(pair: Pair, rules: set[str], items: int, findings: Sequence[Finding]) -> Json:
    state = "broken" if any(each.severity == "error" for each in findings) else "warning" if findings else "kept"
    ends = {"from": pair[0], "to": pair[1]}
    return ends | {"state": state, "rules": sorted(rules), "items": items, "findings": len(findings)}


def _suggested(suggestions: Iterable[Suggestion], declared: dict[Pair, set[str]]) -> list[Json]:
    names: dict[Pair, set[str]] = defaultdict(set)
    for suggestion in suggestions:
        for related in suggestion.related:
            names[_name(suggestion.location), _name(related.location)].add(suggestion.name)
    return [_edge(pair, rules, 0, ()) | {"state": "suggested"} for pair, rules in names.items() if pair not in declared]


def _name(location: Location) -> str:
    return location.page or location.file
