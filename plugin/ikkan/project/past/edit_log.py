"""The past edits of a project's files, as evidence of which places belong together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from ikkan.history.together import EditLog, Hunk
from ikkan.workspace.git import Repository
from ikkan.workspace.patches import patches
from ikkan.workspace.reformats import Reformats

_MOST_COMMITS = 1000


def edit_log(
    repository: Repository, root: Path, pathspecs: Sequence[str], revision: str = "HEAD", most: int = _MOST_COMMITS
) -> EditLog:
    """Its files are named relative to `root`. `pathspecs` are git's, from the top, such as `docs` or `*.md`."""
    by_file = patches(repository, revision, pathspecs, most)
    sizes = Counter(patch.commit for each in by_file.values() for patch in each)
    reformats = Reformats(repository)

    def hunks(file: str) -> Iterator[Hunk]:
        path = repository.path_of(root / file) or ""
        for patch in by_file.get(path, ()):
            if not reformats.covers(patch.commit, path):
                yield from (Hunk(patch.time, patch.commit, old, new, sizes[patch.commit]) for old, new in patch.hunks())

    return EditLog(hunks)
