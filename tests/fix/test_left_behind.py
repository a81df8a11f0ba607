"""Each case is a place, an edit elsewhere, and what `ikkan fix` makes of the place. ⟦old|new⟧ marks what changes."""

import re
from textwrap import dedent

import pytest

from diff.repos import Repo
from support import cli

SENTENCE = "The server drops a connection that stays silent, and writes a line about it to the {} log."
OPTIONS = "| Option | Meaning |\n|---|---|\n| `--port` | Where |\n| `--host` | Which |\n⟦¦{}⟧| `--quiet` | Less |\n"
RENAMED = "## `⟦max_conns¦{}⟧`\n\nHow many.\n"

# The first file is edited by hand, and the others by `fix`.
REPAIRED = {
    "a sentence, wrapped and marked up otherwise": {
        "a.md": "# A\n\n" + SENTENCE.format("⟦access¦error⟧"),
        "b.rst": "B\n=\n\n" + SENTENCE.format("\n**⟦access¦error⟧**").replace(" \n", "\n"),
    },
    "words that come with their markup, in each format": {
        "a.md": "# A\n\n" + SENTENCE.format("access⟦¦ or `audit_trail`⟧"),
        "b.rst": "B\n=\n\n" + SENTENCE.format("*access*⟦¦ or ``audit_trail``⟧"),
        "c.md": "# C\n\n> " + SENTENCE.format("[access](x.md)⟦¦ or `audit_trail`⟧"),
    },
    "words that go with their markup": {
        "a.md": "# A\n\n" + SENTENCE.format("access⟦ or `audit`¦⟧"),
        "b.md": "# B\n\n" + SENTENCE.format("access⟦ or\n**`audit`**¦⟧"),
    },
    "signs that would be markup": {
        "a.rst": "A\n=\n\n" + SENTENCE.format("⟦access¦``in|out``⟧"),
        "b.md": "| What |\n|---|\n| " + SENTENCE.format("⟦access¦`in\\|out`⟧") + " |\n",
    },
    "HTML": {
        "index.html": "<h1>A</h1>\n<p>" + SENTENCE.format("⟦access¦R&amp;D <b>main</b>⟧") + "</p>",
        "b.html": "<h1>B</h1>\n<div>" + SENTENCE.format("⟦access¦R&amp;D <b>main</b>⟧") + "</div>",
    },
    "every change of a copied line": dict.fromkeys(
        ("README.md", "docs/use.md"),
        "# Use\n\n```js\nimport kiln from 'kiln'\nkiln.fire(⟦pots¦[pots, lids]⟧, shelves, cone, hold)\n```\n",
    ),
    "a name, each time that its statement has it": {
        "a.md": RENAMED.format("connection_limit"),
        "b.md": "# B\n\nRaise `⟦max_conns¦connection_limit⟧` until `⟦max_conns¦connection_limit⟧` is enough.\n",
    },
    "columns that are lined up": {
        "a.md": RENAMED.format("peer_limit"),
        "b.md": "| Raise             | When |\n|-------------------|------|\n"
        "| the ⟦`max_conns` ¦`peer_limit`⟧  | Busy |\n",
        "c.rst": "=================== ====\nRaise               When\n=================== ====\n"
        "the ⟦``max_conns`` ¦``peer_limit``⟧  Busy\n=================== ====\n",
    },
    "a title and its underline": {
        "a.md": RENAMED.format("max_connections"),
        "b.rst": "Raising ``⟦max_conns¦max_connections⟧``\n=====================⟦¦======⟧\n\nText.\n",
    },
    "a date, with its day of the week": {
        "a.md": "# Call\n\nThe deadline for papers is ⟦2024-05-24¦2024-06-03⟧.\n",
        "b.md": "# Dates\n\nThe deadline for papers is ⟦Friday, May 24th¦Monday, June 3rd⟧.\n",
    },
    "a Japanese date in wide digits": {
        "a.md": "# 募集\n\n応募の締切は2024年5月⟦24¦30⟧日です。\n",
        "b.md": "# 日程\n\n締切: ５月⟦２４日（金）¦３０日（木）⟧\n",
    },
    "a version that YAML would take for a number": {
        "README.md": "| Key | Default |\n|---|---|\n| `runtime.python` | `⟦3.9¦3.10⟧` |\n",
        "values.yaml": 'runtime:\n  python: ⟦3.9¦"3.10"⟧  # the least\n',
    },
    "front matter": {
        "a.md": "# A\n\n" + SENTENCE.format("⟦access¦audit: main⟧"),
        "b.md": f'---\ndescription: ⟦¦"⟧{SENTENCE.format("⟦access¦audit: main⟧")}⟦¦"⟧  # shown\n---\n\n# B\n',
    },
    "a label and its target": {
        "a.md": "# A\n\n```\nimage: kiln:⟦v3.4¦v3.6⟧\n```\n",
        "b.md": "# B\n\nGet [kiln ⟦3.4¦3.6⟧](https://example.org/kiln/⟦v3.4¦v3.6⟧/all.zip).\n",
    },
    "a link to a heading, with its label": {
        "a.md": "# A\n\n## ⟦Set up¦First Steps⟧\n",
        "docs/b.md": "# B\n\nSee [⟦set up¦first steps⟧](../a.md#⟦set-up¦first-steps⟧), [this][s] and [that][s].\n\n"
        "[s]: ../a.md#⟦set-up¦first-steps⟧\n",
    },
    "a renamed option, in the text and in the link beside it": {
        "a.md": "# A\n\n" + RENAMED.format("peer_limit"),
        "b.md": "# B\n\nSet `⟦max_conns¦peer_limit⟧` ([more](a.md#⟦max_conns¦peer_limit⟧)).\n",
    },
    "a link to a heading that the repair renames": {
        "a.md": RENAMED.format("peer_limit"),
        "b.md": "# B\n\n## Raising `⟦max_conns¦peer_limit⟧`\n\nText.\n",
        "c.md": "# C\n\nSee [there](b.md#raising-⟦max_conns¦peer_limit⟧).\n",
    },
    "the part of a name that a role hides": {
        "a.rst": "A\n=\n\nThen use the :meth:`~⟦kiln¦kiln.parts⟧.Oven.fire` method.\n",
        "b.rst": "B\n=\n\nOr use the :meth:`~⟦kiln¦kiln.parts⟧.Oven.fire` method twice.\n",
    },
    "a row that can be copied whole": {
        "a.md": OPTIONS.format("| `--loud` | More, see *logs* |\n"),
        "b.md": "| Meaning | Flag |\n|---|---|\n| Where | `--port` |\n| Which | `--host` |\n"
        "⟦¦| More, see *logs* | `--loud` |\n⟧| Less | `--quiet` |\n",
    },
    "two names for a list of names, in order": {
        "a.md": OPTIONS.format("| `--zone` | When |\n| `--loud` | More |\n") + "| `--help` | How |\n",
        "b.md": "# B\n\n- `--port`\n- `--host`\n⟦¦- `--zone`\n- `--loud`\n⟧- `--quiet`\n- `--help`\n",
    },
    "a heading for the contents": {
        "a.md": "# A\n\n## Oak\n\n## Ash\n\n⟦¦## Red Elm\n\n⟧## Yew\n",
        "b.md": "# B\n\n- [Oak](a.md#oak)\n- [Ash](a.md#ash)\n⟦¦- [Red Elm](a.md#red-elm)\n⟧- [Yew](a.md#yew)\n",
    },
    "a name for a sentence": {
        "a.md": "# Formats\n\n- CSV\n- JSON\n- TOML\n⟦¦- XML\n⟧- YAML\n",
        "docs/b.md": "# A\n\nIt reads `CSV`, `JSON`, `TOML`⟦¦, `XML`⟧ and `YAML`.\n",
    },
    "an item that was dropped": {
        "a.md": OPTIONS.format("") + "⟦| `--loud` | More |\n¦⟧",
        "b.md": "# B\n\n- `--port`\n\n⟦- `--loud`\n\n¦⟧- `--host`\n\n- `--quiet`\n",
    },
}

LEFT = {
    "a description would have to be written": {
        "a.md": OPTIONS.format("| `--loud` | More |\n"),
        "b.md": "# B\n\n- `--port`: its number\n- `--host`: its name\n- `--quiet`: no chatter\n",
    },
    "an item says more than the one that was dropped": {
        "a.md": OPTIONS.format("") + "⟦| `--loud` | More |\n¦⟧",
        "b.md": "# B\n\n- `--port`\n- `--loud`: also see the logs\n- `--host`\n- `--quiet`\n",
    },
    "the noun would need its plural": {
        "a.md": "# Limits\n\nEach account may hold ⟦1¦8⟧ API keys at once.\n",
        "b.md": "# Keys\n\nEach account may hold one API key at once.\n",
    },
    "the key also moved under another": {
        "a.md": "# A\n\n```yaml\nbackend:\n  ⟦service_name¦service:\n    service_id⟧: web\n```\n",
        "b.md": "# B\n\n```yaml\nbackend:\n  service_name: web\n```\n",
    },
    "the new name is no identifier": {
        "a.md": RENAMED.format("max-peers"),
        "b.md": "# B\n\n```python\ndef max_conns(name):\n```\n",
    },
    "a label would no longer fit its address": {
        "a.md": RENAMED.format("peer_limit"),
        "b.md": "# B\n\nSee [`max_conns`](https://example.org/options/MAX_CONNS).\n",
    },
    "a grid has no room": {
        "a.md": RENAMED.format("connection_limit"),
        "b.rst": "+---------------+---+\n| ``max_conns`` | a |\n+---------------+---+\n",
    },
    "a program writes the page": {
        "a.md": RENAMED.format("connection_limit"),
        "b.md": "<!-- Generated by make docs. Do not edit. -->\n\n# B\n\nRaise `max_conns`.\n",
    },
}


def version(text, side):
    return re.sub(r"⟦([^¦]*)¦([^⟧]*)⟧", rf"\{side}", dedent(text))


def edited(tmp_path, files):
    repo = Repo.of(tmp_path, {name: version(text, 1) for name, text in files.items()})
    name = next(iter(files))
    return repo.write({name: version(files[name], 2).encode()})


def texts(repo, files):
    return {name: (repo.root / name).read_text("utf-8") for name in files}


@pytest.mark.parametrize("case", REPAIRED)
def test_it_is_repaired_in_the_form_of_its_place(case, tmp_path):
    repo = edited(tmp_path, REPAIRED[case])
    assert repo.json("fix")["left"] == []
    assert texts(repo, REPAIRED[case]) == {name: version(text, 2) for name, text in REPAIRED[case].items()}


@pytest.mark.parametrize("case", LEFT)
def test_it_is_left_and_named(case, tmp_path):
    repo = edited(tmp_path, LEFT[case])
    before, result = texts(repo, LEFT[case]), cli("fix", repo.root)
    assert (result.exit_code, texts(repo, LEFT[case])) == (0, before)
    assert f"{list(LEFT[case])[1]}:" in result.stdout
    assert result.stdout.endswith("Fixed nothing, and left 1 finding to you.\n")


def test_links_follow_a_page_that_moved(tmp_path):
    links = "# B\n\n[One](⟦./old.md¦./new/name.md⟧#use), [two](⟦../old/¦../new/name/⟧)"
    links += ", <a href='⟦/old/¦/new/name/⟧'>3</a>\n"
    page = "# Old\n\nSome text.\n\n## Use\n"
    repo = Repo.of(tmp_path, {"mkdocs.yml": "site_name: S\n", "docs/old.md": page, "docs/b.md": version(links, 1)})
    (repo.root / "docs/old.md").unlink()
    repo.write({"docs/new/name.md": page}).json("fix")
    assert (repo.root / "docs/b.md").read_text() == version(links, 2)


def test_history_is_repaired_unless_its_value_has_changed_again(tmp_path):
    def page(image, flag):
        return f"# A\n\nPull `kiln:{image}`.\n\n## `{flag}`\n\nHow long.\n"

    other = "# B\n\n```\nrun kiln:v3.4\n```\n\nSet `hold_time` first.\n"
    first = {"a.md": page("v3.4", "hold_time"), "b.md": other}
    repo = Repo.of(tmp_path, first, {"a.md": page("v3.6", "soak_time")}, {"a.md": page("v3.8", "soak_time")})
    left = repo.json("fix", "--since", "2019-01-01")["left"]
    assert (repo.root / "b.md").read_text() == other.replace("hold", "soak")
    assert [each["reason"] for each in left] == ["the text has changed again since"]
