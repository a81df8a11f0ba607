"""An editor without a screen: pygls' client, talking to a real `ikkan server`. The tests use it too."""

import asyncio
import re
import sys
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

PATIENCE = 120
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LINES = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")


class Editor:
    """Files are named from `root`. It counts positions by itself, with nothing of the server's."""

    def __init__(self, root: Path, loop: asyncio.AbstractEventLoop) -> None:
        self.root, self.client, self._loop = root, LanguageClient("editor", "1"), loop
        self.texts: dict[str, str] = {}
        self.versions: dict[str, int] = {}
        self.diagnostics: dict[str, list[lsp.Diagnostic]] = {}
        self.judged: list[tuple[str, int | None]] = []
        self.messages: list[str] = []
        self.errors: list[Exception] = []
        self._heard = asyncio.Event()
        # lsprotocol would take an action that has a command for a command.
        converter = self.client.protocol._converter
        either = lsp.Command | lsp.CodeAction
        converter.register_structure_hook(either, lambda action, _: converter.structure(action, lsp.CodeAction))
        self.client.report_server_error = lambda error, _: self.errors.append(error)

        @self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params: lsp.PublishDiagnosticsParams) -> None:
            self.diagnostics[self.name(params.uri)] = list(params.diagnostics)
            self.judged.append((self.name(params.uri), params.version))
            self._heard.set()

        @self.client.feature(lsp.WORKSPACE_APPLY_EDIT)
        def edited(params: lsp.ApplyWorkspaceEditParams) -> lsp.ApplyWorkspaceEditResult:
            self.apply(params.edit)
            return lsp.ApplyWorkspaceEditResult(True)

        self.client.feature(lsp.WINDOW_SHOW_MESSAGE)(lambda params: self.messages.append(params.message))
        self.client.feature(lsp.WINDOW_LOG_MESSAGE)(lambda _: None)

    def start(self, arguments: Iterable[str], encodings: list[str] | None) -> None:
        self.wait(self.client.start_io(sys.executable, "-m", "ikkan", "server", *arguments, cwd=self.root.parent))
        self.process = self.client._server
        capabilities = lsp.ClientCapabilities(
            general=lsp.GeneralClientCapabilities(position_encodings=encodings),
            workspace=lsp.WorkspaceClientCapabilities(
                workspace_edit=lsp.WorkspaceEditClientCapabilities(document_changes=encodings is not None)
            ),
        )
        answer = self.wait(self.client.initialize_async(lsp.InitializeParams(capabilities, root_uri=self.uri(""))))
        self.encoding = answer.capabilities.position_encoding
        self.client.initialized(lsp.InitializedParams())

    def wait(self, awaited: Awaitable[Any]) -> Any:
        return self._loop.run_until_complete(asyncio.wait_for(awaited, PATIENCE))

    def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._heard.clear()
            self.wait(self._heard.wait())

    def uri(self, name: str) -> str:
        return (self.root / name).as_uri()

    def name(self, uri: str) -> str:
        return Path(to_fs_path(uri)).relative_to(self.root).as_posix()

    def text(self, name: str) -> str:
        path = self.root / name
        return self.texts[name] if name in self.texts else path.read_bytes().decode() if path.exists() else ""

    def type(self, name: str, text: str) -> None:
        """Opens the file if need be, and gives it this text. It doesn't wait."""
        if name not in self.texts:
            item = lsp.TextDocumentItem(self.uri(name), "markdown", self.versions.get(name, 0), self.text(name))
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.texts[name], self.versions[name] = text, self.versions.get(name, 0) + 1
        document = lsp.VersionedTextDocumentIdentifier(self.versions[name], self.uri(name))
        change = lsp.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))

    def save(self, name: str) -> None:
        (self.root / name).parent.mkdir(exist_ok=True)
        (self.root / name).write_bytes(self.texts[name].encode())
        self.client.text_document_did_save(lsp.DidSaveTextDocumentParams(self._document(name)))

    def close(self, name: str) -> None:
        del self.texts[name]
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(self._document(name)))

    def actions(self, name: str, span: lsp.Range) -> list[lsp.CodeAction]:
        params = lsp.CodeActionParams(self._document(name), span, lsp.CodeActionContext([]))
        return self.wait(self.client.text_document_code_action_async(params))

    def choose(self, action: lsp.CodeAction) -> None:
        if action.edit:
            self.apply(action.edit)
        if command := action.command:
            params = lsp.ExecuteCommandParams(command.command, arguments=command.arguments)
            self.wait(self.client.workspace_execute_command_async(params))

    def apply(self, edit: lsp.WorkspaceEdit) -> None:
        versioned = {each.text_document.uri: each.edits for each in edit.document_changes or ()}
        for uri, edits in (edit.changes or versioned).items():
            text = self.text(name := self.name(uri))
            for each in sorted(edits, key=lambda each: each.range.start)[::-1]:
                start, end = (self._offset(name, at) for at in (each.range.start, each.range.end))
                text = text[:start] + each.new_text + text[end:]
            self.type(name, text)

    def references(self, name: str, at: str) -> list[tuple[str, str]]:
        """With the cursor at the start of a text: each place's file, and what it says."""
        *above, before = _LINES.findall(self.text(name).partition(at)[0] + "-")[:-1]
        codec, width = _UNITS[self.encoding]
        position = lsp.Position(len(above), len(before[:-1].encode(codec)) // width)
        params = lsp.ReferenceParams(lsp.ReferenceContext(False), self._document(name), position)
        found = self.wait(self.client.text_document_references_async(params))
        return [(self.name(each.uri), self.marked(self.name(each.uri), each.range)) for each in found]

    def marked(self, name: str, span: lsp.Range) -> str:
        return self.text(name)[self._offset(name, span.start) : self._offset(name, span.end)]

    def findings(self) -> list[tuple[Any, ...]]:
        """Once all that was sent has been judged, as `comparable` gives a command's."""
        self.actions("none", lsp.Range(lsp.Position(0, 0), lsp.Position(0, 0)))  # it is answered after the verdict
        return sorted(
            (
                self._place(name, each.range),
                each.code,
                lsp.DiagnosticSeverity(each.severity).name.lower(),
                each.message.partition("\n")[0],
                [(self._place(self.name(to.location.uri), to.location.range), to.message) for to in related],
            )
            for name, diagnostics in self.diagnostics.items()
            for each in diagnostics
            for related in [each.related_information or ()]
        )

    def _document(self, name: str) -> lsp.TextDocumentIdentifier:
        return lsp.TextDocumentIdentifier(self.uri(name))

    def _before(self, name: str, position: lsp.Position) -> tuple[str, str]:
        """The lines above it, and its own up to it."""
        lines, (codec, width) = _LINES.findall(self.text(name)), _UNITS[self.encoding]
        own = lines[position.line].encode(codec)[: position.character * width].decode(codec)
        return "".join(lines[: position.line]), own

    def _offset(self, name: str, position: lsp.Position) -> int:
        return sum(map(len, self._before(name, position)))

    def _place(self, name: str, span: lsp.Range) -> str:
        return f"{name}:{span.start.line + 1}:{len(self._before(name, span.start)[1]) + 1}"


def comparable(findings: Iterable[dict[str, Any]]) -> list[tuple[Any, ...]]:
    """The findings of `--format json`."""
    place = "{file}:{line}:{column}".format_map
    return sorted(
        (
            place(each["location"]),
            each["rule"],
            each["severity"],
            each["message"],
            [(place(other), other["note"]) for other in each["related"]],
        )
        for each in findings
    )


@contextmanager
def editing(root: Path, *arguments: str, encodings: list[str] | None = None) -> Iterator[Editor]:
    """The server must end well, and have sent nothing but the protocol."""
    loop = asyncio.new_event_loop()
    editor = Editor(root, loop)
    asyncio.set_event_loop(loop)
    try:
        editor.start(arguments, encodings)
        yield editor
        editor.wait(editor.client.shutdown_async(None))
        editor.client.exit(None)
        assert (editor.wait(editor.process.wait()), editor.errors) == (0, [])
    finally:
        if editor.process.returncode is None:
            editor.process.kill()
        editor.wait(editor.client.stop())
        asyncio.set_event_loop(None)
        loop.close()
