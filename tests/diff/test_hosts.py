"""`diff` in the hook, the watcher, the plugin and the report."""

import sys
from urllib.request import ProxyHandler, build_opener

from browser import browser
from diff.repos import EDIT, FILES, LEFT, NEW, Repo, docker, place
from loop.running import serving, until, watching
from support import REPOSITORY, cli, run

CODE = {"docs/cli.md": "# Options\n\nPass `--dry-run` to try.\n", "src/main.py": 'add("--dry-run")\nadd("--port")\n'}
THEME = {"theme/main.html": "<body>{{ page.content }}</body>"}


def site(options):
    return THEME | {
        "mkdocs.yml": f"site_name: T\ntheme: {{name: null, custom_dir: theme}}\nplugins: [ikkan: {options}]\n"
    }


def test_the_hook(tmp_path):
    """The real pre-commit, with the manifest's hook. tests/loop/test_hook.py has it install an environment."""
    manifest = (
        (REPOSITORY / ".pre-commit-hooks.yaml").read_text("utf-8").replace("language: python", "language: system")
    )
    hooks = Repo.of(tmp_path / "hooks", {".pre-commit-hooks.yaml": manifest})
    config = f"repos:\n- repo: {hooks.root}\n  rev: '{hooks.git('rev-parse', 'HEAD')}'\n  hooks:\n  - id: ikkan-diff\n"
    repo, env = Repo(tmp_path / "repo"), {"PRE_COMMIT_HOME": str(tmp_path / "home")}
    repo.write(FILES | {".pre-commit-config.yaml": config}).git("init", "-b", "main")
    repo.git("init", "--bare", tmp_path / "remote")
    repo.git("remote", "add", "origin", tmp_path / "remote")
    repo.git("add", "-A")
    run("pre-commit", "install", "-t", "pre-commit", "-t", "pre-push", cwd=repo.root, env=env)

    def git(*arguments):
        done = run("git", "-c", "user.name=T", "-c", "user.email=t@example.org", *arguments, cwd=repo.root, env=env)
        said = done.stdout + done.stderr
        assert "ikkan diff.." in said, said
        return done.returncode, f"{LEFT[0]}:15: warning" in said

    assert git("commit", "-m", "First") == git("push", "origin", "main") == (0, False)
    repo.write(EDIT | {"docs/docker.md": docker(NEW)})
    assert git("commit", "-m", "One of two", "docs/swarm.md") == (0, True)
    repo.git("branch", "topic")
    repo.git("reset", "--hard", "HEAD~")
    repo.write(EDIT | {".pre-commit-config.yaml": f"{config}    args: [--strict]\n"})
    assert git("commit", "-am", "Blocked") == (1, True)
    repo.git("add", ".pre-commit-config.yaml")
    assert git("push", "origin", "topic") == (1, True)


def test_the_hooks_hint_works_after_the_commit(tmp_path, monkeypatch):
    repo = Repo.of(tmp_path / "repo").write(EDIT)
    repo.git("add", "-A")
    monkeypatch.chdir(repo.root)
    command = cli("diff", "--hook").stdout.split("`ikkan ")[1].split()[:3]
    repo.commit()
    assert cli(*command, "--may-differ", LEFT[0]).exit_code == 0


def test_the_watcher_follows_pages_code_and_commits(tmp_path):
    repo = Repo.of(tmp_path / "repo", FILES | CODE)
    with watching(repo, "--diff") as watcher:

        def reaches(*places):
            watcher.reaches(lambda findings: [place(each["location"]) for each in findings] == list(places))

        reaches()
        repo.write(EDIT)
        reaches(*LEFT)
        repo.write({"docs/docker.md": docker(NEW)})
        assert len(watcher.next()["fixed"]) == 1
        repo.write({"src/main.py": 'add("--port")\n'})
        reaches("docs/cli.md:3")
        repo.commit()
        reaches()
        assert '"fixed": []}' in watcher.out[-1]


def test_the_plugin_in_a_build(tmp_path, project):
    repo = Repo.of(tmp_path / "repo", FILES | site("{diff: HEAD~}"), EDIT)
    done = run("mkdocs", "build", "--strict", cwd=repo.root)
    assert done.returncode == 1 and f"{LEFT[0]}:15: warning" in done.stderr and "no constraint" not in done.stderr
    done = run("mkdocs", "build", cwd=project.write(FILES | site("{diff: true}")).root)
    assert done.returncode == 0 and "edits were not compared" in done.stderr


def test_the_plugin_loads_none_of_it_when_off():
    script = "import sys, ikkan.hosts.plugin, ikkan.hosts.serving, ikkan.session.incremental; print(*sys.modules)"
    loaded = run(sys.executable, "-c", script).stdout.split()
    assert "ikkan.hosts.plugin" in loaded and not [name for name in loaded if ".diff" in name or ".edits" in name]


def test_the_notice_in_serve(tmp_path):
    repo = Repo.of(tmp_path / "repo", FILES | site("{diff: true}")).write(EDIT)
    with serving(repo) as (server, url):

        def noticed():
            pages = ("", "docker/", "swarm/")
            return [b"left-behind" in build_opener(ProxyHandler({})).open(url + page).read() for page in pages]

        assert noticed() == [False, True, True]
        repo.commit()
        until(lambda: not any(noticed()), server.said)


def test_the_reports_view(tmp_path):
    marked = {name: text.replace(" acme", " <img src=x> acme") for name, text in FILES.items()}
    repo, file = Repo.of(tmp_path / "repo", marked), tmp_path / "report.html"
    repo.write({"docs/swarm.md": marked["docs/swarm.md"].replace("v3.4", NEW)})
    assert cli("report", repo.root, "-o", file, "--strict").stdout.endswith("No findings.\n")
    assert cli("report", repo.root, "-o", file, "--since", "nope").exit_code == 2
    assert cli("report", repo.commit().root, "-o", file, "--since", "2020", "--strict").exit_code == 1
    with browser() as page:
        page.goto(f"{file.as_uri()}#edits")
        card = page.locator("[data-view=edits] .card")
        assert LEFT[0] in card.inner_text() and "<img src=x>" in card.inner_text()
        assert "6" in card.locator("mark.theirs").inner_text()
