"""What edits left behind, as text: each edit with its old and new words, and under it the places."""

import shlex
from collections import defaultdict
from collections.abc import Mapping, Sequence

from ikkan.discovery.diff.leads import Cause
from ikkan.discovery.diff.model import Behind, DiffSummary, Past
from ikkan.discovery.diff.statements import Statement
from ikkan.findings import Finding, Location, Related
from ikkan.report.json import Json
from ikkan.report.terminal import clip, counted, paint, safe
from ikkan.report.text import TextReport

ID_LENGTH = 8
_WIDTH, _LEAD = 110, 40
_WITH_EXCERPTS = 5
"""The further places of one edit get no excerpt."""


def by_edit(findings: Sequence[Finding], behind: Mapping[Finding, Behind]) -> dict[Cause, list[Finding]]:
    """The newest edits come first, and those of one commit in the order of their files."""
    groups: dict[Cause, list[Finding]] = defaultdict(list)
    causes: dict[Related, Cause] = {}  # several rules may each have seen one edit
    for finding in findings:
        if finding in behind:
            groups[causes.setdefault(finding.related[0], behind[finding].lead.cause)].append(finding)

    def order(cause: Cause) -> tuple[int, str, Location]:
        first = groups[cause][0]
        past = behind[first].past or Past("", 0)
        return past.days, past.commit, first.related[0].location

    return {cause: groups[cause] for cause in sorted(groups, key=order)}


def old_and_new(cause: Cause) -> tuple[str, str]:
    """The edited text. Either is empty if there was, or is, none."""
    former, statement = cause.former, cause.spot.statement
    old = _around(former, cause.old) if cause.old and former and cause.kind != "count" else ""
    new = _around(statement, cause.spot.text) if cause.new and statement is not former else ""
    if cause.kind == "count" and (statement.file is former.file if former else int(cause.new) < int(cause.old)):
        return _around(statement, cause.spot.text), ""  # the item or the page that went
    return ("", "") if old == new else (old, new)  # a page that only moved


def grouped(report: TextReport, findings: Sequence[Finding], behind: Mapping[Finding, Behind]) -> str:
    text = "".join(_group(report, *group) for group in by_edit(findings, behind).items())
    return report.findings([finding for finding in findings if finding not in behind]) + text


def _group(report: TextReport, cause: Cause, findings: list[Finding]) -> str:
    edit = findings[0].related[0]
    lines = [paint(f"{report.place(edit.location)}: {safe(edit.note)}", "cyan", report.colour)]
    for sign, style, text in zip("-+", ("red", "green"), old_and_new(cause), strict=True):
        lines += [paint(f"  {sign} {text}", style, report.colour)] if text else []
    for number, finding in enumerate(findings):
        lines.append(report.headline(finding))
        lines += report.excerpt(finding.location, "^", "yellow") if number < _WITH_EXCERPTS else []
        lines.append(paint(f"  id: {finding.fingerprint[:ID_LENGTH]}", "dim", report.colour))
    return "\n".join(lines) + "\n\n"


def hint(command: Sequence[str]) -> str:
    """`command` finds the same findings again."""
    return f"`{safe(shlex.join(command))} --tie ID` keeps two places in step; `--may-differ ID` lets them differ.\n"


def past_json(behind: Behind | None) -> Json:
    return {"commit": behind.past.commit, "age_days": behind.past.days} if behind and behind.past else {}


def _around(statement: Statement, part: str) -> str:
    """The statement or, where it is long, the stretch with this part. A link's target is shown after its label."""
    targets = (f"{each.label} <{each.href}>" for each in statement.addresses if part in each.href)
    text = statement.text if part in statement.text else next(targets, statement.text)
    start = max(0, text.find(part))
    return clip(clip(safe(text[:start]), _LEAD, keep_end=True) + safe(text[start:]), _WIDTH)


def closing_line(report: TextReport, findings: Sequence[Finding], summary: DiffSummary) -> str:
    return f"{report.verdict(findings)}. {summary_text(summary)}"


def summary_text(summary: DiffSummary, command: str = "ikkan diff") -> str:
    pages, files = counted(summary.pages, "page"), counted(summary.changed_files, "changed file")
    read = f"Compared {files} with {pages}."
    if summary.commits is not None:
        read = f"Followed {counted(summary.commits, 'commit')} to today's {pages}."
    elif not summary.changed_files:
        read = f"No page, code or data has changed: `{command} --since 1y` looks at past commits."
    allowed = f" Passed over {counted(summary.may_differ, 'place')} that may differ." if summary.may_differ else ""
    doubted = f" `{command} --all` shows {counted(summary.doubted, 'less certain place')}." if summary.doubted else ""
    return read + allowed + doubted
