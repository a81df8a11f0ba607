"""What it costs to read all of an MkDocs site's sources into Documents, in a new process, against `mkdocs build`.

Usage: python benchmarks/reading_cost.py MKDOCS_PROJECT [RUNS]

Both are CPU time with imports. Reading makes every page's sections, blocks and links, and collects garbage as seldom
as ikkan's commands do.
"""

import compileall
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from suggest_cost import cost

import ikkan

READ = """
import gc, sys
from pathlib import Path
gc.set_threshold(50_000)
from ikkan.readers.files import file_page
from ikkan.readers.html.content import ContentRules
for path in Path(sys.argv[1]).rglob("*.md"):
    document = file_page(str(path), path.read_bytes, ContentRules(), generator="mkdocs").document
    document.sections, document.blocks, document.links
gc.freeze()
"""

if __name__ == "__main__":
    project, ratios = Path(sys.argv[1]), []
    compileall.compile_dir(Path(ikkan.__file__).parent, quiet=1)
    for _ in range(int(sys.argv[2]) if sys.argv[2:] else 5):
        with TemporaryDirectory() as site:
            build, _ = cost("-m", "mkdocs", "build", "-q", "-f", project / "mkdocs.yml", "-d", site)
        reading, megabytes = cost("-c", READ, project / "docs")
        ratios.append(build / reading)
        print(f"build {build:.1f} s, reading {reading:.2f} s and {megabytes:.0f} MB: 1/{ratios[-1]:.1f}")
    print(f"median: 1/{statistics.median(ratios):.1f}")
