"""The findings on links."""

from collections.abc import Iterable

from ikkan.discovery.links.outlines import Link
from ikkan.findings import Finding, Related, fingerprint

KINDS = ("former-title", "wrong-target", "spelling", "ambiguous-label")
RULES = tuple(f"ikkan/{kind}" for kind in KINDS)


def finding(kind: str, link: Link, message: str, related: Iterable[Related], remedy: str) -> Finding:
    rule, location = f"ikkan/{kind}", link.location
    name = fingerprint(rule, kind, location.file, [link.address], link.label)
    return Finding(rule, "warning", kind, message, location, tuple(related), name, help=remedy)
