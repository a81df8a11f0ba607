"""The plugin's share of a build's CPU time: its imports and its event handlers, against the rest of the same build.

Usage: python benchmarks/plugin_cost.py TRAEFIK_PROJECT [RUNS]
"""

import compileall
import json
import re
import shutil
import statistics
import subprocess
import sys
import time
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

HTTP = "reference/routing-configuration/http"
TCP = "reference/routing-configuration/tcp"
PROVIDERS = "reference/install-configuration/providers"
NAMED_PAGES = f"""
constraints:
  transport-defaults:
    every: {{page: {HTTP}/load-balancing/serverstransport.md}}
    in: {{page: reference/routing-configuration/kubernetes/crd/http/serverstransport.md}}
    column: Default
    key: {{column: Field, match: '\\w+$'}}
    only_shared_keys: true
  swarm-options:
    every: {{page: {PROVIDERS}/swarm.md}}
    in: {{page: {PROVIDERS}/docker.md}}
    column: Field
    match: '\\w+$'
  middleware-index:
    every: {{page: {HTTP}/middlewares/rep*.md, take: address}}
    in: {{page: {HTTP}/middlewares/overview.md, take: target}}
  auth-descriptions:
    every: {{page: {HTTP}/middlewares/digestauth.md}}
    in: {{page: {HTTP}/middlewares/basicauth.md}}
    column: Description
    compare: words
    ratio: 0.8
  allowlist-options:
    every: {{page: {TCP}/middlewares/ipallowlist.md}}
    in: {{page: {HTTP}/middlewares/ipallowlist.md}}
    select: code
    match: '^\\w+$'
  image-tags:
    every: {{page: [expose/docker/basic.md, getting-started/docker.md], match: 'traefik:v(\\d+\\.\\d+)'}}
    in: {{page: deprecation/releases.md, column: Version, nth: 1}}
  setup-headings:
    every: {{page: setup/swarm.md}}
    in: {{page: setup/docker.md}}
    select: h2
  example-keys:
    every: {{select: pre, nth: 1, path: '**.basicAuth.*', take: name, match: '\\w+$'}}
    in: {{column: Field}}
    page: {HTTP}/middlewares/basicauth.md
  compose-files:
    every: {{page: getting-started/docker.md, nth: 1}}
    in: {{page: expose/docker/basic.md}}
    select: pre
    take: code
    ratio: 0.5
"""
NINE_MORE_AND = {
    "ten constraints on named pages": f"""
  tcp-index:
    every: {{page: {TCP}/middlewares/inflightconn.md, take: address}}
    in: {{page: {TCP}/middlewares/overview.md, take: target}}
""",
    "one of the ten reads every page": """
  image-tags-everywhere:
    every: {page: '**', exclude: migrate/, match: 'traefik:v(\\d+\\.\\d+)'}
    in: {page: deprecation/releases.md, column: Version, nth: 1}
""",
}

REPAIRS = (
    ("**/*.md", r"traefik:v3\.[14]\b", "traefik:v3.7"),
    (f"{PROVIDERS}/swarm.md", r"(?m)^\|.*opt-providers-swarm-refreshSeconds.*\n", ""),
    (f"{HTTP}/load-balancing/serverstransport.md", r"(pingTimeout.*\| )15s", r"\g<1>0s"),
    (f"{HTTP}/middlewares/digestauth.md", r"realm:encoded(-password` format\.)<br.*<br />", r"hashed\1 "),
    (f"{TCP}/middlewares/ipallowlist.md", "`iPAllowList`", "`ipAllowList`"),
    ("setup/swarm.md", "## Create a docker‑compose‑swarm", "## Create a docker-compose"),
)
"""The pages disagree in these places. With each edit made, the same constraints hold."""


def timed_build() -> None:
    """Runs in a process of its own, in the project."""
    import logging

    from mkdocs.commands.build import build
    from mkdocs.config import load_config

    import mkdocs.config.defaults  # isort: skip
    import mkdocs.plugins  # MkDocs has loaded both by the time that it looks for plugins

    start = time.process_time()
    from ikkan.hosts.plugin import IkkanPlugin

    spent = time.process_time() - start

    def timed(method):
        def handler(*arguments, **keywords):
            nonlocal spent
            start = time.process_time()
            try:
                return method(*arguments, **keywords)
            finally:
                spent += time.process_time() - start

        handler.__dict__.update(method.__dict__)
        return handler

    for event in mkdocs.plugins.EVENTS:
        if method := vars(IkkanPlugin).get(f"on_{event}"):
            setattr(IkkanPlugin, f"on_{event}", timed(method))
    said = []
    logger = logging.getLogger("mkdocs.plugins.ikkan")
    logger.setLevel(logging.INFO)
    logger.addFilter(lambda record: said.append(record.getMessage()))
    config = load_config()
    config.plugins.on_startup(command="build", dirty=False)
    build(config)
    print(json.dumps({"plugin": spent, "build": time.process_time() - spent, "summary": said[-1]}))


def prepared(project: Path, copy: Path) -> Path:
    shutil.copytree(project, copy, copy_function=shutil.copyfile)
    copy.chmod(0o755)
    with (copy / "mkdocs.yml").open("a") as file:
        file.write("\nplugins: [search, {ikkan: {fail_on: never}}]\n")
    return copy


def repair(docs: Path) -> None:
    for glob, pattern, replacement in REPAIRS:
        for page in docs.glob(glob):
            page.write_text(re.sub(pattern, replacement, page.read_text("utf-8")), "utf-8")


def main(project: Path, runs: int) -> None:
    compileall.compile_dir(Path(__file__).parents[1] / "plugin", quiet=1)  # as pip does when it installs
    with TemporaryDirectory() as scratch:
        copies = {state: prepared(project, Path(scratch, state)) for state in ("repaired", "as it is")}
        repair(copies["repaired"] / "docs")
        for (name, tenth), (state, copy) in product(NINE_MORE_AND.items(), copies.items()):
            (copy / "ikkan.yml").write_text(NAMED_PAGES + tenth)
            command = [sys.executable, str(Path(__file__).resolve()), "--timed"]
            results = [
                json.loads(subprocess.run(command, cwd=copy, capture_output=True, check=True).stdout.splitlines()[-1])
                for _ in range(runs)
            ]
            if ("No findings" in results[0]["summary"]) != (state == "repaired"):
                sys.exit(f"unexpected of the site {state}: {results[0]['summary']}")
            share = statistics.median(result["plugin"] / result["build"] for result in results)
            plugin, build = (statistics.median(result[part] for result in results) for part in ("plugin", "build"))
            print(f"{name}, {state}: {share:.1%} ({plugin:.3f} s beside {build:.2f} s)\n  {results[0]['summary']}")


if __name__ == "__main__":
    if sys.argv[1] == "--timed":
        timed_build()
    else:
        main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 5)
