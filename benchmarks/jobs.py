"""One job beside two (or more), in wall time. It needs that many idle cores.

python benchmarks/jobs.py SITE [--jobs N] [-- COMMAND OPTION ...]      (default: inclusions --count)
"""

import argparse
import hashlib
import os
import subprocess
import sys
import time
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: int
    digest: str


def measure(arguments: list[str]) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-m", "ikkan", *arguments], stdout=subprocess.PIPE) as process:
        digest = hashlib.file_digest(process.stdout, "sha1").hexdigest()
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"ikkan {' '.join(arguments)} failed")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10, digest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("site")
    parser.add_argument("command", nargs="*", default=["inclusions", "--count"])
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_intermixed_args()
    costs = []
    for jobs in (1, options.jobs):
        costs.append(cost := measure([*options.command, options.site, f"--jobs={jobs}"]))
        print(f"--jobs {jobs}: {cost.seconds:.1f} s, CPU {cost.cpu_seconds:.1f} s, largest process {cost.megabytes} MB")
    if costs[0].digest != costs[1].digest:
        sys.exit("the outputs differ")
    print(f"{costs[0].seconds / costs[1].seconds:.2f}x as fast, with the same output")


if __name__ == "__main__":
    main()
