"""Sentences that say why two of the report's counts differ."""

from collections.abc import Collection, Sequence

from ikkan.discovery.duplicates.differences import Cluster
from ikkan.report.terminal import counted

_MOST_NAMED = 3


def outside_text(names: Collection[str]) -> str:
    """After a count of pages, of which these are not the site's own. It starts with a space."""
    if not names:
        return ""
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return f" The pages counted include {', '.join(sorted(names)[:_MOST_NAMED])}{more}, outside the site."


def clusters_text(listed: Sequence[Cluster], found: int, findings: int) -> str:
    """The tab counts findings, and the list clusters. It starts with a space."""
    differing = sum(bool(cluster.differences) for cluster in listed)
    text = ""
    if differing:
        text = f" The copies differ in {counted(differing, 'cluster')}, which makes {counted(findings, 'finding')}"
        text += f", and agree in {len(listed) - differing:,}." if len(listed) > differing else "."
    if found > len(listed):
        text += f" Left out {counted(found - len(listed), 'cluster')} whose differences are known or ignored."
    return text
