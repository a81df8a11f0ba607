"""The data that the report's script draws. Its shape is private to the report."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict

from ikkan.discovery.duplicates.differences import Cluster, Spot
from ikkan.discovery.suggest.model import Suggestion
from ikkan.findings import Finding, Location
from ikkan.history.pages import PageHistory
from ikkan.history.summary import History
from ikkan.report.html.dependencies import dependencies_json
from ikkan.report.html.edits import edits_json
from ikkan.report.html.model import Absent, Contents, Duplicates, Stale
from ikkan.report.html.places import Places, failed_texts, shortened, unquoted
from ikkan.report.html.translations import translations_json
from ikkan.report.json import Json

Place = Callable[[Location, str], Json]

MOST_COPIES = 12
"""Of a cluster, or of one version of a field, that are listed. The rest are counted."""
_MOST_RELATED = 8
_MOST_FAILURES = 5
_LONGEST_VALUE = 1200


def report_data(contents: Contents) -> Json:
    """Each part is read only when a view needs it."""
    check, duplicates, history = contents.check, contents.duplicates, contents.history
    outcomes = () if isinstance(check, Absent) else check.outcomes
    suggestions = () if isinstance(contents.suggestions, Absent) else contents.suggestions
    texts = dict([*_differing_texts(duplicates), *failed_texts(outcomes)])
    places = Places(contents.site, contents.addresses, texts)
    edges = dependencies_json(check, suggestions)
    dated = [] if isinstance(history, Absent) else [page.page for page in history.pages]
    names = sorted({*dated, *(edge[end] for edge in edges for end in ("from", "to"))})
    findings = list(_findings(contents, places))
    return {
        "first": _first(findings),
        "findings": findings,
        "suggestions": [_suggestion(suggestion, places) for suggestion in suggestions],
        "edits": [] if isinstance(contents.left_behind, Absent) else list(edits_json(contents.left_behind, places)),
        "edges": edges,
        "pages": [[name, address] for name in names if (address := places.page_address(name))],
        "clusters": [] if isinstance(duplicates, Absent) else _Clusters(duplicates, places).json(),
        "translations": translations_json(contents.translations, places),
        "history": None if isinstance(history, Absent) else _history(history, contents.stale),
    }


def _differing_texts(duplicates: Duplicates | Absent) -> Iterator[tuple[Location, str]]:
    if not isinstance(duplicates, Absent):
        found = (each for cluster in duplicates.clusters for each in cluster.differences if each.kind != "missing")
        spots = (spot for each in found for version in each.versions for spot in version[:MOST_COPIES])
        yield from ((duplicates.places[spot], spot.text) for spot in spots)


def _findings(contents: Contents, places: Places) -> Iterator[Json]:
    by_words = {constraint.name for constraint in contents.constraints if constraint.compare == "words"}
    for name, part in contents.analyses.items():
        for findings, state in ((part.findings, {}), (part.known, {"state": "known"})):
            for finding in findings:
                shown = _finding(finding, places.of_file if name == "translations" else places.json)
                yield shown | {"analysis": name, "unordered": finding.rule in by_words} | state


def _first(findings: list[Json]) -> Json:
    """For the overview: the worst finding, and the worst of another rule."""
    ranked = sorted((each for each in findings if each["state"] != "known"), key=lambda each: each["state"] != "error")
    others = [each for each in ranked if each["rule"] != ranked[0]["rule"]]
    return {"findings": ranked[:1] + others[:1], "count": len(ranked)}


def _finding(finding: Finding, place: Place) -> Json:
    return {
        "rule": finding.rule,
        "state": finding.severity,
        "kind": finding.kind,
        "message": finding.message,
        "places": _sides(finding, place),
    } | {key: text for key, text in (("why", finding.why), ("help", finding.help)) if text}


def _suggestion(suggestion: Suggestion, places: Places) -> Json:
    return {
        "id": suggestion.id,
        "name": suggestion.name,
        "score": suggestion.score,
        "reason": suggestion.reason,
        "holds": suggestion.holds,
        "yaml": suggestion.yaml,
        "places": _sides(suggestion, places.json),
        "failures": len(suggestion.findings),
        "findings": [_finding(finding, places.json) for finding in suggestion.findings[:_MOST_FAILURES]],
    }


def _sides(subject: Finding | Suggestion, place: Place) -> list[Json]:
    related = (place(each.location, each.note) for each in subject.related[:_MOST_RELATED])
    return [place(subject.location, ""), *related]


class _Clusters:
    def __init__(self, duplicates: Duplicates, places: Places) -> None:
        self._duplicates, self._places = duplicates, places

    def json(self) -> list[Json]:
        return list(map(self._cluster, self._duplicates.clusters))

    def _cluster(self, cluster: Cluster) -> Json:
        differences = [
            {"kind": each.kind, "record": each.record, "field": each.attribute}
            | {"versions": list(map(self._copies, each.versions))}
            for each in cluster.differences
        ]
        alike = {"similarity": round(cluster.similarity, 3), "parallel": cluster.is_parallel}
        return self._copies(cluster.copies) | alike | {"differences": differences}

    def _copies(self, spots: Sequence[Spot]) -> Json:
        links = [unquoted(self._places.json(self._duplicates.places[spot])) for spot in spots[:MOST_COPIES]]
        return {"text": shortened(spots[0].text, _LONGEST_VALUE), "count": len(spots), "places": links}


def _history(history: History, stale: Stale | Absent) -> Json:
    labels = list(_told_apart(snapshot.label for snapshot in history.snapshots))
    return {
        "date": history.snapshots[-1].date if isinstance(stale, Absent) else stale.date,
        "snapshots": [asdict(each) | {"label": label} for each, label in zip(history.snapshots, labels, strict=True)],
        "pages": list(map(_page, history.pages)),
        "terms": [asdict(term) for term in history.terms],
        "evolution": [
            asdict(each) | {"snapshot": label} for each, label in zip(history.evolution, labels, strict=True)
        ],
    }


def _told_apart(labels: Iterable[str]) -> Iterator[str]:
    """The address names a snapshot by its label, and several may be of one day."""
    seen: Counter[str] = Counter()
    for label in labels:
        seen[label] += 1
        yield label if seen[label] == 1 else f"{label} ({seen[label]})"


def _page(page: PageHistory) -> Json:
    return {
        "page": page.page,
        "file": page.file,
        "edits": page.edits,
        "activity": page.activity,
        "updated": page.last_update,
        "borrowed": page.borrowed_from,
        **asdict(page.interval_days),
    }
