"""Every version of some pages' sources, as `translations` follows them."""

import posixpath
from collections.abc import Callable, Collection, Iterator
from functools import partial

from ikkan.discovery.translations.trail import Revision
from ikkan.document.page import Page
from ikkan.errors import UnreadableError
from ikkan.text.decoding import decode
from ikkan.text.endings import HTML_ENDINGS
from ikkan.text.globs import normal_name
from ikkan.workspace.git import Commit, FileChange, Repository
from ikkan.workspace.reformats import Reformats


class Revisions:
    """One `git log`. A version is read when it is asked for."""

    def __init__(self, repository: Repository, endings: Collection[str]) -> None:
        self._repository = repository
        self._commits = repository.commits(sorted(endings))
        self._reformats = Reformats(repository)
        self._blobs: dict[str, list[tuple[int, str, str]]] = {}
        """For each file, by its last name: its steps, each with its blob and its name then."""
        for step, commit in enumerate(self._commits):
            changes = list(_with_conversions(commit))
            # Every old name is given up before a new one is taken, as one commit may pass a name along.
            former = [self._blobs.pop(normal_name(change.old), []) if change.old else [] for change in changes]
            for change, blobs in zip(changes, former, strict=True):
                if change.new:
                    is_same = blobs and blobs[-1][1] == change.blob
                    version = step, change.blob, change.new
                    self._blobs[normal_name(change.new)] = blobs if is_same else [*blobs, version]

    def created(self, name: str) -> int:
        """The step at which a file first stood there."""
        return self._blobs[name][0][0] if name in self._blobs else len(self._commits)

    def is_tracked(self, name: str) -> bool:
        return name in self._blobs

    def of(self, name: str, page: Page, read: Callable[[bytes], Page]) -> list[Revision]:
        """Oldest first, with the page as it stands last. `read` makes a page of an older version."""
        revisions = []
        for step, blob, path in self._blobs.get(name, ()):
            commit, text = self._commits[step], partial(self._text, name, blob)
            older, is_reformat = partial(self._page, read, blob), self._reformats.covers(commit.id, path)
            revisions.append(Revision(step, commit.id, commit.time, text, older, is_reformat))
        if not revisions or revisions[-1].text() != page.source.own_text:
            revisions.append(Revision(len(self._commits), "", 0, lambda: page.source.own_text, lambda: page))
        return revisions

    def _page(self, read: Callable[[bytes], Page], blob: str) -> Page:
        return read(self._repository.read(blob))

    def _text(self, name: str, blob: str) -> str:
        try:
            return decode(self._repository.read(blob), name, markup=name.lower().endswith(HTML_ENDINGS))
        except UnreadableError:
            return ""


def _with_conversions(commit: Commit) -> Iterator[FileChange]:
    """Git sees no rename where a page got another ending and was rewritten for it."""
    gone = {posixpath.splitext(each.old)[0]: each.old for each in commit.changes if each.old and not each.new}
    converted = {
        each.new: gone.pop(stem)
        for each in commit.changes
        if each.new and not each.old and (stem := posixpath.splitext(each.new)[0]) in gone
    }
    for change in commit.changes:
        if change.new or change.old not in converted.values():
            yield change._replace(old=change.old or converted.get(change.new or ""))
