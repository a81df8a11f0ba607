"""The CPU time and the memory of `ikkan translations`, beside one `git log -p` of the same repository.

    python benchmarks/translations_cost.py REPOSITORY [RUNS]

The two take turns, and the least time of each counts. ikkan's includes that of the git processes it starts.
"""

import os
import subprocess
import sys


def cost(command, folder):
    """In seconds and megabytes."""
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(folder, runs="2"):
    commands = (["git", "log", "-p"], [sys.executable, "-m", "ikkan", "translations"])
    costs = [[cost(command, folder) for command in commands] for _ in range(int(runs))]
    (git, _), (ikkan, memory) = (min(each) for each in zip(*costs, strict=True))
    print(f"git log -p {git:.2f} s; ikkan translations {ikkan:.2f} s ({ikkan / git:.1f} times) and {memory:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
