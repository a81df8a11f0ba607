"""How many of the constraints that a rename breaks `ikkan fix` repairs.

    python benchmarks/fix_renames.py NAME.bundle [--show] [--half 0|1]

For each commit that deletes or moves a page, or takes away a heading, it takes the constraints that were accepted a
little earlier, and counts the selections that come up empty there. `fix` is run at every such commit, so its repairs
carry on. A selection is repaired if it selects again. The break is a rename if git says that its page moved, or if
the commit put one heading in the place of the other; the rest are deletions, splits and rewrites.
--half takes every other stretch of the history, to keep the rest aside.
"""

import argparse
import re
from collections import Counter
from functools import partial
from pathlib import Path

from suggest_histories import accepted_at, checked_at, clone, git, reusing_pages

from ikkan.project.model import open_project
from ikkan.workflows.check import check_project
from ikkan.workflows.fix import fix_project

STRETCH = 60
"""Constraints are accepted anew after so many commits."""


def changes(folder, commit):
    """The pages that git takes for moved, the headings that were replaced in place, and whether any name went."""
    patch = git(folder, "show", "-M", "--unified=0", "--format=", commit, "--", "*.md", "*.rst", "*.mdx")
    moved, replaced = re.findall(r"(?m)^rename from (.*)", patch), []
    for hunk in patch.split("\n@@ "):
        went, came = (re.findall(rf"(?m)^\{sign}#+ (.*)", hunk) for sign in "-+")
        replaced += went if len(went) == len(came) else []
    return moved, replaced, bool(moved or re.search(r"(?m)^deleted file|^-#+ ", patch))


def side_of(finding):
    return finding.rule, finding.message.split("`")[1]


def empty(findings):
    return {side_of(each): each for each in findings if each.kind == "empty" and "selects nothing" in each.message}


def is_rename(finding, moved, replaced):
    if page := re.search(r"there is no (?:page|file) ([^;]+)", finding.message):
        return any(f"/{name}".endswith(f"/{page[1]}") for name in moved)
    if folder := re.search(r"no page matches ([^*;]+)", finding.message):
        return any(f"/{folder[1]}" in f"/{name}" for name in moved)
    section = re.search(r"`section: (.*?)` finds", finding.message)
    return bool(section) and any(letters(section[1]) == letters(heading) for heading in replaced)


def letters(text):
    return re.sub(r"\W", "", text).lower()


def measure(folder, start, following, show):
    count, known = Counter(), set()
    if not (commits := [(each, *found) for each in following if (found := changes(folder, each))[2]]):
        return count
    accepted_at(folder, start)
    for commit, moved, replaced, _ in commits:
        broken = {side: each for side, each in empty(checked_at(folder, commit)).items() if side not in known}
        if not broken:
            continue
        fix_project(partial(open_project, folder))
        known = set(empty(check_project(open_project(folder)).findings))
        for side, finding in broken.items():
            kind = "renames" if is_rename(finding, moved, replaced) else "others"
            count.update({kind: 1, f"{kind} repaired": side not in known})
            if show:
                print(commit[:8], kind, "LEFT" if side in known else "repaired", side[0], finding.message, flush=True)
    return count


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bundle", type=Path)
    parser.add_argument("--show", action="store_true")
    parser.add_argument("--half", type=int, choices=(0, 1))
    arguments = parser.parse_args()
    total = Counter()
    with clone(arguments.bundle) as folder, reusing_pages():
        commits = git(folder, "rev-list", "--reverse", "HEAD").split()
        for number, first in enumerate(range(0, len(commits), STRETCH)):
            if arguments.half in (None, number % 2):
                total += measure(folder, commits[first], commits[first + 1 : first + 1 + STRETCH], arguments.show)
    print(
        f"repaired {total['renames repaired']} of the {total['renames']} selections that a rename broke, "
        f"and {total['others repaired']} of the {total['others']} that broke otherwise"
    )


if __name__ == "__main__":
    main()
