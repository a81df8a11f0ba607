"""The work behind the protocol. Only the newest texts are judged, and requests are answered from their verdict."""

import _thread
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, TypeVar

from lsprotocol import types as lsp
from pygls.workspace import PositionCodec

from ikkan.hosts.server.diagnostics import View, shown_by_uri
from ikkan.hosts.server.documents import Buffer, Documents, path_of
from ikkan.session.failures import failure_findings
from ikkan.session.live import LiveProject, Verdict
from ikkan.workflows.garbage import without_collecting

Answer = TypeVar("Answer")

_LEAST_PAUSE = 1.0
_PAUSE_PER_LOOK = 50
"""So that looking at the disk takes a fiftieth of the time at most."""


class Editor(NamedTuple):
    """What the editor has open."""

    folders: Sequence[Path]
    buffers: Sequence[Buffer]
    codec: PositionCodec


class Worker:
    """`run` does the work. The other methods are for the protocol's thread, and return at once."""

    def __init__(self, project_in: Callable[[Path], LiveProject], notify: Callable[[str, object], None]) -> None:
        self._project_in, self._notify = project_in, notify
        self._projects: dict[Path, LiveProject] = {}
        self._editor = self._judged = Editor((), (), PositionCodec())
        self._view = View(Documents((), PositionCodec()), {}, (), {})
        self._requests: deque[tuple[Callable[[View], Any], Future[Any]]] = deque()
        self._woken = Event()
        self._next_look = 0.0
        self._saved: Mapping[Path, str] = {}
        self._published: dict[Path | None, lsp.PublishDiagnosticsParams] = {}
        self._said: set[str] = set()

    def update(self, editor: Editor) -> None:
        self._editor = editor
        self._woken.set()

    def look_at_the_disk(self) -> None:
        self._next_look = 0
        self._woken.set()

    def ask(self, answer: Callable[[View], Answer]) -> Future[Answer]:
        future: Future[Answer] = Future()
        self._requests.append((answer, future))
        self._woken.set()
        return future

    def stop(self) -> None:
        """Also in the middle of a build."""
        _thread.interrupt_main()
        self._woken.set()

    def run(self) -> None:
        while True:
            self._woken.clear()
            if self._editor is not self._judged:
                self._judge()
                if self._next_look:  # unless it was asked for, it waits for a pause in the typing
                    self._next_look = max(self._next_look, time.monotonic() + _LEAST_PAUSE)
            elif time.monotonic() >= self._next_look:
                self._look()
            elif self._requests:
                self._answer(*self._requests.popleft())
            else:
                self._woken.wait(self._next_look - time.monotonic())

    def _look(self) -> None:
        """Many editors don't tell of a commit, or of a file that another program wrote."""
        started = self._next_look = time.monotonic()
        has_changed = [project.is_out_of_date() for project in self._projects.values()]
        if self._next_look:  # or another look was asked for meanwhile
            self._next_look = time.monotonic() + max(_LEAST_PAUSE, _PAUSE_PER_LOOK * (time.monotonic() - started))
        if any(has_changed):
            self._judge()

    @without_collecting()
    def _judge(self) -> None:
        editor = self._editor
        documents = Documents(editor.buffers, editor.codec)
        unsaved = documents.unsaved(self._saved)
        self._saved = {path: text for path, text in self._saved.items() if path in documents.buffers}
        self._saved |= documents.saved()
        self._projects = {folder: each for folder, each in self._projects.items() if folder in editor.folders}
        verdicts = []
        for folder in editor.folders:
            verdict = self._verdict(folder, unsaved, lambda: self._editor is not editor)
            if verdict is None or self._editor is not editor:
                return
            verdicts.append(verdict)
        self._judged, self._view = editor, View(documents, unsaved, verdicts, shown_by_uri(verdicts, documents))
        self._publish()
        self._tell(verdicts)

    def _verdict(self, folder: Path, unsaved: Mapping[Path, str], is_superseded: Callable[[], bool]) -> Verdict | None:
        try:
            if folder not in self._projects:
                self._projects[folder] = self._project_in(folder)
        except Exception as error:
            return Verdict(folder, failure_findings(error, "ikkan.yml"))
        return self._projects[folder].verdict(unsaved, is_superseded)

    def _publish(self) -> None:
        """Only what changed. A text that was typed in comes last, so its version says that all has been sent."""
        view, before = self._view, self._published
        versions = {buffer.uri: buffer.version for buffer in view.documents.buffers.values()}
        # By path: an editor may spell an open file's URI otherwise, and clearing one spelling clears both.
        now = self._published = {
            path_of(uri): lsp.PublishDiagnosticsParams(
                uri, [each.diagnostic for each in view.shown.get(uri, ())], versions.get(uri)
            )
            for uri in (*view.shown, *versions)
        }
        cleared = [lsp.PublishDiagnosticsParams(before[path].uri, []) for path in before if path not in now]
        changed = [path for path in now if now[path] != before.get(path)]
        changed.sort(key=lambda path: now[path].version != (before[path].version if path in before else None))
        for params in (*cleared, *(now[path] for path in changed)):
            self._notify(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    def _tell(self, verdicts: Sequence[Verdict]) -> None:
        """Nothing is repeated while it stands."""
        notices = {notice for verdict in verdicts for notice in verdict.notices}
        warnings = {verdict.warning for verdict in verdicts if verdict.warning}
        for notice in sorted(notices - self._said):
            self._notify(lsp.WINDOW_LOG_MESSAGE, lsp.LogMessageParams(lsp.MessageType.Info, notice))
        for warning in sorted(warnings - self._said):
            self._notify(lsp.WINDOW_SHOW_MESSAGE, lsp.ShowMessageParams(lsp.MessageType.Warning, f"ikkan: {warning}"))
        self._said = notices | warnings

    def _answer(self, answer: Callable[[View], Answer], future: Future[Answer]) -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(answer(self._view))
            except Exception as error:
                future.set_exception(error)
