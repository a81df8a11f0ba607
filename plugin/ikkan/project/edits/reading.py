"""The edit in hand, and each commit since a date."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from ikkan.discovery.diff.changes import FilePair
from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import File
from ikkan.discovery.weights import Diff
from ikkan.history.together import Evidence, Place
from ikkan.project.edits.renames import with_renames
from ikkan.project.edits.snapshots import Version, is_code
from ikkan.project.past.edit_log import edit_log
from ikkan.project.sources.layout import holds
from ikkan.settings.model import Settings
from ikkan.text.conflicts import conflict_line
from ikkan.workspace.files import GitFiles
from ikkan.workspace.git import Commit, Repository
from ikkan.workspace.pending import Pending, pending
from ikkan.workspace.revisions import lines_with

_MOST_ANSWERS = 8

Answer = TypeVar("Answer")


class Step(NamedTuple):
    edit: Edit
    version: Version
    """After the edit."""
    notices: Sequence[str] = ()
    """What was left out, and why."""
    retyped: Callable[[Set[str]], "Step | None"] = lambda _: None
    """The step once only these files' texts have changed, with no call to git. None if all must be read again."""


class Edits:
    def __init__(self, repository: Repository, root: Path, settings: Settings) -> None:
        self._repository = repository
        self._root = root
        # Where people write HTML, they copy its footer and its menu from page to page too.
        rules = settings.content_rules
        settings = replace(settings, content_rules=rules._replace(content=rules.content or "body"))
        self._version = partial(Version, settings=settings, root=repository.path_of(root) or "", folder=root)

    def in_hand(self, base: str, *, staged: bool) -> Step:
        """From a commit to the working tree, or to git's index."""
        return self._up_to(
            base, pending(self._repository, base, staged=staged), "--cached" if staged else "--untracked"
        )

    def between(self, base: str, commit: str) -> Step:
        old, new = self._repository.tree(base), self._repository.tree(commit)
        changed = {name for name, _ in old.items() ^ new.items()}
        return self._up_to(base, Pending(GitFiles(self._repository, new), changed), commit)

    def _up_to(self, base: str, state: Pending, where: str) -> Step:
        old = {name: blob for name, blob in self._repository.tree(base).items() if name not in state.unfetched}
        before, after = self._version(GitFiles(self._repository, old)), self._version(state.files)
        conflicts = {name for name in state.unmerged if where == "--cached" or _has_markers(after, name)}
        now = {name: after.open(name) for name in after.searched if name not in conflicts}
        then = {
            name: now[name] if name in now and name not in state.changed else before.open(name)
            for name in before.searched
        }
        on_disk = partial(self._in_code, where, after)
        in_code = _remembering(partial(self._in_sparse_code, state, on_disk, after) if state.sparse else on_disk)
        past, notices = _remembering(partial(self._past, base)), list(_left_out(state, conflicts, after))

        def retyped(typed: Set[str]) -> Step | None:
            if not (typed.isdisjoint(state.unmerged) and all(map(after.stands_after, typed))):
                return None
            for name in typed:
                old = then[name] if name in then and name in state.changed else before.open(name)
                new = after.open(name)
                # Or every page that was ever typed in would be compared at each key.
                is_undone = old.source.text == new.source.text and not (old.problem or new.problem)
                (state.changed.discard if is_undone else state.changed.add)(name)
                for files, file in ((then, new if is_undone and name in now else old), (now, new)):
                    if name in files:
                        files[name] = file
            names = with_renames(sorted(state.changed - conflicts), before, after)
            edit = self._edit((before, then), (after, now), names, where, past)
            # A page that moved may have left a symbolic link in its place.
            has = edit.after.has
            snapshot = replace(edit.after, has=lambda file: has(file) or after.sources.name_of(file) in state.links)
            return Step(replace(edit, after=snapshot, in_code=in_code), after, notices, retyped)

        step = retyped(set())
        assert step is not None
        return step

    def commits(
        self, base: str | None, commits: Sequence[Commit], lasts: Callable[[Commit, str], bool] = lambda *_: True
    ) -> Iterator[tuple[Commit, Step]]:
        """Each version of a file is read once. Only the files that `lasts` accepts after a commit are compared."""
        blobs = self._repository.tree(base) if base else {}
        before = self._version(GitFiles(self._repository, blobs))
        then = {name: before.open(name) for name in before.searched}
        log = cache(lambda: edit_log(self._repository, self._root, [], most=len(commits) + Diff.MOST_COMMITS))
        later = {commit.id for commit in commits}
        for commit in commits:
            changed = {name for change in commit.changes for name in (change.old, change.new) if name}
            blobs = {name: blob for name, blob in blobs.items() if name not in changed}
            blobs |= {change.new: change.blob for change in commit.changes if change.new}
            after = self._version(GitFiles(self._repository, blobs))
            if all(change.old == change.new for change in commit.changes):
                after.keep_names_of(before)
            now = {
                name: then[name] if name in then and name not in changed else after.open(name)
                for name in after.searched
            }
            lasting = {name: file for name, file in now.items() if lasts(commit, name)}
            names = [(each.old, each.new) for each in commit.changes if each.new is None or lasts(commit, each.new)]

            def past(_: Sequence[str]) -> Callable[[Place, Place], Evidence]:
                return partial(log().evidence, skip=lambda hunk: hunk.commit in later)

            yield commit, Step(self._edit((before, then), (after, lasting), names, commit.id, past), after)
            before, then = after, now
            later.discard(commit.id)

    def _edit(
        self,
        before: tuple[Version, dict[str, File]],
        after: tuple[Version, dict[str, File]],
        names: Iterable[tuple[str | None, str | None]],
        where: str,
        past: Callable[[Sequence[str]], Callable[[Place, Place], Evidence]],
    ) -> Edit:
        pairs: list[FilePair] = [(_file(*before, old), _file(*after, new)) for old, new in names]
        snapshots = (version.snapshot(files.values()) for version, files in (before, after))
        in_code = partial(self._in_code, where, after[0])
        return Edit(next(snapshots), next(snapshots), [pair for pair in pairs if any(pair)], in_code, past)

    def _in_code(self, where: str, version: Version, names: Sequence[str]) -> set[str]:
        found = lines_with(self._repository, where, names)
        return {name for file, name in found if file not in version.pages and is_code(file)}

    def _in_sparse_code(
        self, state: Pending, on_disk: Callable[[Sequence[str]], set[str]], version: Version, names: Sequence[str]
    ) -> set[str]:
        """What was never fetched may have any name."""
        if state.unfetched:
            return set(names)
        found = lines_with(self._repository, "--cached", names)
        kept = {name for file, name in found if file in state.sparse and file not in version.pages and is_code(file)}
        return kept | on_disk(names)

    def _past(self, base: str, files: Sequence[str]) -> Callable[[Place, Place], Evidence]:
        paths = [f":(top,literal){self._repository.path_of(self._root / file)}" for file in files]
        return edit_log(self._repository, self._root, paths, base, Diff.MOST_COMMITS).evidence


def _remembering(ask_git: Callable[[Sequence[str]], Answer]) -> Callable[[Sequence[str]], Answer]:
    kept = lru_cache(_MOST_ANSWERS)(ask_git)
    return lambda names: kept(tuple(names))


def _file(version: Version, searched: dict[str, File], name: str | None) -> File | None:
    if name is None or name in searched:
        return searched.get(name or "")
    return version.open(name) if name not in version.pages and is_code(name) else None


def _has_markers(version: Version, name: str) -> bool:
    """A conflict may be resolved, and not yet added."""
    return name in version.workspace and conflict_line(version.open(name).source.text) is not None


def _left_out(state: Pending, conflicts: set[str], version: Version) -> Iterator[str]:
    yield from (f"{version.file(name)} has a merge conflict, and was left out" for name in sorted(conflicts))
    for name in sorted(state.submodules):
        if name in state.changed or any(holds(name, layout.folder) for layout in version.sources.own):
            yield f"{version.file(name)} is a submodule, and was left out: run `ikkan diff` there"
    if state.unfetched:
        yield f"this partial clone lacks {len(state.unfetched):,} of the files, which were left out"
