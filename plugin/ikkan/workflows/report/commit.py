"""The commit that a report is of."""

from collections.abc import Iterable
from pathlib import Path

from ikkan.history.timeline import date_of
from ikkan.report.html.model import Commit
from ikkan.workspace.git import NoHistoryError, Repository
from ikkan.workspace.revisions import head


def commit_of(root: Path, output: Path, read: Iterable[Path] = ()) -> Commit | None:
    """A file that git doesn't track is a change only if it was `read`. The report itself never is."""
    try:
        with Repository(root) as repository:
            name = head(repository)
            time = repository.checked("rev-list", "-1", "--timestamp", name, "--").split()[0]
            counting = {*repository.tree(name), *map(repository.path_of, read)} - {repository.path_of(output)}
            return Commit(name, date_of(int(time)), not counting.isdisjoint(repository.changed_since(name)))
    except NoHistoryError:
        return None
