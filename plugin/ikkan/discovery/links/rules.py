"""The findings on links."""

from collections.abc import Iterable
from dataclasses import replace

from ikkan.discovery.links.outlines import Link
from ikkan.findings import Finding, Related, fingerprint

KINDS = ("former-title", "wrong-target", "spelling", "ambiguous-label")
RULES = tuple(f"ikkan/{kind}" for kind in KINDS)


def finding(kind: str, link: Link, message: str, related: Iterable[Related], remedy: str) -> Finding:
    rule, location = f"ikkan/{kind}", link.location
    related = tuple(related)
    if related and related[0].location.compared:  # the labels agree, and the addresses don't
        location = replace(location, compared=link.address)
    name = fingerprint(rule, kind, location.file, [link.address], link.label)
    return Finding(rule, "warning", kind, message, location, related, name, help=remedy)
