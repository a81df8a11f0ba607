"""Seeded pages in every format, encoding and line ending, with an oracle that knows each byte of the repair."""

import json
import os
import random
import signal
import sys
from typing import NamedTuple

import pytest

from diff.repos import Repo
from ikkan.findings import edited
from ikkan.project.model import open_project
from ikkan.readers.files import file_page
from ikkan.settings.model import Settings
from ikkan.text.decoding import decode
from ikkan.workflows.diff import diff_project
from ikkan.workflows.fix import fix_project
from ikkan.workflows.fix.echoes import WHY

SEEDS = range(int(os.environ.get("IKKAN_FIX_SEEDS", "4")))
ENCODINGS = {
    "utf-8": "𠮷野さんの記録 ｶﾞ é",
    "utf-8-sig": "𠮷野さんの記録",
    "utf-16": "𠮷野さんの記録",
    "cp932": "この文書では、窯の使い方と注意する点を説明します。①髙",
    "euc-jp": "この文書では、窯の使い方と注意する点を説明します。",
    "iso-2022-jp": "この文書では、窯の使い方と注意する点を説明します。",
    "cp1252": "Déjà vu à la française, très élégant",
}
ENDINGS = (["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"])
WORDS = "glaze shelf cone vent clay slip wheel brick flame ash lid gauge bisque trim wedge"


class Form(NamedTuple):
    title: str
    holders: tuple[str, ...]
    marks: tuple[str, ...]
    code: str
    escapes: dict[str, str]


MARKDOWN = Form(
    "# {}",
    ("{}", "> {}", "- {}", "1. {}", "| A | B |\n|---|---|\n| x | {} |"),
    ("{}", "**{}**", "*{}*", "[{}](https://example.org/)"),
    "`{}`",
    {},
)
HTML = Form(
    "<h1>{}</h1>",
    ("<p>{}</p>", "<ul><li>{}</li></ul>", "<table><tr><td>x<td>{}</table>", "<blockquote>{}</blockquote>"),
    ("{}", "<b>{}</b>", '<a href="https://example.org/">{}</a>'),
    "<code>{}</code>",
    {"&": "&amp;"},
)
RST = Form("{}\n" + "=" * 70, ("{}", "- {}", ".. note:: {}"), ("{}", "**{}**", "*{}*"), "``{}``", {})
FORMS = {"md": MARKDOWN, "mdx": MARKDOWN, "rst": RST, "html": HTML}


def said(form, rng, fact, side):
    """One fact in a form. The same seed gives the same markup around the old and the new text."""
    before, *texts, after, is_code = fact
    text = "".join(form.escapes.get(each, each) for each in texts[side])
    return rng.choice(form.holders).format(
        before + (form.code if is_code else rng.choice(form.marks)).format(text) + after
    )


def facts(rng):
    one, other = rng.sample(WORDS.split(), 2)
    sentence = "The server drops a connection that stays silent, and writes a line about it to the "
    return [
        ("Pull ", f"{one}/proxy:v3.4", f"{one}/proxy:v3.{rng.randint(5, 120)}", " first.", True),
        (sentence, "access", rng.choice(["error", "R&D", "daily error", "third"]), " log of that host.", False),
        (f"A {other} ticket costs ", "$40", f"${rng.randint(41, 999)}", " at the door.", False),
    ]


def page(ending, seed, fact, side, encoding="utf-8", endings=("\n",)):
    rng, form = random.Random(seed), FORMS[ending]
    filler = [" ".join(rng.sample(WORDS.split(), 4)) + f" {ENCODINGS[encoding]}" for _ in range(3)]
    blocks = [form.holders[0].format(each) for each in filler]
    blocks.insert(rng.randint(0, 3), said(form, rng, fact, side))
    lines = "\n\n".join((form.title.format(f"Page {seed}"), *blocks)).split("\n")
    text = "".join(line + rng.choice(endings) for line in lines)
    return (text.rstrip() if rng.random() < 0.3 else text).encode(encoding)


def tags(name, data):
    return [each.tag for each in file_page(name, lambda: data, Settings().content_rules).root.iter()]


def site(tmp_path, seed, family):
    """For each fact one page that is edited, and some that are left behind: their bytes before and after."""
    rng, edit, behind = random.Random(f"{seed}{family}"), {}, {}
    encodings = list(ENCODINGS)
    rng.shuffle(encodings)
    for number, fact in enumerate(facts(rng)):
        first = rng.choice(family)
        edit[f"index{number or ''}.{first}"] = [page(first, number, fact, side) for side in (0, 1)]
        for own in (10 + 3 * number + copy for copy in range(3)):
            ending, form = rng.choice(family), (encodings[own % len(encodings)], rng.choice(ENDINGS))
            behind[f"p{own}.{ending}"] = [page(ending, f"{seed}{own}", fact, side, *form) for side in (0, 1)]
    repo = Repo.of(tmp_path, {"readme.txt": ""}).commit({name: old for name, (old, _) in (edit | behind).items()})
    return repo.write({name: new for name, (_, new) in edit.items()}), behind


@pytest.mark.parametrize("family", [("md", "mdx", "rst"), ("html",)], ids=["sources", "html"])
@pytest.mark.parametrize("seed", SEEDS)
def test_only_the_reported_ranges_change_and_the_findings_are_gone(seed, family, tmp_path):
    repo, behind = site(tmp_path, seed, family)
    result = fix_project(lambda: open_project(repo.root))
    reported = {each.location.file: each.edits for each in result.fixed}
    assert reported.keys().isdisjoint(each.location.file for each in diff_project(open_project(repo.root)).findings)
    assert {each.why for each in result.left} <= {WHY}
    assert len(reported) > len(behind) / 2
    for name, (old, new) in behind.items():
        data = (repo.root / name).read_bytes()
        assert data == (new if name in reported else old)
        assert decode(data, name) == edited(decode(old, name), reported.get(name, ()))
        assert tags(name, data) == tags(name, old)


HALL = "The Great Hall of the Harbour"
DATA = {
    "plain.yml": (f"venue: {HALL}  # where\nday: 1\n", "path: venue"),
    "single.yml": (f"{{venue: '{HALL}', day: 1}}\n", "path: venue"),
    "a.json": (f'{{"note": "\\u00e9", "venue": "{HALL}"}}', "path: venue"),
    "a.toml": (f"venue = '{HALL}'\n", "path: venue"),
    "a.csv": (f"Day,Venue,Fee\n1,{HALL},2\n", "column: Venue"),
    "a.xml": (f"<event><venue>{HALL}</venue></event>\n", "select: venue"),
    "table.md": (f"| Day | Venue |\n|---|---|\n| 1 | {HALL} |\n", "column: Venue"),
    "a.rst": (f"Title\n=====\n\n{HALL}\n", "select: p"),
}


@pytest.mark.parametrize("seed", SEEDS[:: 2 if len(SEEDS) < 10 else 1])
def test_any_signs_are_read_back_as_they_were_meant(seed, tmp_path):
    rng = random.Random(seed)
    signs = rng.sample(['"A"', "B's", "C: c", "#D", "E|e", "<F>", "G & g", "H, h", "*I*", "J\\j", "[K]"], 3)
    new, ending = f"{HALL} {' '.join(signs)} East", rng.choice(["\n", "\r\n"])
    files = {name: text.replace("\n", ending).encode() for name, (text, _) in DATA.items()}
    rules = [
        f"{{every: {{file: {name}, {step}}}, in: {{file: event.json, path: venue}}}}"
        for name, (_, step) in DATA.items()
    ]
    settings = "constraints:\n" + "".join(f"  rule{number}: {rule}\n" for number, rule in enumerate(rules))
    repo = Repo.of(tmp_path, {"event.json": json.dumps({"venue": HALL})}, {"ikkan.yml": settings}).commit(files)
    repo.commit({"event.json": json.dumps({"venue": new})})
    assert fix_project(lambda: open_project(repo.root)).left == repo.json("check")["findings"] == []
    for name, old in files.items():
        before, _, after = old.partition(HALL.encode())
        data = (repo.root / name).read_bytes()
        assert data.startswith(before.rstrip(b"'")) and data.endswith(after.lstrip(b"'"))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it kills a copy of this process")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_any_step_of_the_writing_leaves_each_file_whole(tmp_path):
    repo, behind = site(tmp_path, 0, ("md", "rst"))
    drafts = fix_project(lambda: open_project(repo.root), dry_run=True).drafts[:2]
    states = set()
    for step in range(10_000):
        repo.write({draft.file: draft.before for draft in drafts})
        if (child := os.fork()) == 0:
            killed_at(step, drafts)
        status = os.waitpid(child, 0)[1]
        states.add(tuple(behind[draft.file].index(draft.path.read_bytes()) for draft in drafts))
        if not os.WIFSIGNALED(status):
            break
    assert (status, states) == (0, {(0, 0), (1, 0), (1, 1)})
    repo.write({drafts[1].file: drafts[1].before})
    fix_project(lambda: open_project(repo.root))
    assert drafts[1].path.read_bytes() == drafts[1].after


def killed_at(step, drafts):
    """Just before or after the nth call that opens, writes, closes, renames or changes a file."""
    calls = iter(range(step))

    def count(_, event, function):
        is_on_a_file = event.startswith("c_") and function.__name__ in ("open", "write", "__exit__", "chmod", "replace")
        if is_on_a_file and next(calls, None) is None:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.setprofile(count)
        os._exit(any([draft.write() for draft in drafts]))  # noqa: C419
    finally:
        os._exit(1)
