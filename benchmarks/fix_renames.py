"""How many of the constraints that a rename breaks `ikkan fix` repairs.

    python benchmarks/fix_renames.py NAME.bundle [STRETCH ...] [--show]
    python benchmarks/fix_renames.py NAME.bundle --written [--show]

It accepts the suggestions anew at the start of each stretch of the history, numbered from 0. At each commit that
renames a page or a heading, it counts the selections that come up empty, and runs `fix`, whose repairs carry on. A
selection is repaired if it selects again. Its break is a rename if git says that its page moved, or if the commit put
one heading in the place of the other; the rest are deletions, splits and rewrites.

Few suggestions name what is renamed. So --written writes a constraint on each page and heading that a commit renames,
and counts those to which `fix` gives the name that git's patch shows.
"""

import argparse
import re
from collections import Counter
from functools import partial
from pathlib import Path

import yaml
from suggest_histories import accepted_at, checked_at, clone, git, reusing_pages

from ikkan.project.model import open_project
from ikkan.workflows.check import check_project
from ikkan.workflows.fix import fix_project
from ikkan.workflows.suggest import suggested_file

STRETCH = 60
"""Constraints are accepted anew after so many commits."""
MOST_ACCEPTED = 60


def changes(folder, commit):
    """The pages that git takes for moved, and the headings that were replaced in place."""
    patch = git(folder, "show", "-M", "--unified=0", "--format=", commit, "--", "*.md", "*.rst", "*.mdx")
    moved, replaced = re.findall(r"(?m)^rename from (.*)", patch), []
    for hunk in patch.split("\n@@ "):
        went, came = (re.findall(rf"(?m)^\{sign}#+ (.*)", hunk) for sign in "-+")
        replaced += [old for old in went if old not in came] if len(went) == len(came) else []
    return moved, replaced


def side_of(finding):
    return finding.rule, finding.message.split("`")[1]


def empty(findings):
    return {side_of(each): each for each in findings if each.kind == "empty" and "selects nothing" in each.message}


def is_rename(finding, moved, replaced):
    if page := re.search(r"there is no (?:page|file) ([^;]+)", finding.message):
        return any(f"/{name}".endswith(f"/{page[1]}") for name in moved)
    if folder := re.search(r"no page (?:matches|of) ([^*;]+)", finding.message):
        return any(f"/{folder[1]}" in f"/{name}" for name in moved)
    section = re.search(r"`section: (.*?)` finds", finding.message)
    return bool(section) and any(letters(section[1]) == letters(heading) for heading in replaced)


def letters(text):
    return re.sub(r"\W", "", text).lower()


def may_break(settings, moved, replaced):
    """Checking at every commit would take ten times as long."""
    text = settings.read_text(encoding="utf-8") if settings.exists() else ""
    sections = letters(" ".join(re.findall(r"section: .*", text)))
    return bool(text) and (bool(moved) or any(letters(heading) in sections for heading in replaced))


def measure(folder, start, following, show):
    count, known = Counter(), {}
    if not (commits := [(each, *found) for each in following if any(found := changes(folder, each))]):
        return count
    accepted_at(folder, start, top=MOST_ACCEPTED)
    for commit, moved, replaced in commits:
        if not may_break(suggested_file(open_project(folder)), moved, replaced):
            continue
        broken = {side: each for side, each in empty(checked_at(folder, commit)).items() if side not in known}
        if not broken:
            continue
        fix_project(partial(open_project, folder))
        known = empty(check_project(open_project(folder)).findings)
        for side, finding in broken.items():
            kind = "renames" if is_rename(finding, moved, replaced) else "others"
            count.update({kind: 1, f"{kind} repaired": side not in known})
            if show:
                print(commit[:8], kind, "LEFT" if side in known else "repaired", side[0], finding.message, flush=True)
                if side in known and known[side].message != finding.message:
                    print(f"    then {known[side].message}")
    return count


def renames_in(folder, commit):
    """Each as a selection before it and after it. A heading counts if the paragraph below it starts as it did."""
    patch = git(folder, "show", "-M", "--unified=2", "--format=", commit, "--", "*.md")
    for text in patch.split("\ndiff --git "):
        if moved := re.search(r"(?m)^rename from (.*)\nrename to (.*)", text):
            yield {"file": moved[1]}, {"file": moved[2]}
        elif file := re.search(r"(?m)^\+\+\+ b/(.*)", text):
            for titles in re.findall(r"(?m)^ \n-##+ (.*)\n\+##+ (.*)\n \n \w.{20}", text):
                old, new = (re.sub(r"[`*]", "", title).strip() for title in titles)
                yield {"file": file[1], "section": old}, {"file": file[1], "section": new}


def written(folder, commit, show):
    count, settings = Counter(), folder / "ikkan.yml"
    if not (renames := list(renames_in(folder, commit))):
        return count
    rules = {f"r{number}": {"every": old, "in": dict(old)} for number, (old, _) in enumerate(renames)}
    settings.write_text(yaml.safe_dump({"constraints": rules}), encoding="utf-8")
    failing = []
    for revision in (f"{commit}~", commit):
        git(folder, "checkout", "--force", "--detach", revision)
        failing.append({rule for rule, _ in empty(check_project(open_project(folder)).findings)})
    if broken := failing[1] - failing[0]:
        fix_project(partial(open_project, folder))
    after = yaml.safe_load(settings.read_text(encoding="utf-8"))["constraints"]
    for rule in sorted(broken):
        (old, new), now = renames[int(rule[1:])], after[rule]["every"]
        is_right = list(map(letters, now.values())) == list(map(letters, new.values()))
        verdict = "left" if now == old else "right" if is_right else "wrong"
        count["section" if "section" in old else "page", verdict] += 1
        if show and verdict != "right":
            print(commit[:8], verdict, old, "became", new, "and is now", now, flush=True)
    return count


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bundle", type=Path)
    parser.add_argument("stretches", nargs="*", type=int)
    parser.add_argument("--show", action="store_true")
    parser.add_argument("--written", action="store_true")
    arguments = parser.parse_args()
    total = Counter()
    with clone(arguments.bundle) as folder, reusing_pages():
        commits = git(folder, "rev-list", "--reverse", "HEAD").split()
        if arguments.written:
            total = sum((written(folder, commit, arguments.show) for commit in commits[1:]), total)
            for kind in ("page", "section"):
                print(f"{kind}s:", ", ".join(f"{total[kind, each]} {each}" for each in ("right", "wrong", "left")))
            return
        for number, first in enumerate(range(0, len(commits), STRETCH)):
            if number in arguments.stretches or not arguments.stretches:
                total += measure(folder, commits[first], commits[first + 1 : first + 1 + STRETCH], arguments.show)
    print(
        f"repaired {total['renames repaired']} of the {total['renames']} selections that a rename broke, "
        f"and {total['others repaired']} of the {total['others']} that broke otherwise"
    )


if __name__ == "__main__":
    main()
