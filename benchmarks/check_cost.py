"""What `ikkan check` costs at ten times the pages, with two constraints that read all of them.

Usage: python benchmarks/check_cost.py FOLDER

The larger site is ten copies of a tenth of FOLDER's pages, so that both have pages of the same sizes.
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from suggest_cost import copy_a_tenth, cost

SETTINGS = r"""
constraints:
  numbers: {every: &numbers {match: '\d+\.\d+'}, in: *numbers}
  links: {every: &links {take: target}, in: *links}
"""

if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        small, large = copy_a_tenth(Path(sys.argv[1]), Path(scratch) / "small"), Path(scratch) / "large"
        for number in range(10):
            shutil.copytree(small, large / str(number))
        costs = []
        for site in (small, large):
            (site / "ikkan.yml").write_text(SETTINGS)
            costs.append(cost("-m", "ikkan", "check", site))
            print("{:,} pages: {:.1f} s, {:.0f} MB".format(len(list(site.rglob("*.html"))), *costs[-1]))
        print(f"ratio: {costs[1][0] / costs[0][0]:.1f}x the time")
