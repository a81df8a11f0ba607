"""What keeps an edit of many rows from reading every row for each must find what reading them all would."""

from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

import ikkan
from diff.repos import Repo
from history.making import prose
from ikkan.discovery.diff import changes
from ikkan.text import occurrences
from ikkan.text.occurrences import Occurrences
from ikkan.workflows import repairs
from support import places

TEXTS = st.text("ab5 ._é", max_size=30).map(str.encode)


def table(rows, edited=()):
    cells = (f"| `--{prose(row, 1)}` | {5000 + row + 700 * (row in edited)} | A limit. |\n" for row in rows)
    return f"| Option | Default | Note |\n|-|-|-|\n{''.join(cells)}"


@given(TEXTS, st.integers(0, 30), st.integers(1, 6))
def test_the_list_of_words_finds_what_a_search_of_the_text_does(text, start, length):
    part = text[start : start + length] or b"a"
    with patch.object(occurrences, "_FEW_SEARCHES", 0):
        listed = sorted(Occurrences(text).of(part))
    assert listed == list(Occurrences(text).of(part)) == [at for at in range(len(text)) if text.startswith(part, at)]


def test_a_long_files_ways_give_a_short_ones_findings(tmp_path, monkeypatch):
    repo = Repo.of(tmp_path, {"README.md": table(range(40)), "docs/options.md": table(range(40))})
    repo.write({"docs/options.md": table([99, *range(40)], edited=(0, 7, 8, 39))})
    short = ikkan.diff(repo.root)
    assert {f"README.md:{row + 3}" for row in (0, 7, 8, 39)} <= set(places(short))
    monkeypatch.setattr(changes, "_LONG_FILE", 0)
    monkeypatch.setattr(occurrences, "_FEW_SEARCHES", 0)
    assert ikkan.diff(repo.root) == short


def test_printing_the_edits_of_a_long_file_has_an_end(tmp_path, monkeypatch):
    repo = Repo.of(tmp_path, {"README.md": table(range(40)), "docs/options.md": table(range(40))})
    repo.write({"docs/options.md": table(range(40), edited=(0, 7, 39))})
    assert [bool(each.edits) for each in ikkan.diff(repo.root)] == [True, True, True]
    monkeypatch.setattr(repairs, "_MOST_READ", 2 * len(table(range(40))))
    assert [bool(each.edits) for each in ikkan.diff(repo.root)] == [True, True, False]
