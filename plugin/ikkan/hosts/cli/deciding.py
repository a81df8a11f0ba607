"""Showing suggestions, and taking the user's decisions on them."""

from collections.abc import Sequence

import click

from ikkan.discovery.suggest.model import Suggestion
from ikkan.hosts.cli import output
from ikkan.hosts.cli.opening import site_json, site_line
from ikkan.project.model import Project
from ikkan.report.suggestions import closing_line, suggestion_text, suggestions_json
from ikkan.report.terminal import counted, safe
from ikkan.workflows.suggest import SuggestResult, accept, reject, suggested_file
from ikkan.workspace.disk import relative

_ANSWERS = {"a": "accept", "r": "reject", "s": "skip", "q": "quit"}


def show(project: Project, suggestions: Sequence[Suggestion], output_format: str) -> None:
    if output_format == "json":
        output.print_json(suggestions_json(suggestions, **site_json(project)))
        return
    report = output.text_report(project.root)
    listed = "".join(f"{suggestion_text(each, report)}\n\n" for each in suggestions)
    click.echo(listed + site_line(project) + closing_line(suggestions))


def decide(
    project: Project,
    result: SuggestResult,
    accepting: Sequence[str],
    rejecting: Sequence[str],
    output_format: str,
    keep: bool,
) -> None:
    """Each is a list of IDs, and `accepting` may hold `all`. `keep` is whether to keep differences."""
    listed = [each for each in result.suggestions if "all" in accepting and each.id not in rejecting]
    chosen = {each.id: each for each in listed if each.holds or keep}
    accepted = list((chosen | {name: result.named[name] for name in accepting if name != "all"}).values())
    rejected = [result.named[name] for name in dict.fromkeys(rejecting)]
    accept(project, accepted, keep_differences=keep)
    reject(project, rejected)
    if output_format == "json":
        decisions = {"accepted": [each.id for each in accepted], "rejected": [each.id for each in rejected]}
        output.print_json(suggestions_json(result.suggestions, **decisions))
        return
    for verb, suggestions in (("accepted", accepted), ("rejected", rejected)):
        for each in suggestions:
            manner = f", with {counted(len(each.findings), 'known difference')}" if keep else " as a warning"
            click.echo(safe(f"{verb} {each.id} {each.name}") + manner * (verb == "accepted" and not each.holds))
    click.echo(_summary(project, len(accepted), len(rejected)))
    if left := sum(each not in accepted for each in listed):
        click.echo(
            f"Left {counted(left, 'suggestion')} with `holds: false`, which may show a bug: see `ikkan suggest`.\n"
            "`ikkan suggest --accept all --keep-differences` takes those too, and reports only new differences."
        )


def ask(project: Project, suggestions: Sequence[Suggestion], keep: bool) -> None:
    """Each decision is saved at once, so that stopping loses none."""
    report, answers = output.text_report(project.root), []
    for number, suggestion in enumerate(suggestions, 1):
        click.echo(f"{suggestion_text(suggestion, report)}\n")
        answers.append(answer := _answer(f"{number}/{len(suggestions)}"))
        if answer == "quit":
            break
        accept(project, [suggestion] if answer == "accept" else [], keep_differences=keep)
        reject(project, [suggestion] if answer == "reject" else [])
        click.echo()
    click.echo(_summary(project, answers.count("accept"), answers.count("reject")) if suggestions else closing_line([]))


def _answer(position: str) -> str:
    while True:
        try:
            typed = click.prompt(f"{position} [a]ccept, [r]eject, [s]kip or [q]uit", default="s", err=True)
        except click.Abort:
            return "quit"
        typed = str(typed).strip().lower()
        if typed in _ANSWERS or typed in _ANSWERS.values():
            return _ANSWERS[typed[0]]


def _summary(project: Project, accepted: int, rejected: int) -> str:
    file = safe(relative(suggested_file(project), project.root))
    sentences = [
        f"Added {counted(accepted, 'constraint')} to {file}." if accepted else "",
        f"Recorded {counted(rejected, 'rejection')} in ikkan-baseline.json." if rejected else "",
    ]
    return " ".join(filter(None, sentences)) or "Nothing was accepted."
