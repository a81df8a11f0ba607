import random
import re

import pytest

from ikkan.constraints.marks import digest, sketch
from support import cli, places

RUNS = "Kiln runs every recipe inside containers, and these give no security guarantees for the machine."
STORE = "Do not store credentials on shared runners, because every recipe can read the whole environment."
FIRING = "窯の温度が下がるまでは、扉を開けてはいけません。作品が割れることがあります。"
SHARED = [RUNS, STORE, FIRING, "- Load the shelves from the back", "- Close the door"]
RULE = "every: {file: a.md}\nin: {file: b.md}\ncompare: passages"


@pytest.fixture
def project(project):
    return project.write({"index.html": "<p>Home"})


def write(project, one, other):
    texts = {"a.md": ["# A", "A short welcome for visitors.", *one], "b.md": ["# B", *other, "Ask in the forum."]}
    return project.write({name: "\n\n".join(blocks) for name, blocks in texts.items()})


def record(project, rule=RULE):
    """As a user does: by pasting what the first check offers."""
    [finding] = project.check(rule)
    assert finding.kind == "empty"
    assert project.check(f"{rule}\n{re.search('`(.*)`', finding.help)[1]}") == []
    return project


@pytest.fixture
def tied(project):
    return record(write(project, SHARED, SHARED))


def edited(blocks, random):
    blocks, index = list(blocks), random.randrange(len(blocks))
    words = blocks[index].split()
    at = random.randrange(len(words) > 1, len(words))
    edit = random.choice(["change", "not", "swap", "drop", "delete", "rewrite", "move"])
    if edit == "move":
        blocks.insert((index + 2) % len(blocks), blocks.pop(index))
        return blocks
    changes = {
        "change": [*words[:at], "glaze", *words[at + 1 :]],
        "not": [*words[:at], "not", *words[at:]],
        "swap": [words[-1], *words[:-1]] if words[1:] else [words[0][::-1]],
        "drop": words[:at] + words[at + 1 :],
        "delete": [],
        "rewrite": ["Something else entirely is now said in this place."],
    }
    blocks[index] = " ".join(changes[edit])
    return blocks


def test_an_edit_of_one_copy_is_one_finding_and_of_both_is_none(tied):
    for seed in range(30):
        after = edited(SHARED, random.Random(seed))
        assert write(tied, after, after).check() == [], after
        assert len(write(tied, after, SHARED).check()) == 1, after
        assert len(write(tied, SHARED, after).check()) == 1, after


def test_the_finding_stands_at_the_copy_left_behind_and_shows_the_change(tied):
    [finding] = write(tied, SHARED, [RUNS, STORE.replace("not ", ""), *SHARED[2:]]).check()
    assert (finding.kind, places([finding]), places(finding.related)) == ("differs", ["a.md:7"], ["b.md:5"])
    assert 'first at "Do not store" and "Do store"' in finding.message
    assert digest(STORE[:-1]) in finding.help


def test_text_that_was_never_shared_is_free(project):
    docker, swarm = (
        f"Start the {name} provider, and wait until the dashboard lists it." for name in ("Docker", "Swarm")
    )
    alike = RUNS.replace("machine", "network")
    record(write(project, [*SHARED, docker, alike], [*SHARED, swarm]))
    assert write(project, ["New text.", *SHARED], [*SHARED, docker, swarm]).check() == []
    assert write(project, [*SHARED[1:], alike], SHARED[1:]).check() == []


def test_a_passage_is_followed_once_both_copies_are_reworded(tied):
    reworded = [RUNS.replace("containers", "sandboxes"), *SHARED[1:]]
    assert places(write(tied, reworded, SHARED[1:]).check()) == ["a.md:5"]
    assert len(write(tied, reworded, [RUNS.replace("containers", "jails"), *SHARED[1:]]).check()) == 1


def test_sharing_nothing_is_no_pass(tied):
    assert [finding.kind for finding in write(tied, [], []).check()] == ["empty"]


def test_a_passage_with_no_mark_is_noted_and_explain_lists_it(tied):
    new = "Each firing is written to the log, with its peak temperature."
    result = cli("check", write(tied, [*SHARED, new], [*SHARED, new]).root)
    assert result.exit_code == 0
    assert "`shared` lacks 1 of the shared passages" in result.stderr
    assert digest(new[:-1]) in cli("explain", "rule", tied.root).stdout


@pytest.mark.parametrize("other", ["{file: a.md, section: Two}", "{file: a.md}"])
def test_copies_within_one_page(project, other):
    page = f"## One\n\n{RUNS}\n\nThis paragraph stands in the first section alone.\n\n## Two\n\n{RUNS}"
    record(project.write({"a.md": page}), f"every: {{file: a.md, section: One}}\nin: {other}\ncompare: passages")
    assert project.write({"a.md": page.replace("alone", "only")}).check() == []
    assert len(project.write({"a.md": page.replace(" no ", " ", 1)}).check()) == 1


def test_in_each_ties_what_all_the_pages_share(project):
    project.write({"a.md": f"{RUNS}\n\n{STORE}", "b.md": f"{RUNS}\n\n{STORE}", "c.md": f"Hello.\n\n{RUNS}"})
    record(project, "every: {file: a.md}\nin: {file: [b.md, c.md]}\nin_each: true\ncompare: passages")
    assert places(project.write({"c.md": "Hello."}).check()) == ["a.md:1"]


@pytest.mark.parametrize("line", ["ratio: 0.5", "key: {heading: h2}", "shared: Kiln runs"])
def test_keys_that_do_not_go_with_passages(project, line):
    result = cli("check", project.constrain(f"{RULE}\n{line}").root)
    assert (result.exit_code, f"`{line.partition(':')[0]}`" in result.stderr) == (2, True)


def test_marks_are_a_stored_format():
    assert digest(RUNS) + sketch(RUNS) + digest(FIRING) + sketch(FIRING) == "shroxfm5qy74xjouqxxdgut52wukilujxvdj"
