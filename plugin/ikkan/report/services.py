"""Findings as CI services read them: SARIF 2.1.0, GitHub's workflow commands and GitLab's Code Quality report."""

import hashlib
import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from ikkan.findings import Finding, Location, Related, TextEdit
from ikkan.report.json import Json
from ikkan.report.terminal import safe

_SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


@dataclass(frozen=True)
class ServiceReport:
    folder: str = ""
    """The project's folder, from the top of its repository, which is where these services resolve paths."""
    settings_file: str = "ikkan.yml"
    """Where a finding is shown that has no side in the project's files."""

    def path(self, location: Location) -> str:
        return location.file if is_remote(location) else posixpath.normpath(posixpath.join(self.folder, location.file))

    def github(self, findings: Sequence[Finding]) -> list[str]:
        return [self._annotation(finding) for finding in map(self.anchored, findings)]

    def gitlab(self, findings: Sequence[Finding]) -> list[Json]:
        return [
            {
                "description": self.text(finding, " "),
                "check_name": finding.rule,
                "fingerprint": name,
                "severity": "major" if finding.severity == "error" else "minor",
                "location": {"path": self.path(finding.location), "lines": {"begin": finding.location.line}},
            }
            for name, finding in self._named(findings)
        ]

    def sarif(self, findings: Sequence[Finding], version: str) -> Json:
        whys = {finding.rule: finding.why for finding in findings}
        rules = [{"id": rule, "shortDescription": {"text": whys[rule] or rule}} for rule in sorted(whys)]
        run = {
            "tool": {"driver": {"name": "ikkan", "version": version, "rules": rules}},
            "columnKind": "unicodeCodePoints",
            "results": [self._result(finding, name) for name, finding in self._named(findings)],
        }
        return {"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}

    def _named(self, findings: Sequence[Finding]) -> Iterator[tuple[str, Finding]]:
        """Services collapse equal fingerprints, so repeats are numbered, and projects in one repository differ."""
        seen: Counter[str] = Counter()
        for finding in findings:
            seen[finding.fingerprint] += 1
            name = f"{self.folder}\0{finding.fingerprint}\0{seen[finding.fingerprint]}"
            yield hashlib.sha256(name.encode("utf-8", "surrogatepass")).hexdigest()[:32], self.anchored(finding)

    def text(self, finding: Finding, separator: str) -> str:
        notes = [f"{self.path(each.location)}:{each.location.line}: {each.note}" for each in finding.related]
        notes += [f"{label}: {text}" for label, text in (("why", finding.why), ("help", finding.help)) if text]
        notes = [" ".join(note.split()) for note in notes]
        if separator == " " and notes:
            notes = [f"({'; '.join(notes)})"]
        return separator.join(map(safe, [finding.message, *notes]))

    def _annotation(self, finding: Finding) -> str:
        place = finding.location
        title = f"ikkan: {finding.rule}"
        properties = {"file": self.path(place), "line": place.line, "col": place.column, "title": title}
        listed = ",".join(
            f"{name}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
            for name, value in properties.items()
        )
        return f"::{finding.severity} {listed}::" + _escaped(self.text(finding, "\n"))

    def _result(self, finding: Finding, name: str) -> Json:
        # GitHub refuses a whole log for one location that is no file, so other sites are named in the message.
        notes = [f"{each.note}: {each.location.file}" for each in finding.related if is_remote(each.location)]
        notes += [f"help: {finding.help}"] if finding.help else []
        related = [
            {"id": number, **self._location(each.location), "message": _message(each.note)}
            for number, each in enumerate(finding.related, 1)
            if not is_remote(each.location)
        ]
        return {
            "ruleId": finding.rule,
            "level": finding.severity,
            "message": _message(finding.message + "".join(f" ({note})" for note in notes)),
            "locations": [self._location(finding.location)],
            "relatedLocations": related,
            "partialFingerprints": {"ikkan/v1": name},  # GitHub's upload action adds the key that it goes by
            "properties": {"kind": finding.kind},
        } | ({"fixes": [self._fix(finding.edits)]} if finding.edits else {})

    def _fix(self, edits: Sequence[TextEdit]) -> Json:
        changes: dict[str, list[Json]] = {}
        for edit in edits:
            region = {"startLine": edit.line, "startColumn": edit.column}
            region |= {"endLine": edit.end[0], "endColumn": edit.end[1]}
            uri = quote(self.path(Location(edit.file)), errors="surrogateescape")
            changes.setdefault(uri, []).append({"deletedRegion": region, "insertedContent": {"text": edit.new}})
        files = [{"artifactLocation": {"uri": uri}, "replacements": some} for uri, some in changes.items()]
        return {"description": {"text": "What `ikkan fix` would change"}, "artifactChanges": files}

    def _location(self, location: Location) -> Json:
        artifact = {"uri": quote(self.path(location), errors="surrogateescape")}
        region = {"startLine": location.line, "startColumn": location.column}
        if location.excerpt and location.excerpt.marked:
            region["endColumn"] = location.column + len(location.excerpt.marked)
        return {"physicalLocation": {"artifactLocation": artifact, "region": region}}

    def anchored(self, finding: Finding) -> Finding:
        """A service can only annotate the repository's files, so a finding on another site moves to its other side."""
        if not is_remote(finding.location):
            return finding
        local = next((each for each in finding.related if not is_remote(each.location)), None)
        related = (Related(finding.location, "said here"), *(each for each in finding.related if each is not local))
        return replace(finding, location=local.location if local else Location(self.settings_file), related=related)


def is_remote(location: Location) -> bool:
    return "://" in location.file


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _message(text: str) -> Json:
    """In SARIF `[text](target)` is a link and `{0}` a placeholder. Pages' text must become neither."""
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {"text": text.replace("{", "{{").replace("}", "}}")}
