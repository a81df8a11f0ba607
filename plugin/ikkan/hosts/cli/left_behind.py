"""What `ikkan diff` prints."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from ikkan.hosts.cli import output
from ikkan.project.model import Project
from ikkan.report.diff import closing_line, grouped, hint, past_json
from ikkan.report.terminal import safe
from ikkan.store.baseline import baseline_file
from ikkan.workflows.diff.deciding import let_differ, named
from ikkan.workflows.diff.result import DiffResult
from ikkan.workspace.disk import relative


def command_line(path: str, options: Mapping[str, str | bool | None]) -> list[str]:
    words = ["ikkan", "diff", *[path] * (path != ".")]
    for option, value in options.items():
        words += [option, value] if isinstance(value, str) else [option] * bool(value)
    return words


def show(project: Project, result: DiffResult, output_format: str, command: Sequence[str]) -> None:
    report, findings = output.text_report(project.root), result.findings
    advice = hint(command) if any(finding in result.behind for finding in findings) else ""
    output.print_findings(
        findings,
        output_format,
        project.root,
        closing_line(report, findings, result.summary),
        result.excused,
        as_text=lambda: grouped(report, findings, result.behind) + advice,
        about=lambda finding: past_json(result.behind.get(finding)),
        summary=asdict(result.summary),
    )


def decide(project: Project, result: DiffResult, differing: Sequence[str], output_format: str) -> None:
    findings = [finding for name in differing for finding in named(project, result, name)]
    pairs = let_differ(project, result, findings)
    file = relative(baseline_file(project.settings_file), Path.cwd())
    said = "".join(f"{safe(pair)}.\n" for pair in pairs) + f"Recorded in {safe(file)}: commit it."
    output.print_findings([], output_format, project.root, said, may_differ=pairs)
