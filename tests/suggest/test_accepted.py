"""Whatever is accepted notices an edit of its tied words on one side, and lets the same edit on both sides pass."""

import random
import re

import pytest

import ikkan
from support import cli


def rows(template, *columns):
    return "".join(template.format(*row) for row in zip(*columns, strict=True))


def table(header, *columns):
    return f"|{header}|\n|{'-|' * len(columns)}\n" + rows("|" + "{}|" * len(columns) + "\n", *columns)


def tabs(keys, values):
    yaml, toml = (rows(f"    {{}}{sign}{{}}\n", keys, values) for sign in (": ", " = "))
    return f'=== "YAML"\n\n    ```yaml\n{yaml}    ```\n\n=== "TOML"\n\n    ```toml\n{toml}    ```\n'


# Each gives the two sides from twelve names and twelve values, the words that it ties, and whether their order counts.
KINDS = {
    "paragraph": lambda n, v: (*["Do not " + " ".join(n + v) + ".\n"] * 2, ["not", *n], True),
    "code": lambda n, v: (*["```yaml\n" + rows("{}: {}\n", n, v) + "```\n"] * 2, n + v, True),
    "list": lambda n, v: (rows("- `{}`: {}\n", n, v), rows("## `{}`\n\nText.\n\n", n), n, False),
    "example": lambda n, v: ("```yaml\n" + rows("{}: 1\n", n) + "```\n", rows("## `{}`\n\nText.\n\n", n), n, False),
    "table": lambda n, v: (*[table("Key|Type|Default", n, v[:6] * 2, v[6:] * 2)] * 2, n, True),
    "defaults": lambda n, v: (table("Key|Default", n, v), rows("## {}\n\n**Default:** {}\n\n", n, v), v, True),
    "tabs": lambda n, v: (*re.split('(?==== "TOML")', tabs(n, v)), n + v, False),
}


def edited(text, edit, word, other):
    words = {"change": {word: f"{word}x"}, "delete": {word: ""}, "swap": {word: other, other: word}}[edit]
    return re.sub(r"\w+", lambda found: words.get(found[0], found[0]), text)


@pytest.mark.parametrize("kind", KINDS)
def test_an_edit_of_one_side_is_found_and_of_both_is_not(project, kind):
    chance = random.Random(kind)
    names, values = (["".join(chance.choices("bcdfghklmnprstvz", k=7)) for _ in range(12)] for _ in range(2))
    one, other, tied, is_ordered = KINDS[kind](names, values)

    def check(one, other):
        pages = {"a.md": f"# A\n\n{one}", "b.md": f"# B\n\n{other}"}
        if kind == "tabs":
            pages = {"a.md": f"# A\n\n{one}{other}", "b.md": "# B\n"}
        project.write({f"docs/{name}": text for name, text in pages.items()})
        return ikkan.check(project.root) if (project.root / "constraints").exists() else None

    check(one, other)
    assert project.json("suggest", "--accept", "all")["accepted"]
    for edit in ["change", "delete", *["swap"] * is_ordered] * 2:
        words = chance.sample(tied, 2) if kind != "table" else [tied[(first := chance.randrange(11))], tied[first + 1]]
        after = [edited(text, edit, *words) for text in (one, other)]
        assert check(one, after[1]), (edit, words)
        if (kind, edit) != ("example", "delete"):  # an example may leave a key out
            assert check(after[0], other), (edit, words)
        if edit != "delete" or kind not in ("example", "list"):  # an entry goes with its line
            assert check(*after) == [], (edit, words)


def test_a_version_is_held_in_step_in_both_directions(project):
    def write(*versions):
        return project.pages(
            {f"{n}.md": "Run " + " or ".join(f"`kiln:v{v}`" for v in each) for n, each in enumerate(versions)}
        )

    cli("suggest", write(["2.4", "2.4"], ["2.4"], ["2.4"]).root, "--accept", "all")
    assert write(["2.5", "2.5"], ["2.5"], ["2.5"]).check() == []
    assert write(["2.5", "2.4"], ["2.4"], ["2.4"]).check()
    assert write(["2.4", "2.4"], ["2.4"], ["2.5"]).check()
