"""What the server says and answers."""

import asyncio
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from ikkan.errors import IkkanError
from ikkan.hosts.server import actions
from ikkan.hosts.server.diagnostics import View
from ikkan.hosts.server.documents import Buffer, path_of
from ikkan.hosts.server.references import references
from ikkan.hosts.server.worker import Answer, Editor, Worker
from ikkan.session.live import LiveProject

_OF_TEXTS = (lsp.TEXT_DOCUMENT_DID_OPEN, lsp.TEXT_DOCUMENT_DID_CHANGE, lsp.TEXT_DOCUMENT_DID_CLOSE)


class Server(LanguageServer):
    def __init__(self, project_in: Callable[[Path], LiveProject], folder: Path | None) -> None:
        # Whole texts: pygls would apply a partial change to lines that it cuts otherwise than editors do.
        super().__init__("ikkan", version("ikkan"), lsp.TextDocumentSyncKind.Full)
        self.worker = Worker(project_in, self._notify)
        self.was_shut_down = False
        self._folder, self._started_in = folder, Path.cwd()
        # pygls marks its handlers with attributes, which a bound method can't take.
        for method in (lsp.INITIALIZED, *_OF_TEXTS, lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS):
            self.feature(method)(partial(self._changed))
        self.feature(lsp.TEXT_DOCUMENT_DID_SAVE)(partial(self._saved))
        self.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)(partial(self._saved))
        self.feature(lsp.WORKSPACE_DID_CHANGE_CONFIGURATION)(lambda _: None)
        self.feature(lsp.SHUTDOWN)(partial(self._shut_down))
        self.feature(lsp.TEXT_DOCUMENT_REFERENCES)(partial(self._references))
        kinds = lsp.CodeActionOptions(code_action_kinds=[lsp.CodeActionKind.QuickFix])
        self.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, kinds)(partial(self._code_actions))
        for name in actions.COMMANDS:
            self.command(name)(self._command(name))

    def _changed(self, _: object) -> None:
        self._loop = asyncio.get_running_loop()
        workspace = self.workspace
        buffers = [Buffer(each.uri, each.source, each.version) for each in workspace.text_documents.values()]
        uris = [each.uri for each in workspace.folders.values()] or [workspace.root_uri or ""]
        folders = [self._folder] if self._folder else list(filter(None, map(path_of, uris))) or [self._started_in]
        self.worker.update(Editor(folders, buffers, workspace.position_codec))

    def _saved(self, params: object) -> None:
        self.worker.look_at_the_disk()
        self._changed(params)

    def _shut_down(self, _: object) -> None:
        self.was_shut_down = True

    def _notify(self, method: str, params: object) -> None:
        """From the worker's thread."""
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self.protocol.notify, method, params)

    async def _ask(self, answer: Callable[[View], Answer]) -> Answer:
        return await asyncio.wrap_future(self.worker.ask(answer))

    async def _references(self, params: lsp.ReferenceParams) -> list[lsp.Location]:
        return await self._ask(lambda view: references(view, params))

    async def _code_actions(self, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
        return await self._ask(lambda view: actions.code_actions(view, params, versioned=self._takes_versions))

    def _command(self, name: str) -> Callable[..., Any]:
        async def run(*arguments: Any) -> None:
            try:
                done = await self._ask(lambda view: actions.run(name, view, arguments, versioned=self._takes_versions))
            except IkkanError as error:
                self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, f"ikkan: {error}"))
                return
            if isinstance(done, str):
                self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Info, done))
                self._saved(None)
            else:
                await self.workspace_apply_edit_async(lsp.ApplyWorkspaceEditParams(done))

        return run

    @property
    def _takes_versions(self) -> bool:
        workspace = self.client_capabilities.workspace
        return bool(workspace and workspace.workspace_edit and workspace.workspace_edit.document_changes)
