"""What `ikkan suggest` costs on a folder of built HTML, cold and on one core.

    python benchmarks/suggest_cost.py FOLDER [--rounds N]    beside lxml only parsing the same pages
    python benchmarks/suggest_cost.py FOLDER --tenth         beside itself on every tenth page

Each run is a process of its own, and the least CPU time of the rounds counts.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PARSE = """
import pathlib, sys, lxml.html
for page in pathlib.Path(sys.argv[1]).rglob("*.html"):
    lxml.html.parse(page)
"""


def cost(*arguments):
    """CPU seconds and peak megabytes."""
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{arguments} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def suggest(folder):
    return "-m", "ikkan", "suggest", folder, "--jobs", "1"


def copy_a_tenth(folder, target):
    for page in sorted(folder.rglob("*.html"))[::10]:
        copy = target / page.relative_to(folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(page, copy)
    return target


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tenth", action="store_true")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    folder = arguments.folder
    with tempfile.TemporaryDirectory() as scratch:
        peer = suggest(copy_a_tenth(folder, Path(scratch))) if arguments.tenth else ("-c", PARSE, folder)
        rounds = [(cost(*suggest(folder)), cost(*peer)) for _ in range(arguments.rounds)]
    (seconds, megabytes), (peer_seconds, peer_megabytes) = map(min, zip(*rounds, strict=True))
    print(f"suggest: {seconds:.1f} s, {megabytes:.0f} MB")
    print(f"{'a tenth' if arguments.tenth else 'lxml'}: {peer_seconds:.1f} s, {peer_megabytes:.0f} MB")
    print(f"ratio: {seconds / peer_seconds:.1f}x the time, {megabytes / peer_megabytes:.1f}x the memory")


if __name__ == "__main__":
    main()
