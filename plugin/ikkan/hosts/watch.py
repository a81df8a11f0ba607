"""`ikkan watch`: a verdict after every save."""

import signal
import time
from dataclasses import asdict

import click

from ikkan.hosts.cli import output
from ikkan.hosts.cli.streams import end_with_the_reader
from ikkan.hosts.watching import STOP_SIGNALS, Waiter
from ikkan.report.json import findings_json
from ikkan.session.failures import failure_findings
from ikkan.session.incremental import Round, WarmProject


def watch_project(project: WarmProject, output_format: str, *, poll: bool) -> None:
    """Until it is interrupted, or nothing reads its output."""
    end_with_the_reader()
    for each in STOP_SIGNALS:
        signal.signal(each, signal.default_int_handler)  # so that a build under way removes its folder
    said: list[str] = []
    with Waiter(project.follower, lambda notice: output.print_notices([notice]), poll=poll) as waiter:
        while True:
            said = _check_and_print(project, output_format, said)
            waiter.wait()


def _check_and_print(project: WarmProject, output_format: str, said: list[str]) -> list[str]:
    """Returns the notices and notes, which aren't repeated while they stand."""
    try:
        done = project.check()
    except Exception as error:
        output.print_failure(error)
        if output_format == "json":
            output.print_json(findings_json(failure_findings(error, "ikkan.yml"), new=[], fixed=[]), one_line=True)
        else:
            click.echo(f"[{time.strftime('%H:%M:%S')}] Not checked. Waiting for the next save.")
        return said
    result = done.result
    output.print_notices((note for note in result.notes if note not in said), "note")
    output.print_notices(notice for notice in result.notices if notice not in said)
    if output_format == "json":
        _print_json(done)
    else:
        _print_text(done, project)
    return result.notes + result.notices


def _print_json(done: Round) -> None:
    more = output.excused_json(done.result.excused) | {
        "summary": asdict(done.result.summary),
        "new": [finding.fingerprint for finding in done.new],
        "fixed": [finding.fingerprint for finding in done.fixed],
    }
    if done.suggestions is not None:
        from ikkan.report.suggestions import suggestion_json

        more["suggestions"] = list(map(suggestion_json, done.suggestions))
    output.print_json(findings_json(done.result.findings, **more), one_line=True)


def _print_text(done: Round, project: WarmProject) -> None:
    report, result = output.text_report(project.root), done.result
    fixed = "".join(f"{report.fixed(each.location.file, each.message, each.rule)}\n" for each in done.fixed)
    counts = [f"{len(each):,} {word}" for each, word in ((done.new, "new"), (done.fixed, "fixed")) if each]
    news = f"{', '.join(counts)}. " if counts else ""
    closing_line = report.summary(result.findings, result.summary, result.compared, result.changed)
    closing_line += report.excused(*result.excused.counts)
    for suggestion in done.suggestions or ():
        from ikkan.report.suggestions import suggestion_text

        accept = f"To keep the two in step: ikkan suggest --accept {suggestion.id}"
        click.echo(f"The text just saved is also elsewhere.\n{suggestion_text(suggestion, report)}\n\n{accept}\n")
    click.echo(f"{report.findings(done.new)}{fixed}[{time.strftime('%H:%M:%S')}] {news}{closing_line}")
