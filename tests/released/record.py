"""Has a release write the files that the tests here hold every later ikkan to.

    PYTHONPATH=RELEASE/plugin:tests python tests/released/record.py RELEASE

RELEASE is a checkout of it. The pages in project/ are its input, and have drifted on purpose.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import ikkan
from fetch.serving import Server
from released import surface
from support import Project, cli, copy_tree

HERE = Path(__file__).parent
WRITTEN = ("ikkan-baseline.json", "constraints/suggested.yml")
ARCHIVE = ".ikkan/archive/archive.sqlite"
ACCEPTED = ("tidegauge-default-as-in-options", "ja-keeps-heading-ids")


def places(suggestion):
    return sorted(f"{each['file']}:{each['line']}" for each in (suggestion["location"], *suggestion["related"]))


def suggestions(project):
    return project.json("suggest", "--top", "200", "--jobs", "1")["suggestions"]


def fingerprints(project, command):
    return sorted(f"{each['rule']} {each['fingerprint']}" for each in project.json(command)["findings"])


def bare(folder):
    """The pages, with no constraints and no baseline."""
    project = Project(copy_tree(HERE / "project", folder))
    for name in ("ikkan.yml", *WRITTEN):
        (project.root / name).unlink(missing_ok=True)
    return project


def _record_project(folder):
    project = bare(folder)
    offered = suggestions(project)
    for each in offered:
        verdict = "--accept" if each["name"] in ACCEPTED else "--reject"
        assert cli("suggest", project.root, "--top", "200", verdict, each["id"]).exit_code == 0
    shutil.copy(HERE / "project/ikkan.yml", project.root)
    found = {command: fingerprints(project, command) for command in ("check", "duplicates", "links")}
    assert cli("baseline", project.root, "--duplicates", "--links").exit_code == 0
    for name in WRITTEN:
        Project(HERE / "project").write({name: (project.root / name).read_bytes()})
    rejected = {each["id"]: [each["name"], *places(each)] for each in offered if each["name"] not in ACCEPTED}
    return {"fingerprints": found, "rejected": rejected}


def _record_archive(folder, server):
    project = Project(copy_tree(HERE / "watching", folder))
    rule = f"every: {{page: index.html}}\nin: {{url: '{server.url}/ports'}}\nselect: li"
    project.constrain(rule, "fetch: {delay: 0}")
    for ports in ("<li>Kobe<li>Otaru", "<li>Kobe<li>Naha"):
        server.routes["/ports"] = f"<h1>Ports</h1><ul>{ports}</ul>"
        project.json("fetch", "--all")
    shutil.copy(project.root / "ikkan.yml", HERE / "watching")
    shutil.copy(project.root / ARCHIVE, HERE)
    return fingerprints(project, "check")


def _record(release, scratch, server):
    assert Path(ikkan.__file__).is_relative_to(release), "put the release first on PYTHONPATH"
    recorded = _record_project(scratch / "project")
    recorded["archive"] = _record_archive(scratch / "watching", server)
    recorded["names"] = surface.names(release)
    recorded["json"] = surface.json_keys(HERE / "project", scratch / "history", server)
    (HERE / "recorded.json").write_text(json.dumps(recorded, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Server("127.0.0.1") as server:
        _record(Path(sys.argv[1]).resolve(), Path(scratch), server)
