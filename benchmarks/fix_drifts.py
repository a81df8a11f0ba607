"""Whether `ikkan fix` repairs real drifts as their maintainers later did.

    python benchmarks/fix_drifts.py DRIFTS [NAME ...] [--show]

It takes the `value` and `wording` drifts that `diff` catches. One is repaired if every line of it that `diff` reports
is the line that the maintainers later wrote, or has lost the words that they took out and gained those that they put
in. A line with no edit is a miss.
--show prints the misses, and with --all every other line that `fix` changed at those commits.
"""

import argparse
import json
import re
from collections import Counter
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path

from suggest_histories import clone, git

from ikkan.project.model import open_project
from ikkan.workflows.diff import diff_project
from ikkan.workflows.fix import fix_project

NEAR = 2
"""In lines, as a paragraph's finding may stand a little off."""


def words(text):
    return Counter(re.findall(r"\w+", text))


def changed_lines(before, after):
    """Each line that changed, by its number, with what it became."""
    old, new = before.splitlines(), after.splitlines()
    for step, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        for line in range(a, b) if step != "equal" else ():
            yield line + 1, (old[line], new[c + line - a] if b - a == d - c else "\n".join(new[c:d]))


def has_the_change(drift, old, new):
    went, came = words(drift["old"]) - words(drift["new"]), words(drift["new"]) - words(drift["old"])
    is_changed = went.keys() <= (words(old) - words(new)).keys() and came.keys() <= (words(new) - words(old)).keys()
    return is_changed and old != new


def measure(folder, drift, show, everything):
    git(folder, "checkout", "--force", "--detach", drift["commit"])
    found = [each.location for each in diff_project(open_project(folder), since="HEAD~1").findings]
    stale = [(file, line) for file, line in drift["stale"] if any(at.file == file and at.line == line for at in found)]
    near = [
        (f, line) for f, line in drift["stale"] if any(at.file == f and abs(at.line - line) <= NEAR for at in found)
    ]
    if not (stale := stale or near):
        return Counter()
    drafts = fix_project(partial(open_project, folder), since="HEAD~1", dry_run=True).drafts
    changes = {
        (draft.file, line): change
        for draft in drafts
        for line, change in changed_lines(draft.before.decode(), draft.after.decode())
    }
    before = {draft.file: draft.before.decode().splitlines() for draft in drafts}
    count = Counter(caught=1, lines=len(stale), changed=len(changes))
    for file, line in stale:
        old, new = changes.get((file, line), ("", ""))
        is_there = git(folder, "ls-tree", drift["repair"], "--", file)
        later = git(folder, "show", f"{drift['repair']}:{file}") if is_there else ""
        is_verbatim = bool(new.strip()) and later.splitlines().count(new) > before[file].count(new)
        is_right = is_verbatim or has_the_change(drift, old, new)
        count.update(right=is_right, edited=old != new, verbatim=is_verbatim)
        if show and not is_right:
            print(
                f"MISS {drift['commit'][:8]} {file}:{line}: {drift['old']!r} to {drift['new']!r}\n  - {old}\n  + {new}"
            )
    others = Counter(change for place, change in changes.items() if place not in stale)
    for (old, new), times in others.items() if everything else ():
        print(f"ALSO {drift['commit'][:8]} {times} times\n  - {old}\n  + {new}")
    return count + Counter(repaired=count["right"] == len(stale))


def summary(count):
    return (
        f"repaired {count['repaired']} of {count['caught']} caught drifts; of their {count['lines']} lines "
        f"{count['edited']} were edited, {count['right']} have the change and {count['verbatim']} equal the "
        f"later line; {count['changed']} lines changed in all"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("drifts", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--show", action="store_true")
    parser.add_argument("--all", action="store_true")
    arguments = parser.parse_args()
    total = Counter()
    for listing in sorted(arguments.drifts.glob("*.jsonl")):
        if not arguments.names or listing.stem in arguments.names:
            drifts = map(json.loads, listing.read_text(encoding="utf-8").splitlines())
            with clone(listing.with_suffix(".bundle")) as folder:
                chosen = (drift for drift in drifts if drift["kind"] in ("value", "wording"))
                count = sum((measure(folder, each, arguments.show, arguments.all) for each in chosen), Counter())
            print(f"{listing.stem}: {summary(count)}", flush=True)
            total += count
    print(summary(total))


if __name__ == "__main__":
    main()
