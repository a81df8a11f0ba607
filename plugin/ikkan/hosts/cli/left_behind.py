"""What `ikkan diff` prints, and what it does on being told about a finding."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from ikkan.errors import IkkanError
from ikkan.findings import Finding
from ikkan.hosts.cli import output
from ikkan.project.model import Project
from ikkan.report.diff import closing_line, grouped, hint, past_json
from ikkan.report.terminal import counted, safe_lines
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
        project,
        closing_line(report, findings, result.summary),
        result.excused,
        as_text=lambda: grouped(report, findings, result.behind) + advice,
        about=lambda finding: past_json(result.behind.get(finding)),
        repaired=result.repaired.affordable,
        summary=asdict(result.summary),
    )


def decide(
    project: Project, result: DiffResult, tied: Sequence[str], differing: Sequence[str], output_format: str
) -> None:
    """Nothing is written unless all of it can be."""
    to_tie, to_allow = (
        [each for name in names for each in named(project, result, name)] for names in (tied, differing)
    )
    if both := next((finding for finding in to_tie if finding in to_allow), None):
        raise IkkanError(f"{both.location} can't both be tied and differ", "pass one of --tie and --may-differ for it")
    names, said = tie(project, result, to_tie) if to_tie else ([], [])
    if pairs := let_differ(project, result, to_allow) if to_allow else []:
        file = relative(baseline_file(project.settings_file), Path.cwd())
        said += [*(f"{pair}." for pair in pairs), f"Recorded in {file}: commit it."]
    output.print_findings([], output_format, project, safe_lines("\n".join(said)), tied=names, may_differ=pairs)


def tie(project: Project, result: DiffResult, findings: Sequence[Finding]) -> tuple[list[str], list[str]]:
    """The constraints' names, and what to say of them."""
    from ikkan.store.suggested import append_constraints
    from ikkan.workflows.diff.tying import ties_for
    from ikkan.workflows.suggest import suggested_file

    ties = ties_for(project, result, findings)
    said = [each.yaml if each.is_new else f"{each.name} ties them already." for each in ties]
    if new := [each.yaml for each in ties if each.is_new]:
        append_constraints(suggested_file(project), new)
        file = relative(suggested_file(project), Path.cwd())
        said.append(f"Added {counted(len(new), 'constraint')} to {file}. `ikkan check` fails until the places agree.")
    return [each.name for each in ties], said
