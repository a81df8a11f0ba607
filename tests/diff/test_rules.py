"""Each case is a few files, an edit, and the lines that it leaves behind, which end with ←."""

from textwrap import dedent

import pytest

import ikkan
from diff.repos import Repo
from support import places

SENTENCE = "The server drops a connection that stays silent, and writes a line about it to the access log."
OPTIONS = "| Option | Meaning |\n|---|---|\n| `--port` | Where |\n| `--host` | Which |\n| `--quiet` | Less |\n"
PARSER = 'parser.add_argument("--port", default=8000)\nparser.add_argument("--host")\nparser.add_argument("--quiet")\n'
EXAMPLE = "import kiln\noven = kiln.Oven()\noven.load(pots, shelves)←\noven.fire()\noven.cool()\n"
TABS = """
    # Logs

    === "YAML"

        ```yaml
        log:
          level: info
          path: out.log
        ```

    === "TOML"

        ```toml
        [log]
        level = "info"
        path = "out.log"{}
        ```
"""

BEHIND = {
    "a sentence, wrapped and marked up otherwise": (
        {
            "a.md": f"# A\n\n{SENTENCE}\n",
            "b.rst": "B\n=\n\n" + SENTENCE.replace("server", "**server**").replace(" to", "\nto") + "←\n",
        },
        ("a.md", "access log", "error log"),
    ),
    "a negation": (
        {"a.md": f"# A\n\n{SENTENCE}\n", "b.md": f"# B\n\nFirst this. {SENTENCE}←\n"},
        ("a.md", "server drops", "server never drops"),
    ),
    "a Japanese sentence": (
        {
            "a.md": "# 利用\n\n会議室を使うときは、前日までに事務室へ申請書を提出してください。\n",
            "b.md": "# 案内\n\n会議室を使うときは、前日までに←\n事務室へ申請書を提出してください。\n",
        },
        ("a.md", "前日", "三日前"),
    ),
    "a line of a copied example": (
        {
            name: f"# Use\n\nRun it:\n\n```sh\ncd kiln\nkiln fire --cone six --hold 20{mark}\nkiln cool\n```\n"
            for name, mark in (("README.md", ""), ("docs/use.md", "←"))
        },
        ("README.md", "--hold 20", "--hold 20 --vent"),
    ),
    "an image's tag": (
        {
            "a.md": "# A\n\n```\nimage: traefik:v3.4\n```\n",
            "b.md": "# B\n\nPull `traefik:v3.4`.←\n\nSince Traefik v3.4 it is quick.\n",
        },
        ("a.md", "v3.4", "v3.6"),
    ),
    "a version in a link's target": (
        {
            "a.md": "# A\n\n```\nimage: kiln:v3.4\n```\n",
            "b.md": "# B\n\nGet [the archive](https://example.org/kiln/v3.4/all.zip).←\n",
        },
        ("a.md", "v3.4", "v3.6"),
    ),
    "a time in another spelling": (
        {
            "a.md": "# Visit\n\nThe library opens at 11am on Sundays.\n",
            "b.md": "# Questions\n\nOn Sundays we open at 11:00.←\n\nThe tour starts at 11:00.\n",
        },
        ("a.md", "11am", "10am"),
    ),
    "a price": (
        {
            "a.md": "# Tickets\n\nA student ticket costs $40.\n",
            "b.md": "# Questions\n\nStudents pay $40 for a ticket.←\n\nParking is $40 a week.\n",
        },
        ("a.md", "$40", "$45"),
    ),
    "a Japanese date": (
        {"a.md": "# 募集\n\n応募の締切は2024年5月24日です。\n", "b.md": "# 日程\n\n締切: ５月２４日←\n"},
        ("a.md", "5月24日", "5月31日"),
    ),
    "a duration under a heading": (
        {
            "a.md": "| Name | Default |\n|---|---|\n| `idle_timeout` | 90s |\n| `retries` | 3 |\n",
            "b.md": "## `idle_timeout`\n\nDefaults to 1m30s.←\n\n## `grace`\n\nDefaults to 90s.\n",
        },
        ("a.md", "90s", "2m"),
    ),
    "a number as a word": (
        {
            "a.md": "# Limits\n\nEach account may hold 5 API keys.\n",
            "b.md": "# Keys\n\nYou can create five API keys per account.←\n\nRotate them within five days.\n",
        },
        ("a.md", "5 API", "8 API"),
    ),
    "an e-mail address": (
        {"a.md": "# A\n\nWrite to help@kiln.dev.\n", "b.md": "# B\n\nOr [mail us](mailto:help@kiln.dev).←\n"},
        ("a.md", "help@kiln.dev", "support@kiln.dev"),
    ),
    "a renamed option": (
        {
            "a.md": "## `max_conns`\n\nHow many.\n",
            "b.md": "# B\n\n```yaml\nmax_conns: 4←\n```\n\n`max_conns` was deprecated once.\n",
        },
        ("a.md", "max_conns", "connection_limit"),
    ),
    "an item added": (
        {"a.md": OPTIONS, "b.md": "# Options\n\n## `--port`\n\n## `--host`\n\n## `-q`, `--quiet`←\n"},
        ("a.md", "| Less |\n", "| Less |\n| `--loud` | More |\n"),
    ),
    "an item dropped": (
        {
            "a.md": OPTIONS + "| `--loud` | More |\n",
            "b.md": "# B\n\n- `--port`\n- `--loud`←\n- `--host`\n- `--quiet`\n",
        },
        ("a.md", "| `--loud` | More |\n", ""),
    ),
    "a name added to a sentence": (
        {
            "a.md": "# A\n\nIt reads CSV, JSON, TOML and YAML.\n",
            "docs/b.md": "# Formats\n\n- CSV\n- JSON\n- TOML←\n- YAML\n",
        },
        ("a.md", "TOML and", "TOML, XML and"),
    ),
    "a page that the index lacks": (
        {
            "docs/index.md": "# Home\n\n- [A](how/a.md)\n- [B](how/b.md)←\n",
            "docs/how/a.md": "# A\n",
            "docs/how/b.md": "# B\n",
        },
        ("docs/how/c.md", "", "# C\n"),
    ),
    "a page that the navigation lacks": (
        {
            "mkdocs.yml": "site_name: S\nnav:\n  - index.md\n  - A: a.md\n  - B: b.md←\n",
            "docs/index.md": "# Home\n",
            "docs/a.md": "# A\n",
            "docs/b.md": "# B\n",
        },
        ("docs/c.md", "", "# C\n"),
    ),
    "a count": (
        {"a.md": "# A\n\nSet these three variables:←\n\n- one\n- two\n- three\n"},
        ("a.md", "- three\n", "- three\n- four\n"),
    ),
    "a link to a heading, by a definition": (
        {"a.md": "# A\n\n## Set up\n", "b.md": "# B\n\nSee [there][s].\n\n[s]: a.md#set-up←\n"},
        ("a.md", "Set up", "Install"),
    ),
    "a link to an id that changed": (
        {"a.md": "# A\n\n## Set up {#start}\n", "b.md": "# B\n\nSee [there](a.md#start).←\n"},
        ("a.md", "#start", "#begin"),
    ),
    "a label that was the title in front matter": (
        {
            "a.md": "---\ntitle: Mail Forwarding\n---\n\nText.\n",
            "b.md": "# B\n\nSee [Mail Forwarding](a.md).←\n\nOr [this](a.md).\n",
        },
        ("a.md", "Mail Forwarding", "Redirects"),
    ),
    "the other tab": ({"a.md": TABS.format("←")}, ("a.md", "path: out.log", "file: out.log")),
    "a default in .env.example": (
        {
            ".env.example": "KILN_PORT=8080\nKILN_WORKERS=8080\n",
            "README.md": "# Kiln\n\n`KILN_PORT` defaults to 8080.←\n\n`KILN_WORKERS` defaults to 8080.\n",
        },
        (".env.example", "PORT=8080", "PORT=9090"),
    ),
    "a data file, from the page": (
        {
            "values.yaml": "storage:\n  size: 8Gi←\ncache:\n  size: 8Gi\n",
            "README.md": "| Key | Default |\n|---|---|\n| `storage.size` | `8Gi` |\n| `cache.size` | `8Gi` |\n",
        },
        ("README.md", "`storage.size` | `8Gi`", "`storage.size` | `16Gi`"),
    ),
    "a manifest's least version": (
        {
            "pyproject.toml": '[project]\nname = "kiln"\nrequires-python = ">=3.9"\n',
            "README.md": "# Kiln\n\nIt needs Python 3.9 or newer.←\n",
        },
        ("pyproject.toml", "3.9", "3.11"),
    ),
    "a manifest's own version": (
        {
            "package.json": '{\n  "name": "kiln",\n  "version": "1.4.2"\n}\n',
            "README.md": "# Kiln\n\n```sh\nnpm install kiln@1.4.2←\nnpm install clay@1.4.2\n```\n",
        },
        ("package.json", "1.4.2", "1.5.0"),
    ),
    "a default in code": (
        {"cli.py": PARSER, "README.md": "# Kiln\n\n`--port` defaults to 8000.←\n\nIt handles 8000 requests.\n"},
        ("cli.py", "8000", "9000"),
    ),
    "a default above its field, whose unit only the page gives": (
        {
            "args.rs": "#[arg(default_value_t = 30)]\npub connect_timeout: u64,\n",
            "README.md": "- `--connect-timeout`: gives up after 30 seconds←\n- `--grace`: waits 30 seconds\n",
        },
        ("args.rs", "30", "45"),
    ),
    "a port in an address": (
        {"app.toml": "[web]\nport = 8090\n", "README.md": "# Kiln\n\nOpen <http://localhost:8090/jobs>.←\n"},
        ("app.toml", "8090", "8470"),
    ),
    "a page's footer": (
        {
            "index.html": "<h1>Tools</h1>\n<footer>Open Saturdays until 4pm</footer>←\n",
            "visit.html": "<h1>Visit</h1>\n<p>On Saturday we are open until 16:00.</p>\n",
        },
        ("visit.html", "16:00", "14:00"),
    ),
    "a flag that left the code": (
        {
            "cli.go": 'flag.Bool("dry-run", false, "")\n',
            "cli_test.go": '"dry-run"\n',
            "README.md": "# Kiln\n\nTry `--dry-run` first.←\n",
        },
        ("cli.go", "dry-run", "preview"),
    ),
    "a function that left the code": (
        {
            "kiln.py": "def load_config(path):\n    return path\n",
            "README.md": "# Kiln\n\n```python\nkiln.load_config('a')←\n```\n",
        },
        ("kiln.py", "load_config", "read_settings"),
    ),
    "an example's file, which a page shows": (
        {
            "examples/fire.py": EXAMPLE.replace("←", ""),
            "README.md": f"```python\n{EXAMPLE}```\n",
        },
        ("examples/fire.py", "pots, shelves", "pots"),
    ),
    "a flag that came to the code": (
        {"cli.py": PARSER, "README.md": OPTIONS.replace("Less |", "Less |←")},
        ("cli.py", '"--quiet")\n', '"--quiet")\nparser.add_argument("--loud")\n'),
    ),
    "a variable that the reference lacks": (
        {"a.md": "# A\n\nText.\n", "env.md": "# Variables\n\n## `KILN_CONE`\n\n## `KILN_HOLD`←\n\n## `KILN_VENT`\n"},
        ("a.md", "Text.", "Set `KILN_RAMP` first."),
    ),
}

QUIET = {
    "a setting in another case": (
        {"a.md": "# A\n\n## `build.minify`\n\nDefault: `'esbuild'`\n\nThe default is Esbuild for speed.\n"},
        ("a.md", "Esbuild", "esbuild"),
    ),
    "a row's number": (
        {
            name: f"# {name}\n\n| Ref | Key | Use |\n|---|---|---|\n"
            "| [1] | `tls` | Certificates |\n| [2] | `tls.name` | Their secret |\n"
            for name in ("a.md", "b.md")
        },
        ("a.md", "[2]", "[4]"),
    ),
    "an address that loses its last slash": (
        {name: f"# {name}\n\nOpen [it](https://kiln.example/start/).\n" for name in ("a.md", "b.md")},
        ("a.md", "start/", "start"),
    ),
    "a version among those that are offered": (
        {"a.md": "# A\n\nWheels need CUDA 12.4.\n", "b.md": "# B\n\n- Index for CUDA 12.4\n- Index for CUDA 11.8\n"},
        ("a.md", "12.4", "12.8"),
    ),
    "a changelog": (
        {
            "a.md": "# A\n\nPull `kiln:v3.4`.\n",
            "CHANGELOG.md": "# Changes\n\n- Pull `kiln:v3.4`.\n",
            "b.md": "# B\n\n## 2024-01-05\n\nPull `kiln:v3.4`.\n",
        },
        ("a.md", "v3.4", "v3.6"),
    ),
    "a page's date of update": (
        dict.fromkeys(("a.md", "b.md"), "# A\n\nLast updated: 2024-05-24\n"),
        ("a.md", "05-24", "06-30"),
    ),
    "variants with values of their own": (
        {
            f"{name}.md": f"# {name}\n\n| Setting | Value |\n|---|---|\n| Least memory | {size} GB |\n| Disk | 9 GB |\n"
            for name, size in (("Oak", 4), ("Ash", 4), ("Elm", 2))
        },
        ("Oak.md", "4 GB", "8 GB"),
    ),
    "the next row": (
        {"a.md": "| Event | Date |\n|---|---|\n| Talks | 24 May |\n| Dinner | 24 May |\n"},
        ("a.md", "Talks | 24", "Talks | 25"),
    ),
    "a copied page that is fitted to its subject": (
        {
            f"{name}.md": f"# {name}\n\nGive the account the right to list every bucket of your Basalt project.\n"
            for name in ("Basalt", "Slate")
        },
        ("Slate.md", "Basalt project", "Slate project"),
    ),
    "a placeholder": (
        dict.fromkeys(("a.md", "b.md"), "# A\n\n```sh\nkiln open my-project\n```\n"),
        ("a.md", "my-project", "your-project"),
    ),
    "a name that is still described": (
        {"a.md": "# A\n\nTry `read_timeout` here.\n", "b.md": "## `read_timeout`\n\nHow long.\n"},
        ("a.md", "read_timeout", "read_timeout_ms"),
    ),
    "a name that the code still has": (
        {"a.py": 'A = "--dry-run"\n', "b.py": "def run(dry_run): ...\n", "README.md": "# Kiln\n\nTry `--dry-run`.\n"},
        ("a.py", "--dry-run", "--preview"),
    ),
    "a library's function that the code stopped calling": (
        {"a.py": "x = os.get_terminal_size()\n", "README.md": "# Kiln\n\nCall `get_terminal_size` yourself.\n"},
        ("a.py", "os.get_terminal_size()", "80"),
    ),
    "text that moved": (
        {"a.md": f"# A\n\n{SENTENCE}\n\nLast.\n", "b.md": f"# B\n\n{SENTENCE}\n"},
        ("a.md", f"{SENTENCE}\n\nLast.", f"Last.\n\n{SENTENCE}"),
    ),
    "a paragraph that was wrapped again": (
        dict.fromkeys(("a.md", "b.md"), f"# A\n\n{SENTENCE}\n"),
        ("a.md", "that stays", "that\n*stays*"),
    ),
    "a heading that keeps its id": (
        {"a.md": "# A\n\n## Set up\n", "b.md": "# B\n\nSee [there](a.md#set-up).\n"},
        ("a.md", "Set up", "Install {#set-up}"),
    ),
    "a sentence that was translated at last": (
        {
            f"{folder}/{name}.md": f"# A\n\n{SENTENCE}\n" if name == "a" else "# B\n"
            for folder in ("en", "ja")
            for name in "ab"
        },
        ("ja/a.md", "the access log", "アクセスログ"),
    ),
}


def run(tmp_path, files, edit):
    texts = {name: dedent(text).lstrip("\n") for name, text in files.items()}
    repo = Repo.of(tmp_path, {name: text.replace("←", "") for name, text in texts.items()})
    name, old, new = edit
    before = texts.get(name, "").replace("←", "")
    assert old in before
    repo.write({name: before.replace(old, new, 1).encode()})
    lines = ((name, number, line) for name, text in texts.items() for number, line in enumerate(text.split("\n"), 1))
    return ikkan.diff(repo.root), sorted(f"{name}:{number}" for name, number, line in lines if "←" in line)


@pytest.mark.parametrize("case", BEHIND)
def test_what_is_left_behind_is_found_at_its_line(case, tmp_path):
    findings, expected = run(tmp_path, *BEHIND[case])
    assert places(findings) == expected != []
    assert {finding.related[0].location.file for finding in findings} == {BEHIND[case][1][0]}


@pytest.mark.parametrize("case", QUIET)
def test_it_stays_quiet(case, tmp_path):
    assert run(tmp_path, *QUIET[case]) == ([], [])


def test_a_generated_page_gets_one_line(tmp_path):
    page = "<!-- Generated by make docs. Do not edit. -->\n\n# B\n\nPull `kiln:v3.4`.\n\nOr run `kiln:v3.4`.\n"
    findings, _ = run(tmp_path, {"a.md": "# A\n\nPull `kiln:v3.4`.\n", "b.md": page}, ("a.md", "v3.4", "v3.6"))
    assert [finding.message for finding in findings] == [
        "is generated, and lacks what you changed in a.md: regenerate it"
    ]


@pytest.mark.parametrize(("together", "expected"), [(True, ["b.md:5"]), (False, [])])
def test_history_decides_a_doubtful_copy(together, expected, tmp_path):
    def page(own, wait):
        return f"# {own}\n\nWait {wait} for the first answer.\n\n{own} is special. {SENTENCE}\n"

    commits = [
        {"a.md": page("Oak", wait), "b.md": page("Ash", wait if together else "long")}
        for wait in ("long", "briefly", "patiently")
    ]
    repo = Repo.of(tmp_path, *commits)
    repo.write({"a.md": commits[-1]["a.md"].replace("drops", "closes")})
    assert repo.left() == expected
    assert repo.left("--all") == ["b.md:5"]


def test_a_large_edit_leaves_a_likely_copy_to_all(tmp_path):
    repo = Repo.of(tmp_path, {"a.md": f"# A\n\n{SENTENCE}\n", "b.md": f"# B\n\n{SENTENCE}\n"})
    reworded = f"# A\n\n{SENTENCE.replace('access', 'error')}\n"
    assert repo.write({"a.md": reworded}).left() == ["b.md:3"]
    repo.write({"a.md": reworded + "".join(f"\nStep {word} is new.\n" for word in "abcdef")})
    assert (repo.left(), repo.left("--all")) == ([], ["b.md:3"])
    assert repo.json("diff")["summary"]["doubted"] == 1


def test_an_older_guess_hides_no_later_warning(tmp_path):
    steps = "".join(f"\nStep {word} is new.\n" for word in "abcdef")
    repo = Repo.of(
        tmp_path,
        {f"{name}.md": f"# {name}\n\n{SENTENCE}\n" for name in "abc"},
        {"a.md": f"# a\n\n{SENTENCE.replace('access', 'error')}\n{steps}"},
        {"c.md": f"# c\n\n{SENTENCE.replace('drops', 'closes')}\n"},
    )
    assert "b.md:3" in repo.left("--since", "2019")


def test_a_port_is_followed_from_a_sentence_about_support(tmp_path):
    page = "# A\n\nThe support console uses port {}.\n"
    repo = Repo.of(tmp_path, {"a.md": page.format(8080), "b.md": "# B\n\nOpen `http://localhost:8080/`.\n"})
    assert repo.write({"a.md": page.format(9090)}).left() == ["b.md:3"]
