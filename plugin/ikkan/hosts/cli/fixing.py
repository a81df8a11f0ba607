"""What `ikkan fix` asks, and what it prints."""

from collections.abc import Callable, Sequence
from pathlib import Path

import click

from ikkan.findings import Finding
from ikkan.hosts.cli import output
from ikkan.project.model import Project
from ikkan.report.fixes import closing_line, fixed_line, left_line, preview
from ikkan.report.json import VERSION, finding_json
from ikkan.report.patch import patch
from ikkan.report.terminal import safe
from ikkan.workflows.fix import FixResult
from ikkan.workflows.repairs import Edits
from ikkan.workspace.disk import relative


def ask(root: Path, finding: Finding, ways: Sequence[Edits], text_of: Callable[[str], str]) -> Edits | None:
    """On standard error, as standard output may be a patch."""
    report = output.text_report(root)
    keys = ["y"] if len(ways) == 1 else [str(number) for number in range(1, len(ways) + 1)]
    click.echo("\n" + safe(f"{report.place(finding.location)}: {finding.message} [{finding.rule}]"), err=True)
    for key, edits in zip(keys, ways, strict=True):
        click.echo(f"[{key}] " * key.isdecimal() + preview(report, edits, text_of), err=True)
    offer = "Apply: [y]es" if len(ways) == 1 else f"Nothing shows which is right. Apply: [{'], ['.join(keys)}]"
    answers: dict[str, Edits | None] = {**dict(zip(keys, ways, strict=True)), "n": (), "q": None}
    while True:
        try:
            typed = str(click.prompt(f"{offer}, [n]o or [q]uit", default="n", err=True)).strip().lower()
        except click.Abort:
            return None
        if (key := {"yes": "y", "no": "n", "quit": "q"}.get(typed, typed)) in answers:
            return answers[key]


def show(project: Project, result: FixResult, output_format: str, *, dry_run: bool) -> None:
    output.print_notices(result.notices)
    if output_format == "json":
        left = [finding_json(each.finding) | {"tried": each.was_tried, "reason": each.why} for each in result.left]
        output.print_json({"version": VERSION, "fixed": list(map(finding_json, result.fixed)), "left": left})
        return
    report = output.text_report(project.root)
    lines = [] if dry_run else [fixed_line(report, finding) for finding in result.fixed]
    lines += [left_line(report, each.finding, each.why) for each in result.left]
    lines.append(closing_line(len(result.fixed), len(result.drafts), len(result.left), dry_run=dry_run))
    top = project.checkout.top.resolve()
    for draft in result.drafts if dry_run else ():
        click.echo(patch(relative(draft.path, top), draft.before, draft.after), nl=False)
    click.echo("\n".join(lines), err=dry_run)
