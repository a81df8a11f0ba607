"""Code actions: apply here, apply everywhere, ignore, and make this a constraint.

Editors ask for them whenever the cursor moves, so what takes time is a command, and is worked out once it is chosen.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from lsprotocol import types as lsp

from ikkan.errors import IkkanError
from ikkan.findings import Finding, TextEdit
from ikkan.hosts.server.diagnostics import Shown, View
from ikkan.hosts.server.documents import Documents, path_of, real
from ikkan.project.checkout import Checkout
from ikkan.project.known_findings import NEVER_EXCUSED
from ikkan.report.terminal import clip, safe
from ikkan.store.baseline import baseline_file
from ikkan.workflows.fix import collide
from ikkan.workspace.unsaved import standing_in

EVERYWHERE, IGNORE, TIE = COMMANDS = "ikkan.applyEverywhere", "ikkan.ignore", "ikkan.tie"
_LONGEST_QUOTE = 40


def code_actions(view: View, params: lsp.CodeActionParams, *, versioned: bool) -> list[lsp.CodeAction]:
    """For the findings on the lines asked about. `versioned` is whether the editor takes an edit's version."""
    path, asked = path_of(params.text_document.uri), params.range
    if path is None or not any(kind in ("", lsp.CodeActionKind.QuickFix) for kind in params.context.only or [""]):
        return []
    uri = view.documents.uri(path)
    near = [
        each
        for each in view.shown.get(uri, ())
        if each.diagnostic.range.start.line <= asked.end.line and asked.start.line <= each.diagnostic.range.end.line
    ]
    under = [
        each for each in near if each.diagnostic.range.start <= asked.end and asked.start <= each.diagnostic.range.end
    ]
    with standing_in(view.unsaved):
        return [action for each in under or near for action in _actions(each, uri, view.documents, versioned)]


def run(command: str, view: View, arguments: Sequence[object], *, versioned: bool) -> lsp.WorkspaceEdit | str:
    """An edit for the editor to make, or else what was written to the disk."""
    named = (each for uri, some in view.shown.items() for each in some if _name(uri, each.finding) == list(arguments))
    if (shown := next(named, None)) is None or shown.verdict.project is None:
        raise IkkanError("that finding has changed or gone", "ask for its actions again")
    finding, edit = shown.finding, shown.verdict.edit
    project = replace(shown.verdict.project, checkout=Checkout(shown.verdict.root))
    with standing_in(view.unsaved):
        if command == EVERYWHERE:
            return _workspace_edit(_everywhere(shown), project.root, view.documents, versioned)
        if command == TIE and edit:
            from ikkan.hosts.cli.left_behind import tie
            from ikkan.workflows.suggest import suggested_file

            _require_saved(suggested_file(project), view)
            return tie(project, edit, [finding])[1][-1]
        from ikkan.workflows.ignoring import ignore_comment, record_as_known

        if comment := ignore_comment(project, finding):
            return _workspace_edit([comment], project.root, view.documents, versioned)
        _require_saved(file := baseline_file(project.settings_file), view)
        record_as_known(project, finding)
        return f"No comment can stand there, so it is recorded in {file.name}: commit that."


def _actions(shown: Shown, uri: str, documents: Documents, versioned: bool) -> Iterator[lsp.CodeAction]:
    finding, verdict, diagnostic = shown
    action = partial(lsp.CodeAction, kind=lsp.CodeActionKind.QuickFix, diagnostics=[diagnostic])

    def command(title: str, name: str) -> lsp.CodeAction:
        return action(title, command=lsp.Command(title, name, arguments=_name(uri, finding)))

    repairs = verdict.repairs(finding)
    certain = repairs([finding])[0].edits
    # Where nothing tells which of two places is right, the writer does.
    for edits in [certain] if certain else repairs.choices(finding):
        where = "here" if edits[0].file == finding.location.file else f"in {edits[0].file}"
        edit = _workspace_edit(edits, verdict.root, documents, versioned)
        yield action(f"Apply {where}: {_described(edits[0])}", edit=edit, is_preferred=bool(certain))
    if certain and _alike(shown):
        yield command("Apply everywhere", EVERYWHERE)
    if finding.kind not in NEVER_EXCUSED:
        yield command(f"Ignore {finding.rule} here", IGNORE)
    if verdict.edit and finding in verdict.edit.behind and finding.kind != "generated":
        yield command("Make this a constraint", TIE)


def _alike(shown: Shown) -> list[Finding]:
    """The others that the same change left behind, or that the same constraint found."""
    behind = shown.verdict.edit.behind if shown.verdict.edit else {}

    def origin(finding: Finding) -> object:
        cause = behind[finding].lead.cause if finding in behind else None
        return (cause.old, cause.new) if cause else finding.rule

    return [each for each in shown.verdict.findings if each != shown.finding and origin(each) == origin(shown.finding)]


def _everywhere(shown: Shown) -> list[TextEdit]:
    """Two findings may need the same edit. Of two whose edits collide, the later stays on show."""
    chosen: list[Finding] = []
    edits: dict[TextEdit, None] = {}
    for finding in shown.verdict.repairs(shown.finding)([shown.finding, *_alike(shown)]):
        if not any(collide(finding, edit, other) for edit in finding.edits if edit not in edits for other in chosen):
            chosen.append(finding)
            edits |= dict.fromkeys(finding.edits)
    return list(edits)


def _workspace_edit(edits: Sequence[TextEdit], root: Path, documents: Documents, versioned: bool) -> lsp.WorkspaceEdit:
    by_file: dict[Path, list[lsp.TextEdit]] = {}
    for edit in edits:
        path = root / edit.file
        span = lsp.Range(documents.position(path, edit.line, edit.column), documents.position(path, *edit.end))
        by_file.setdefault(path, []).append(lsp.TextEdit(span, edit.new.replace("\n", documents.newline(path))))
    if not versioned:
        return lsp.WorkspaceEdit({documents.uri(path): some for path, some in by_file.items()})
    named = lsp.OptionalVersionedTextDocumentIdentifier
    changes = [lsp.TextDocumentEdit(named(documents.uri(at), documents.version(at)), by_file[at]) for at in by_file]
    return lsp.WorkspaceEdit(document_changes=changes)


def _described(edit: TextEdit) -> str:
    old, new = (clip(safe(" ".join(text.split())), _LONGEST_QUOTE) for text in (edit.old, edit.new))
    return f"change {old} to {new}" if old and new else f"add {new}" if new else f"remove {old}"


def _name(uri: str, finding: Finding) -> list[object]:
    return [uri, finding.fingerprint, finding.location.line, finding.location.column]


def _require_saved(path: Path, view: View) -> None:
    if real(path) in view.unsaved:
        raise IkkanError(f"{path.name} has unsaved changes, and would be written to", "save it first")
