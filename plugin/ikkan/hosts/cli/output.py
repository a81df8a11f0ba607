"""Results go to standard output; notices and failures to standard error."""

import json
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from ikkan.errors import IkkanError
from ikkan.findings import Finding
from ikkan.report.json import findings_json
from ikkan.report.terminal import paint, safe, safe_json, safe_lines
from ikkan.report.text import TextReport
from ikkan.workspace.disk import read_source, relative

if TYPE_CHECKING:
    from ikkan.project.known_findings import Excused
    from ikkan.project.model import Project


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def text_report(root: Path) -> TextReport:
    """For a project's findings on standard output."""
    way = relative(root, Path.cwd())
    way = root.as_posix() if way.startswith("../..") else way
    return TextReport(has_colour(sys.stdout), "" if way == "." else f"{way}/")


def print_json(value: Any, *, one_line: bool = False) -> None:
    text = json.dumps(value, indent=None if one_line else 2, ensure_ascii=False)
    # Escapes keep it valid in any encoding, and keep C1 controls off the terminal.
    if (sys.stdout.encoding or "").lower() not in ("utf-8", "utf8") or not text.replace("\n", "").replace(
        "\u3000", ""
    ).isprintable():
        text = json.dumps(value, indent=None if one_line else 2)
    click.echo(safe_json(text))


def print_findings(
    findings: Sequence[Finding],
    output_format: str,
    project: "Project",
    closing_line: str,
    excused: "Excused | None" = None,
    *,
    as_text: Callable[[], str] | None = None,
    about: Callable[[Finding], dict[str, Any]] = lambda _: {},
    repaired: Callable[[Sequence[Finding]], list[Finding]] = list,
    **more_json: Any,
) -> None:
    """With `excused`, also what the baseline and the comments did.

    `as_text` lays the findings out another way, and `about` gives a finding further keys in JSON. `repaired` adds
    their edits, for the formats that have them.
    """
    findings = repaired(findings) if output_format in ("json", "sarif", "rdjson") else findings
    report, fixed = text_report(project.root), ""
    if excused:
        closing_line += report.excused(*excused.counts)
        fixed = "".join(f"{report.fixed(entry.file, entry.message, entry.rule)}\n" for entry in excused.fixed)
        more_json |= excused_json(excused)
    if output_format == "json":
        whole = findings_json(findings, **more_json)
        for finding, written in zip(findings, whole["findings"], strict=True):
            written |= about(finding)
        print_json(whole)
    elif output_format == "text":
        click.echo((as_text() if as_text else report.findings(findings)) + (fixed and f"{fixed}\n") + closing_line)
    else:
        _print_for_service(findings, output_format, project)
        click.echo(fixed + closing_line, err=True)


def _print_for_service(findings: Sequence[Finding], output_format: str, project: "Project") -> None:
    from importlib.metadata import version

    from ikkan.report.services import ServiceReport

    root = project.root
    report = ServiceReport(_folder_in_repository(root), relative(project.settings_file, root))
    if output_format == "github":
        # GitHub reads UTF-8, also on Windows, where a pipe has the system's code page.
        click.echo("".join(f"{line}\n" for line in report.github(findings)).encode("utf-8", "replace"), nl=False)
    elif output_format == "rdjson":
        from ikkan.report.reviewdog import rdjson

        print_json(rdjson(report, findings, cache(partial(_text_of, root))))
    else:
        print_json(report.gitlab(findings) if output_format == "gitlab" else report.sarif(findings, version("ikkan")))


def _text_of(root: Path, file: str) -> str:
    try:
        return read_source(root / file, root).text
    except IkkanError:  # that is what its finding says
        return ""


def _folder_in_repository(root: Path) -> str:
    """A checkout may come without .git. Then the service's own folder is the top, or else the working directory."""
    root = root.resolve()
    tops = [folder for folder in (root, *root.parents) if (folder / ".git").exists()]
    tops += [
        Path(os.environ.get(name) or ".").resolve()
        for name in ("GITHUB_WORKSPACE", "CI_PROJECT_DIR")
        if name in os.environ
    ]
    return next((relative(root, top) for top in (*tops, Path.cwd()) if root.is_relative_to(top)), ".")


def excused_json(excused: "Excused") -> dict[str, Any]:
    fixed = [{key: value for key, value in asdict(entry).items() if key != "context"} for entry in excused.fixed]
    return {"baseline": {"known": len(excused.known), "fixed": fixed}, "ignored": len(excused.ignored)}


def print_notices(notices: Iterable[str], label: str = "warning") -> None:
    for notice in notices:
        click.echo(f"{paint(label, 'yellow', has_colour(sys.stderr))}: {safe(notice)}", err=True)


def print_failure(error: Exception) -> None:
    if isinstance(error, IkkanError):
        text = str(error)
    else:
        text = "ikkan failed unexpectedly; please report this:\n" + "".join(traceback.format_exception(error)).rstrip()
    click.echo(f"{paint('error', 'red', has_colour(sys.stderr))}: {safe_lines(text)}", err=True)


def exit_status(findings: Iterable[Finding], strict: bool) -> int:
    return int(any(strict or finding.severity == "error" for finding in findings))
