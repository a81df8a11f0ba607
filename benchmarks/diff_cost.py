"""What `ikkan diff` costs, beside one `mkdocs build` of the same site.

    python benchmarks/diff_cost.py BUNDLE SITE [--walk]

BUNDLE is the history of the MkDocs project SITE. Every run is a new process, and its CPU time includes git's.
The commits are a seeded sample of the last 200. `--walk` adds `--since` over the whole history.
"""

import argparse
import random
import shutil
import tempfile
from pathlib import Path
from statistics import median, quantiles

from diff_quality import git
from suggest_cost import cost

COMMITS, RECENT, BUILDS = 30, 200, 3


def diff(folder, *arguments):
    return cost("-m", "ikkan", "diff", folder, *arguments)


def tenfold(clone, target):
    """The last commit as an edit in hand, among nine more sites of as much text in other words."""
    git(clone, "clone", "-q", ".", target)
    git(target, "checkout", "-q", "--detach", git(clone, "rev-parse", "HEAD~").strip())
    pages = {page.relative_to(target): page.read_text(encoding="utf-8") for page in target.rglob("*.md")}
    letters = "abcdefghijklmnopqrstuvwxyz"
    for shift in range(1, 10):
        shifted = letters[shift:] + letters[:shift]
        table = str.maketrans(letters + letters.upper(), shifted + shifted.upper())
        for name, text in pages.items():
            copy = target / name.parts[0].removesuffix(".md") / f"more{shift}" / Path(*name.parts[1:] or name.parts)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(text.translate(table), encoding="utf-8")
    identity = ("-c", "user.name=Docs", "-c", "user.email=docs@example.org")
    git(target, "add", "-A")
    git(target, *identity, "commit", "-qm", "More pages")
    git(target, "cherry-pick", "--no-commit", git(clone, "rev-parse", "HEAD").strip())
    return target


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bundle", type=Path)
    parser.add_argument("site", type=Path)
    parser.add_argument("--walk", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch, "clone")
        git(scratch, "clone", "-q", arguments.bundle.resolve(), clone)
        site = shutil.copytree(arguments.site, Path(scratch, "site"), copy_function=shutil.copyfile)
        commits = git(clone, "rev-list", "HEAD").split()
        builds, runs = [], {}
        for number, commit in enumerate(random.Random(0).sample(commits[:RECENT], COMMITS)):
            if number % (COMMITS // BUILDS) == 0:
                builds.append(
                    cost("-m", "mkdocs", "build", "-q", "-f", site / "mkdocs.yml", "-d", Path(scratch, "out"))[0]
                )
            git(clone, "checkout", "-q", "--detach", commit)
            runs[commit] = diff(clone, "--since", "HEAD~")
        build, (times, sizes) = median(builds), zip(*runs.values(), strict=True)
        low, middle, high = quantiles(times, n=4)
        print(f"mkdocs build: {build:.1f} s")
        print(f"a commit: {middle:.2f} s, 1/{build / middle:.1f} of a build (quartiles {low:.2f} and {high:.2f} s)")
        print(f"slowest: {max(times):.1f} s. Memory: {median(sizes):.0f} MB, at most {max(sizes):.0f} MB")
        git(clone, "checkout", "-q", "--detach", sorted(runs, key=runs.get)[COMMITS // 2])
        large = tenfold(clone, Path(scratch, "large"))
        rounds = [(diff(clone, "--since", "HEAD~")[0], diff(large)[0]) for _ in range(5)]
        one, ten = map(median, zip(*rounds, strict=True))
        print(f"the median commit in ten times the pages: {ten / one:.1f}x the time")
        if arguments.walk:
            git(clone, "checkout", "-q", "--detach", commits[0])
            seconds, megabytes = diff(clone, "--since", "2000")
            print(f"all {len(commits)} commits: {seconds:.0f} s, {seconds / build:.1f} builds, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
