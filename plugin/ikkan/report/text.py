"""Findings as a compiler would print them."""

import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from ikkan.constraints.summary import Summary
from ikkan.findings import Finding, Location
from ikkan.report.terminal import clip, counted, paint, safe, width

_LINE_WIDTH = 110
_SEVERITY_STYLES = {"error": "red", "warning": "yellow"}


class TextReport(NamedTuple):
    colour: bool = False
    prefix: str = ""
    """The way from the working directory to the project, so that a terminal can open each location."""

    def place(self, location: Location) -> str:
        return f"{self._path(location.file)}:{location.line}:{location.column}"

    def _path(self, file: str) -> str:
        return safe(file if "://" in file else posixpath.normpath(posixpath.join(self.prefix, file)))

    def headline(self, finding: Finding) -> str:
        place = paint(self.place(finding.location), "bold", self.colour)
        severity = paint(finding.severity, _SEVERITY_STYLES[finding.severity], self.colour)
        return f"{place}: {severity}: {safe(finding.message)} {paint(f'[{safe(finding.rule)}]', 'dim', self.colour)}"

    def finding(self, finding: Finding) -> str:
        style = _SEVERITY_STYLES[finding.severity]
        lines = [self.headline(finding)]
        lines += self.excerpt(finding.location, "^", style)
        for related in finding.related:
            lines.append(
                f"  {self.place(related.location)}: {paint('note', 'cyan', self.colour)}: {safe(related.note)}"
            )
            lines += self.excerpt(related.location, "-", "cyan")
        for label, text in (("why", finding.why), ("help", finding.help)):
            if text:
                lines.append(f"  {paint(label, 'bold', self.colour)}: {safe(' '.join(text.split()))}")
        return "\n".join(lines)

    def findings(self, findings: Sequence[Finding]) -> str:
        """Each followed by an empty line."""
        return "".join(f"{self.finding(finding)}\n\n" for finding in findings)

    def excerpt(self, location: Location, mark: str, style: str) -> list[str]:
        """The source line, and under it the marks."""
        if location.excerpt is None or not "".join(location.excerpt).strip():
            return []
        before, marked, after = map(safe, location.excerpt)
        if (clipped := clip(marked, _LINE_WIDTH - min(width(before), 30))) != marked:
            marked, after = clipped, ""
        before = clip(before, max(30, _LINE_WIDTH - width(marked) - min(width(after), 30)), keep_end=True)
        after = clip(after, max(1, _LINE_WIDTH - width(before + marked)))
        number = f"{location.line:>6}"
        underline = mark * max(1, width(marked.rstrip())) + ("" if location.exact else " the text is generated here")
        gutters = [paint(f"{text} |", "blue", self.colour) for text in (number, " " * len(number))]
        return [
            f"{gutters[0]} {before}{marked}{after}".rstrip(),
            f"{gutters[1]} {' ' * width(before)}{paint(underline, style, self.colour)}",
        ]

    def verdict(self, findings: Sequence[Finding]) -> str:
        """Such as "2 errors and 1 warning"."""
        counts = {severity: sum(finding.severity == severity for finding in findings) for severity in _SEVERITY_STYLES}
        parts = [
            paint(counted(count, severity), _SEVERITY_STYLES[severity], self.colour)
            for severity, count in counts.items()
            if count
        ]
        return " and ".join(parts) or paint("No findings", "green", self.colour)

    def excused(self, known: int, ignored: int, fixed: int) -> str:
        """Sentences to add to a closing line, each after a space."""
        parts = [f"{count:,} {how}" for count, how in ((known, "in the baseline"), (ignored, "by comments")) if count]
        text = f" Excused {' and '.join(parts)}." if parts else ""
        if fixed:
            verb, them = ("is", "it") if fixed == 1 else ("are", "them")
            text += f" {counted(fixed, 'known finding')} {verb} fixed: `ikkan baseline --prune` drops {them}."
        return text

    def fixed(self, file: str, message: str, rule: str) -> str:
        label, name = paint("fixed", "green", self.colour), paint(f"[{safe(rule)}]", "dim", self.colour)
        return f"{self._path(file)}: {label}: {safe(message)} {name}"

    def summary(
        self, findings: Sequence[Finding], summary: Summary, compared: int | None = None, changed: int | None = None
    ) -> str:
        """`compared` is how many pages were searched for duplicates, and `changed` how many files `diff` followed."""
        read = f"{counted(summary.items, 'item')} in {counted(summary.pages, 'page')}"
        checked = f"{counted(summary.constraints, 'constraint')}: {read}"
        passed_over = [
            text
            for number, text in (
                (summary.unpaired_pages, f"{counted(summary.unpaired_pages, 'page')} with no partner"),
                (summary.unkeyed_items, f"{counted(summary.unkeyed_items, 'item')} with no key"),
                (summary.excused, f"{counted(summary.excused, 'item')} under `except`"),
                (summary.turned_off, f"{counted(summary.turned_off, 'constraint')} turned off"),
            )
            if number
        ]
        sentences = [
            f"{self.verdict(findings)}.",
            f"Checked {checked}." if summary.constraints or (compared is None and changed is None) else "",
            f"Passed over {', '.join(passed_over)}." if passed_over else "",
            "" if compared is None else f"Compared {counted(compared, 'page')} for duplicates.",
            "" if changed is None else f"Followed {counted(changed, 'changed file')}.",
        ]
        return " ".join(filter(None, sentences))
