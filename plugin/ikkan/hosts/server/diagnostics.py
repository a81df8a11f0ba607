"""Findings as the protocol's diagnostics."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types as lsp

from ikkan.findings import Finding
from ikkan.hosts.server.documents import Documents
from ikkan.report.services import ServiceReport, is_remote
from ikkan.session.live import Verdict
from ikkan.workspace.disk import relative

_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}


class Shown(NamedTuple):
    finding: Finding
    verdict: Verdict
    diagnostic: lsp.Diagnostic


class View(NamedTuple):
    """All that is known of one state of the editor's texts."""

    documents: Documents
    unsaved: Mapping[Path, str]
    verdicts: Sequence[Verdict]
    shown: Mapping[str, Sequence[Shown]]
    """By URI."""


def shown_by_uri(verdicts: Iterable[Verdict], documents: Documents) -> dict[str, list[Shown]]:
    """Two of the editor's folders may belong to one project."""
    shown: dict[str, list[Shown]] = {}
    for verdict in {each.root: each for each in verdicts}.values():
        settings = relative(verdict.project.settings_file, verdict.root) if verdict.project else "ikkan.yml"
        for finding in verdict.findings:
            uri, diagnostic = _diagnostic(
                ServiceReport(settings_file=settings).anchored(finding), verdict.root, documents
            )
            shown.setdefault(uri, []).append(Shown(finding, verdict, diagnostic))
    return shown


def _diagnostic(finding: Finding, root: Path, documents: Documents) -> tuple[str, lsp.Diagnostic]:
    notes = [f"{each.note}: {each.location.file}" for each in finding.related if is_remote(each.location)]
    notes += [f"{word}: {text}" for word, text in (("why", finding.why), ("help", finding.help)) if text]
    related = [
        lsp.DiagnosticRelatedInformation(documents.location(root, each.location), each.note)
        for each in finding.related
        if not is_remote(each.location)
    ]
    place = documents.location(root, finding.location)
    return place.uri, lsp.Diagnostic(
        place.range,
        "\n".join([finding.message, *notes]),
        _SEVERITIES[finding.severity],
        code=finding.rule,
        source="ikkan",
        related_information=related,
    )
