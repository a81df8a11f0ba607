"""Whether `translations` reports a section just before a translator brings it up to date, and not afterwards.

Usage: translations_history.py STARLIGHT_CLONE [--half first|second] [--show]

The truth is what translators did, and is read with none of ikkan's code. A commit *brought a section up to date* if it
changed that section of the Japanese page, and the English section had changed in any byte but white space since the
previous commit to the Japanese page. Sections are cut at `#` lines, and paired by their order, so a commit counts only
if it leaves the two pages with the same levels of headings. The other sections of such a page were *left alone*.
"""

import argparse
import json
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from ikkan.project.model import open_project
from ikkan.workflows.translations import translation_findings

DOCS = "docs/src/content/docs/"


def git(folder, *arguments):
    return subprocess.run(["git", "-C", folder, *arguments], capture_output=True, encoding="utf-8").stdout


def sections(text):
    """Each as its level, its lines' numbers, and its text without white space."""
    found, fence = [[0, [], ""]], ""
    for number, line in enumerate(text.split("\n"), 1):
        if marks := re.match(r"\s*(`{3,})", line):
            fence = "" if fence and marks[1] >= fence else fence or marks[1]
        elif not fence and (hashes := re.match(r"(#+) ", line)):
            found.append([len(hashes[1]), [], ""])
        found[-1][1].append(number)
        found[-1][2] += "".join(line.split())
    return found


def cases(clone, commit):
    """For each page that the commit worked on: its English name, and each section's lines with what happened to it."""
    changed = git(clone, "show", "--format=", "--name-only", "--diff-filter=M", commit).split("\n")
    for name in (name for name in changed if name.startswith(f"{DOCS}ja/")):
        original = name.replace("/ja/", "/")
        previous = git(clone, "log", "-1", "--format=%H", f"{commit}^", "--", name).strip()
        versions = ((commit, original), (previous, original), (commit, name), (f"{commit}^", name))
        english, was, japanese, had = (sections(git(clone, "show", f"{at}:{file}")) for at, file in versions)
        if original in changed or not english[0][2] or [each[0] for each in english] != [each[0] for each in japanese]:
            continue
        was, had = ({text for _, _, text in side} for side in (was, had))
        yield original, name, [
            (lines, "updated" if text not in was and theirs not in had else "left alone" if theirs in had else None)
            for (_, lines, text), (_, _, theirs) in zip(english, japanese, strict=True)
        ]  # fmt: skip


def reported(clone, commit, originals):
    """The English lines that some finding on the Japanese pages points to."""
    git(clone, "checkout", "-q", commit)
    others = [
        name
        for name in git(clone, "ls-files", DOCS).split()
        if Path(name).name not in {Path(each).name for each in originals}
    ]
    settings = Path(clone).parent / "ikkan.yml"
    settings.write_text(json.dumps({"translations": {"exclude": others}}))
    findings = translation_findings(open_project(clone, settings), ["ja"]).findings
    return {
        (each.location.file, each.location.line): finding
        for finding in findings
        for each in finding.related[: 1 if finding.kind == "extra" else None]
    }


def has_newer_commit(clone, commit, original, name):
    latest = git(clone, "log", "-1", "--format=%H", commit, "--", original, name).strip()
    return name not in git(clone, "show", "--format=", "--name-only", latest).split()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("starlight")
    parser.add_argument("--half", choices=("first", "second"))
    parser.add_argument("--show", action="store_true", help="list the sections on which ikkan is wrong")
    options = parser.parse_args()
    counts = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        clone = f"{scratch}/clone"
        git(".", "clone", "-q", options.starlight, clone)
        commits = git(clone, "log", "--reverse", "--format=%H", "--", f"{DOCS}ja").split()
        middle = len(commits) // 2
        for commit in {"first": commits[:middle], "second": commits[middle:], None: commits}[options.half]:
            if pages := list(cases(clone, commit)):
                measure(clone, commit, pages, counts, options.show)
    for what in ("updated", "left alone", "page updated", "page left alone"):
        print(f"{what}: {counts[what]}")
        for judge in ("ikkan", "newer commit"):
            before, after = (counts[what, judge, when] for when in ("before", "after"))
            shares = (f"{count:4} ({count / (counts[what] or 1):.1%})" for count in (before, after))
            print(f"  {judge:13} before {next(shares)}, after {next(shares)}")


def measure(clone, commit, pages, counts, show):
    for when, at in (("before", f"{commit}^"), ("after", commit)):
        found = reported(clone, at, [original for original, _, _ in pages])
        for original, name, parts in pages:
            is_newer = has_newer_commit(clone, at, original, name)
            judged = [
                (what, lines, [found[original, n] for n in lines if (original, n) in found])
                for lines, what in parts
                if what
            ]
            page = "page updated" if any(what == "updated" for what, _, _ in judged) else "page left alone"
            for what, lines, findings in [*judged, (page, None, [each for *_, some in judged for each in some])]:
                counts[what] += when == "before"
                counts[what, "ikkan", when] += bool(findings)
                counts[what, "newer commit", when] += is_newer
                if show and lines and bool(findings) != (what == "updated" and when == "before"):
                    said = [(each.message, [note.note for note in each.related]) for each in findings[:1]]
                    print(commit[:8], when, what, f"{original.removeprefix(DOCS)}:{lines[0]}-{lines[-1]}", *said)


if __name__ == "__main__":
    main()
