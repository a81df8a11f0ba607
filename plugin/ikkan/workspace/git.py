"""A git repository, read through one `git log` and one `git cat-file --batch`.

Nothing is checked out, nothing in a commit is run, and nothing is fetched.
"""

import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from ikkan.errors import IkkanError
from ikkan.text.globs import normal_name
from ikkan.text.lazy import lazy_pattern

# A hook sets these for the folder that it started in, which would mislead git in any other.
_INHERITED = lazy_pattern(r"GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|\w+_PATHSPECS)")
# A user's own settings would change what the log says.
_DEFAULTS = ("-c", "log.follow=false", "-c", "log.diffMerges=separate", "-c", "core.quotePath=false")
_LOG = (
    "log",
    "-M",
    "-l5000",
    "--no-show-signature",
    "--no-color",
    "--no-ext-diff",
    "--no-textconv",
    "--encoding=UTF-8",
)
_FIRST_PARENTS = ("--first-parent", "-m")
_FILE_MODES = ("100644", "100755")


class NoHistoryError(IkkanError):
    """There is no history to read, or not the whole of it."""


class PartialHistoryError(NoHistoryError):
    """The repository has only a part of its history."""


class FileChange(NamedTuple):
    """What a commit did to one file. Paths are from the top of the repository."""

    old: str | None
    new: str | None
    blob: str


class Commit(NamedTuple):
    id: str
    time: int
    changes: list[FileChange]


class Repository:
    """The repository that holds `folder`. Use it in a `with` block."""

    def __init__(self, folder: Path) -> None:
        self.top = folder
        self._batch: subprocess.Popen[bytes] | None = None
        self._index: dict[str, str] = {}
        asked = ("--is-shallow-repository", "--git-path", "shallow", "--absolute-git-dir", "--show-toplevel")
        found = self.run("rev-parse", *asked)
        if found.returncode:
            raise _no_repository(folder, found.stderr)
        shallow, cuts, store, top = os.fsdecode(found.stdout).rstrip("\n").split("\n", 3)
        self.top = Path(top).resolve()
        # `git commit -a` and `git commit FILE` give their hooks an index of their own.
        index = (self.top / os.environ.get("GIT_INDEX_FILE", "")).resolve()
        if index.parent == Path(store).resolve():
            self._index = {"GIT_INDEX_FILE": str(index)}
        self.cuts = frozenset((folder / cuts).read_text("ascii").split() if shallow == "true" else ())
        """The commits of a shallow clone whose parents are missing."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._batch:
            with suppress(BrokenPipeError):
                self._batch.communicate()
        self._batch = None

    def path_of(self, path: Path) -> str | None:
        """`path` from the top of the repository ("" for the top itself), or None if it lies outside."""
        resolved = path.resolve()
        return "/".join(resolved.relative_to(self.top).parts) if resolved.is_relative_to(self.top) else None

    def commits(self, suffixes: Sequence[str], revisions: str = "HEAD", *, merged: bool = False) -> list[Commit]:
        """The first-parent commits that changed files with these suffixes, oldest first.

        The whole repository is searched, because a rename is seen only if both of its ends are.
        With `merged`, the commits that each merge brought in stand in its place.
        """
        log = self.run(
            *_LOG,
            *(("--no-merges", "--full-history") if merged else _FIRST_PARENTS),
            *("--root", "--reverse", "--raw", "-z", "--no-abbrev"),
            *("--format=%H %ct", revisions, "--"),
            *(f":(top,icase)*{suffix}" for suffix in suffixes),
        )
        if log.returncode == 0:
            return list(_parse_log(log.stdout.decode("utf-8", "replace")))
        if self.run("rev-parse", "--verify", "--quiet", "HEAD").returncode:
            raise NoHistoryError(f"the branch checked out in {self.top} has no commits", "commit the pages first")
        raise self._incomplete(_last_line(log.stderr))

    def commits_to(self, path: str, revision: str, most: int) -> list[Commit]:
        """The last first-parent commits that changed a file or a folder, newest first. They show no renames."""
        options = ("--no-renames", "--root", "--raw", "-z", "--no-abbrev", f"--max-count={most}", "--format=%H %ct")
        log = self.checked(*_LOG, *_FIRST_PARENTS, *options, revision, "--", f":(top,literal){path}")
        return list(_parse_log(log.decode("utf-8", "replace")))

    def patch_log(self, revision: str, pathspecs: Sequence[str], most: int) -> str:
        """Each commit as a NUL, its id and time, and its changed lines. Empty where there is no such history."""
        log = self.run(
            *_LOG,
            *_FIRST_PARENTS,
            *("--patch", "--unified=0", "--diff-filter=MR", "--src-prefix=a/", "--dst-prefix=b/"),
            *(f"--max-count={most}", "--format=%x00%H %ct", revision, "--", *pathspecs),
        )
        return log.stdout.decode("utf-8", "replace")

    def working_files(self, folder: Path) -> list[str]:
        """Those below a folder that are tracked or not ignored, by their names there. Some may have been deleted."""
        listing = self.run("-C", str(folder), "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return os.fsdecode(listing.stdout).split("\0")[:-1]

    def last_commit_to(self, folder: str) -> str:
        """Empty if there is none."""
        return self.run("rev-list", "-1", "HEAD", "--", f":(literal){folder}").stdout.decode().strip()

    def changed_since(self, revision: str) -> list[str]:
        """The working files that differ from a commit."""
        edited = self.run("diff", "--name-only", "-z", "--no-renames", "--no-ext-diff", revision, "--")
        added = self.run("ls-files", "-z", "--others", "--exclude-standard")
        return normal_name(os.fsdecode(edited.stdout + added.stdout)).split("\0")[:-1]

    def deleted_since(self, revision: str) -> dict[str, str]:
        """The blob of each file that a commit had and the working tree lacks. Empty for an unknown revision."""
        listed = self.run("diff-index", "--diff-filter=D", "--no-renames", "-z", revision, "--").stdout
        fields = normal_name(os.fsdecode(listed)).split("\0")
        return {name: about.split()[2] for about, name in zip(fields[::2], fields[1::2], strict=False)}

    def tree(self, revision: str) -> dict[str, str]:
        """The blob of each file in a commit."""
        return self._blobs(2, "ls-tree", "-r", "-z", "--full-tree", revision)

    def index(self) -> dict[str, str]:
        """The blob of each file that would be committed."""
        return self._blobs(1, "ls-files", "--stage", "-z")

    def _blobs(self, column: int, *arguments: str) -> dict[str, str]:
        entries = (entry.partition("\t") for entry in os.fsdecode(self.checked(*arguments)).split("\0"))
        return {normal_name(name): about.split()[column] for about, _, name in entries if about[:6] in _FILE_MODES}

    def read(self, blob: str) -> bytes:
        """The bytes of one version of a file."""
        if self._batch is None:
            self._batch = self._start("cat-file", "--batch", errors=subprocess.DEVNULL)
        assert self._batch.stdin and self._batch.stdout
        with suppress(BrokenPipeError):
            self._batch.stdin.write(f"{blob}\n".encode())
            self._batch.stdin.flush()
        header = self._batch.stdout.readline().split()
        if len(header) != 3:
            raise self._incomplete(f"object {blob} is missing")
        return self._batch.stdout.read(int(header[2]) + 1)[:-1]

    def _incomplete(self, reason: str) -> NoHistoryError:
        return PartialHistoryError(
            f"git can't read the old versions in {self.top}: {reason}",
            "if this is a partial clone, clone it again without --filter; otherwise run `git fsck`",
        )

    def checked(self, *arguments: str) -> bytes:
        """The output of a command that fails only if objects are missing."""
        done = self.run(*arguments)
        if done.returncode:
            raise self._incomplete(_last_line(done.stderr))
        return done.stdout

    def run(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        with self._start(*arguments, errors=subprocess.PIPE) as process:
            output, errors = process.communicate()
        return subprocess.CompletedProcess(arguments, process.returncode, output, errors)

    def _start(self, *arguments: str, errors: int) -> subprocess.Popen[bytes]:
        environment = {name: value for name, value in os.environ.items() if not _INHERITED.fullmatch(name)}
        # A partial clone would fetch each missing version from its remote.
        environment |= {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "LC_ALL": "C"}
        environment |= {"GIT_OPTIONAL_LOCKS": "0", **self._index}
        command = ["git", "-C", str(self.top), *_DEFAULTS, *arguments]
        try:
            return subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, env=environment
            )
        except OSError as error:
            raise NoHistoryError(f"git can't be run: {error.strerror}", "install git, and put it on PATH") from error


def _no_repository(folder: Path, errors: bytes) -> NoHistoryError:
    if b"not a git repository" in errors:
        remedy = "run ikkan in a clone of the project; `ikkan history --source folders` reads dated folders of HTML"
        return NoHistoryError(f"{folder} is not in a git repository", remedy)
    message = errors.decode("utf-8", "replace").strip()
    return NoHistoryError(f"git can't read {folder}: {message}", "see that `git log` works there")


def _last_line(errors: bytes) -> str:
    return errors.decode("utf-8", "replace").strip().rpartition("\n")[2]


def _parse_log(output: str) -> Iterator[Commit]:
    """With -z a path is a field of its own, and is never quoted."""
    fields = iter(output.split("\0"))
    changes: list[FileChange] = []
    for field in fields:
        match field.split():
            case [name, time]:
                changes = []
                yield Commit(name, int(time), changes)
            case [old_mode, new_mode, _, blob, status]:
                old = next(fields)
                new = next(fields) if status.startswith("R") else old
                # A symbolic link's blob is a path, not a page.
                was, is_now = old_mode[1:] in _FILE_MODES, new_mode in _FILE_MODES
                if was or is_now:
                    changes.append(FileChange(old if was else None, new if is_now else None, blob))
