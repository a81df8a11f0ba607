"""What `ikkan fix` says of a repair, and of what it left."""

from collections.abc import Callable, Sequence
from difflib import unified_diff

from ikkan.findings import Finding, Location, TextEdit, edited
from ikkan.report.terminal import counted, paint, safe
from ikkan.report.text import TextReport


def fixed_line(report: TextReport, finding: Finding) -> str:
    first = finding.edits[0]
    place = safe(report.place(Location(first.file, first.line, first.column)))
    done = ", ".join(dict.fromkeys(_done(edit) for edit in finding.edits if any(map(str.isalnum, edit.old + edit.new))))
    return f"{place}: {paint('fixed', 'green', report.colour)}: {safe(done or _done(first))} [{safe(finding.rule)}]"


def _done(edit: TextEdit) -> str:
    old, new = (
        f'"{text}"' if " " in text else text for text in (" ".join(each.split()) for each in (edit.old, edit.new))
    )
    return f"{old} to {new}" if old and new else f"added {new}" if new else f"removed {old}"


def left_line(report: TextReport, finding: Finding, why: str) -> str:
    place = safe(report.place(finding.location))
    said = safe(f"{finding.message} [{finding.rule}]" + (f"; {why}" if why else ""))
    return f"{place}: {paint('left', 'yellow', report.colour)}: {said}"


def closing_line(fixed: int, files: int, left: int, *, dry_run: bool) -> str:
    done = f"{'Would fix' if dry_run else 'Fixed'} {counted(fixed, 'finding')} in {counted(files, 'file')}."
    if not fixed:
        return f"Fixed nothing, and left {counted(left, 'finding')} to you." if left else "Nothing to fix."
    return f"{done} Left {left:,} to you." if left else done


def preview(report: TextReport, edits: Sequence[TextEdit], text_of: Callable[[str], str]) -> str:
    """The lines that go and come, file by file."""
    lines = []
    for file in dict.fromkeys(edit.file for edit in edits):
        own = [edit for edit in edits if edit.file == file]
        old, new = (text.split("\n") for text in (text_of(file), edited(text_of(file), own) or ""))
        changed = [line for line in list(unified_diff(old, new, n=0))[2:] if line[0] in "+-"]
        lines.append(safe(f"{report.prefix}{file}:{own[0].line}"))
        colours = {"+": "green", "-": "red"}
        lines += [paint(safe(f"  {line[0]} {line[1:]}"), colours[line[0]], report.colour) for line in changed]
    return "\n".join(lines)
