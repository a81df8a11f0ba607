"""What `--tie` writes is put to `ikkan check`: now, after a person's repair, and after the next such edit."""

import re

import pytest

from diff.repos import EDIT, FILES, LEFT, Repo, docker, swarm
from support import cli, places

PASSAGE = "The gateway keeps each reading for later, and {} it once the network is back.\n".format
ROW = "# Settings\n\n| Name | Default |\n|---|---|\n| `port` | 8080 |\n| `max_retries` | {} |\n".format
NAMES = ["postgres", "mariadb", "sqlite", "oracle", "duckdb", "redis"]
RULES = ["tabs", "spaces", "commas", "quotes"]


def listed(names):
    return "# Tide\n\n## Drivers\n\n" + "".join(f"- `{name}`: ready\n" for name in names)


def headed(names):
    return "# Drivers\n\n" + "".join(f"## {name}\n\nSee its manual.\n\n" for name in names)


def index(names):
    return "# Rules\n\n" + "".join(f"- [{name}]({name}.md)\n" for name in names)


def features(more):
    names = ["the level of water", "salt", "heat", "currents", "air pressure", *more]
    return "# Gauge\n\n## Features\n\n" + "".join(f"- Measures {name} every minute\n" for name in names)


def options(*names):
    return "".join(f'add("--{name}")\n' for name in ("port", *names))


# The files, each as a function of what it says; and what the edited one says at first, then and later.
# The file that is left behind comes second.
CASES = {
    "version": ({"docs/swarm.md": swarm, "docs/docker.md": docker}, ("v3.4", "v3.6", "v4.0")),
    "passage": (
        {"docs/a.md": lambda verb: f"# A\n\n{PASSAGE(verb)}", "README.md": lambda verb: f"Hello.\n\n{PASSAGE(verb)}"},
        ("sends", "uploads", "posts"),
    ),
    "data": ({"values.yaml": "port: 8080\nmax_retries: {}\n".format, "docs/a.md": ROW}, (15, 25, 40)),
    "added": ({"docs/a.md": headed, "docs/b.md": listed}, (NAMES, [*NAMES, "mongo"], [*NAMES, "mongo", "neon"])),
    "removed": ({"docs/a.md": headed, "docs/b.md": listed}, (NAMES, NAMES[:-1], NAMES[1:-1])),
    "flag": (
        {"src/main.py": options, "docs/a.md": "# Options\n\nPass `--port`, or `--{}` to try.\n".format},
        ("dry-run", "no-act", "pretend"),
    ),
    "anchor": (
        {"docs/a.md": "# A\n\n## {}\n\nText.\n".format, "docs/b.md": "# B\n\nSee [there](a.md#{}).\n".format},
        ("setup", "install", "start"),
    ),
    "label": (
        {"docs/a.md": "# {}\n\nText.\n".format, "docs/b.md": "# B\n\nSee [{}](a.md).\n".format},
        ("Forwarding Your Mail", "Send It On", "Redirection"),
    ),
    "sentences": (
        {"docs/a.md": features, "README.md": features},
        (["**tides**"], ["**tides**", "wind"], ["**tides**", "wind", "rain"]),
    ),
    "count": (
        {"docs/a.md": lambda count: listed([*NAMES, "a", "b"][:count]), "docs/b.md": "It has {} drivers.\n".format},
        (6, 7, 8),
    ),
}


def tied(repo, file):
    [finding] = [each for each in repo.json("diff", "--all")["findings"] if each["location"]["file"] == file]
    result = cli("diff", repo.root, "--all", "--tie", finding["fingerprint"][:6])
    assert result.exit_code == 0, result.stderr
    return finding


@pytest.mark.parametrize("case", CASES)
def test_it_fails_now_holds_when_repaired_and_catches_the_next(tmp_path, case):
    files, (first, then, later) = CASES[case]
    (edited, edit), (left, repair) = files.items()
    repo = Repo.of(tmp_path / "repo", {edited: edit(first), left: repair(first)}).write({edited: edit(then)})
    line = tied(repo, left)["location"]["line"]
    now = repo.check()
    assert f"{left}:{line}" in places(now) or (
        case in ("added", "sentences") and now[0].related[0].location.file == left
    )
    assert repo.write({left: repair(then)}).check() == []
    assert {finding.kind for finding in repo.write({edited: edit(later)}).check()} in ({"missing"}, {"differs"})
    assert repo.write({left: repair(later)}).check() == []


def test_an_index_and_a_page_that_moved(tmp_path):
    pages = {f"docs/rules/{name}.md": f"# {name}\n" for name in RULES}
    repo = Repo.of(tmp_path / "index", pages | {"docs/rules/index.md": index(RULES)})
    tied(repo.write({"docs/rules/dots.md": "# dots\n"}), "docs/rules/index.md")
    assert len(repo.check()) == 1 and repo.write({"docs/rules/index.md": index([*RULES, "dots"])}).check() == []
    assert places(repo.write({"docs/rules/more.md": "# more\n"}).check()) == ["docs/rules/more.md:1"]

    repo = Repo.of(tmp_path / "moved", FILES | {"docs/a.md": "[Run](docker.md)\n"})
    repo.git("mv", "docs/docker.md", "docs/run.md")
    tied(repo, "docs/a.md")
    assert places(repo.check()) == ["docs/a.md:1"] and repo.write({"docs/a.md": "[Run](run.md)\n"}).check() == []
    repo.git("mv", "docs/run.md", "docs/go.md")
    assert places(repo.check()) == ["docs/a.md:1"]


def test_a_label_and_its_own_target(tmp_path):
    page = '<h1>Help</h1>\n<p><a href="tel:{}">{}</a></p>\n'.format
    repo = Repo.of(tmp_path / "repo", {"index.html": page("0000111222", "000-011-1222")})
    tied(repo.write({"index.html": page("0000111222", "000-777-8888")}), "index.html")
    assert len(repo.check()) == 1 and repo.write({"index.html": page("0007778888", "000-777-8888")}).check() == []
    assert len(repo.write({"index.html": page("0007778888", "000-333-4444")}).check()) == 1


def test_a_past_commit_of_an_mkdocs_site(tmp_path):
    repo = Repo.of(tmp_path / "repo", FILES | {"mkdocs.yml": "site_name: T\n"}, EDIT)
    said = [cli("diff", repo.root, "--since", "2020", "--tie", LEFT[0]).stdout for _ in range(2)]
    assert "every: {page: docker.md" in said[0] and "ties them already" in said[1]
    assert not re.search(r"3\\?\.[46]", (repo.root / "constraints/suggested.yml").read_text())
    assert places(repo.check()) == LEFT


def test_what_cannot_be_tied_says_why(tmp_path):
    repo = Repo.of(tmp_path / "repo", FILES | {".gitattributes": "docs/docker.md linguist-generated\n"}).write(EDIT)
    result = cli("diff", repo.root, "--tie", LEFT[0])
    assert result.exit_code == 2 and "that text is generated" in result.stderr
    assert not (repo.root / "constraints").exists()
