"""The lines that past commits changed, from one `git log --patch`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ikkan.text.globs import normal_name
from ikkan.text.lazy import lazy_pattern
from ikkan.workspace.git import Repository

_NAME = lazy_pattern(r"(?m)^(rename from|rename to|\+\+\+ b/) ?(.*?)\t?$")


class Patch(NamedTuple):
    """What one commit did to one file that was there before."""

    time: int
    commit: str
    text: str

    def hunks(self) -> Iterator[tuple[str, str]]:
        """The lines that went and the lines that came, for each stretch of them."""
        for hunk in self.text.split("\n@@ ")[1:]:
            lines = hunk.split("\n")[1:]
            old, new = ("\n".join(line[1:] for line in lines if line[:1] == sign) for sign in "-+")
            yield old, new


def patches(repository: Repository, revision: str, pathspecs: Sequence[str], most: int) -> dict[str, list[Patch]]:
    """Of the last `most` commits that changed these paths, by each file's latest name from the top, newest first."""
    found: dict[str, list[Patch]] = defaultdict(list)
    latest: dict[str, str] = {}
    for commit in repository.patch_log(revision, pathspecs, most).split("\0")[1:]:
        header, *files = commit.split("\ndiff --git ")
        name, time = header.split()[:2]
        for text in files:
            names = {key: normal_name(value) for key, value in _NAME.findall(text.partition("\n@@ ")[0])}
            file = names.get("rename to") or names.get("+++ b/", "")
            found[latest.get(file, file)].append(Patch(int(time), name, text))
            if "rename from" in names:
                latest[names["rename from"]] = latest.get(file, file)
    return found
