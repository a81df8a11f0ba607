"""`ikkan diff` on small projects, each with one edit; and readme-drift beside it, where only code or data changes.

    python benchmarks/diff_cases.py [SET ...] [--peer]

The cases in labels/diff_cases.jsonl were written by a model that had not seen ikkan, most of them after public bug
reports. One with `stale` needs a finding on that line, and one without must stay quiet. readme-drift is told to read
every page, and passes if it names the file.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from diff_quality import git

from ikkan.text.endings import PAGE_ENDINGS

CASES = Path(__file__).parent / "labels/diff_cases.jsonl"
BIN = Path(sys.executable).parent


def lay(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def timed(folder, *command):
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return done, time.perf_counter() - started


def ours(folder, case):
    done, seconds = timed(folder, BIN / "ikkan", "diff", "--format", "json")
    places = [[each["location"]["file"], each["location"]["line"]] for each in json.loads(done.stdout)["findings"]]
    return case["stale"] in places if case["stale"] else not places, seconds


def theirs(folder, case):
    pages = [word for name in case["project"] if name.endswith(PAGE_ENDINGS) for word in ("--readme-paths", name)]
    done, seconds = timed(folder, BIN / "readme-drift", *pages)
    return done.returncode == 1 and Path(case["stale"][0]).name in done.stdout if case[
        "stale"
    ] else not done.returncode, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--peer", action="store_true")
    arguments = parser.parse_args()
    tools = {"ikkan": ours} | ({"readme-drift": theirs} if arguments.peer else {})
    counts = {tool: Counter() for tool in tools}
    for case in map(json.loads, CASES.read_text(encoding="utf-8").splitlines()):
        edits_a_page = any(name.endswith(PAGE_ENDINGS) for name in case["edit"])
        if (arguments.sets and case["set"] not in arguments.sets) or (arguments.peer and edits_a_page):
            continue
        with tempfile.TemporaryDirectory() as scratch:
            lay(folder := Path(scratch), case["project"])
            git(folder, "init")
            git(folder, "add", "-A")
            git(folder, "-c", "user.name=Docs", "-c", "user.email=docs@example.org", "commit", "-m", "Start")
            lay(folder, case["edit"])
            for tool, run in tools.items():
                holds, seconds = run(folder, case)
                kind = "drifts" if case["stale"] else "harmless"
                counts[tool].update({kind: 1, f"{kind} right": holds, "seconds": seconds})
                if not holds and tool == "ikkan":
                    print(f"wrong: {case['name']}")
    for tool, count in counts.items():
        caught, quiet = (f"{count[f'{kind} right']} of {count[kind]}" for kind in ("drifts", "harmless"))
        print(f"{tool}: caught {caught}, quiet on {quiet}, in {count['seconds']:.1f} s")


if __name__ == "__main__":
    main()
