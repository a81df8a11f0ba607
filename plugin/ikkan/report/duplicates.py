"""What `duplicates` says besides its findings."""

from collections.abc import Iterable, Mapping

from ikkan.discovery.duplicates.differences import Cluster, Difference, Summary
from ikkan.findings import Finding
from ikkan.report.json import Json
from ikkan.report.terminal import counted

_DATED = {
    "git": "by git",
    "working tree": "as uncommitted edits",
    "front matter": "by front matter",
    "page": "by their own date",
    "file": "by file time",
    "unknown": "not at all",
}


def summary_text(summary: Summary) -> str:
    compared = f"{counted(summary.objects, 'object')} in {counted(summary.pages, 'page')}"
    text = f"Compared {compared}, and found {counted(summary.clusters, 'cluster')} of near-duplicates."
    if set(summary.dates) == {"unknown"}:
        text += " When their pages were last updated is unknown."
    elif summary.dates:
        text += f" Dated their pages: {', '.join(f'{count:,} {_DATED[way]}' for way, count in summary.dates.items())}."
    if summary.left_out_pages:
        text += f" Passed over {counted(summary.left_out_pages, 'page')}: old, generated or excluded."
    return text


def clusters_json(clusters: Iterable[Cluster], finding_of: Mapping[Difference, Finding]) -> list[Json]:
    return [
        {
            "copies": [{"page": copy.page, "heading": copy.text} for copy in cluster.copies],
            "similarity": round(cluster.similarity, 4),
            "findings": [finding_of[difference].fingerprint for difference in cluster.differences],
        }
        for cluster in clusters
    ]
