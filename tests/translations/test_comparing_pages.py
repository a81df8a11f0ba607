"""What two pages show by themselves."""

import random
from textwrap import dedent

import pytest

from ikkan.pairing.translation.aligning import Alignment
from ikkan.pairing.translation.differences import differences
from ikkan.pairing.translation.outline import outline_of
from ikkan.pairing.translation.sequences import in_order
from ikkan.readers.files import file_page
from ikkan.readers.html.content import ContentRules

ENGLISH = """
# Storage

## Areas

The areas below are shared by all the people who use this system.

| Area | Mount | Size | Backed up |
|---|---|---|---|
| Home | /home | 10 GB | ✓ |
| Group | /teams1 | 200 GB | ✓ |
| Scratch | /spare | 30 GB | ✗ |

## Copying files

- Use `scp` for one file.
- Use `rsync` for a folder.
- Ask the staff about anything that takes more than a night to copy.

### On Windows

Use WinSCP.

## Quotas

Run `quota` to see what is left.
"""
JAPANESE = """
# ストレージ

## 領域

以下の領域は、このシステムを使うすべての利用者が共有します。

| 領域 | マウント | 容量 | バックアップ |
|---|---|---|---|
| ホーム | /home | 10 GB | ○ |
| グループ | /teams1 | 200 GB | ○ |
| スクラッチ | /spare | 30 GB | × |

## ファイルのコピー

- 一つのファイルには `scp` を使います。
- フォルダーには `rsync` を使います。
- 一晩で終わらないコピーは、担当者に相談してください。

### Windows の場合

WinSCP を使います。

## 容量制限

残りは `quota` で分かります。
"""


def found(original, translation, ending="md"):
    texts = (dedent(text).lstrip("\n").encode() for text in (original, translation))
    pages = (file_page(f"a.{ending}", lambda text=text: text, ContentRules()) for text in texts)
    each = differences(Alignment(*map(outline_of, pages)))
    return [(one.location.line, one.related[0].location.line, one.message) for one in each]


def without(text, start, end):
    return text[: text.index(start)] + text[text.index(end) :]


def test_a_faithful_translation_has_no_difference():
    assert found(ENGLISH, JAPANESE) == []


def test_moved_sections_and_rows_are_followed():
    quotas, row = JAPANESE[JAPANESE.index("## 容量制限") :], "| ホーム | /home | 10 GB | ○ |\n"
    moved = JAPANESE.replace(quotas, "").replace("## 領域", f"{quotas}\n## 領域")
    moved = moved.replace(row, "").replace("× |\n", f"× |\n{row}")
    assert found(ENGLISH, moved) == []
    assert found(ENGLISH, moved.replace("10 GB", "20 GB")) == [(15, 9, 'says "20 GB", but the original says "10 GB"')]


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [
        ("| グループ", "| スクラッチ", (10, 10, "lacks the row Group, which belongs before this")),
        ("- フォルダー", "- 一晩", (16, 16, 'lacks the item "Use rsync for a folder.", which belongs before this')),
        ("### Windows", "## 容量制限", (19, 19, 'lacks the section "On Windows", which belongs before this')),
        (
            "## ファイル",
            "## 容量制限",
            (13, 13, 'lacks the section "Copying files" and its 1 subsection, which belongs before this'),
        ),
    ],
)
def test_what_is_dropped_is_named_with_both_places(start, end, expected):
    assert found(ENGLISH, without(JAPANESE, start, end)) == [expected]


def test_an_inserted_section_is_one_finding():
    more = JAPANESE.replace("## ファイル", "## 国内の窓口\n\n平日に電話でも受け付けます。\n\n## ファイル")
    assert found(ENGLISH, more) == [(13, 13, 'has the section "国内の窓口", which the original lacks')]


def test_swapped_cells_are_not_taken_for_moved_rows():
    rows = "| a | b |\n|---|---|\n| {} | {} GB |\n| {} | {} GB |\n"
    assert [
        line for line, *_ in found(rows.format("Home", 10, "Group", 200), rows.format("個人", 200, "共有", 10))
    ] == [3, 4]


def test_a_tick_is_not_a_cross():
    assert found(ENGLISH, JAPANESE.replace("30 GB | ×", "30 GB | ○")) == [(11, 11, "says ○, but the original says ✗")]


@pytest.mark.parametrize(
    ("original", "same", "other"),
    [
        ("It opens on April 1, 2024.", "2024年4月1日に開始します。", "2024年4月2日に開始します。"),
        ("It holds 10,000 files.", "1万ファイルまで入ります。", "2万ファイルまで入ります。"),
        ("Connect to port 8022.", "ポート８０２２に接続します。", "ポート８０２３に接続します。"),
        ("It has three nodes.", "ノードは3台です。", "ノードは4台です。"),
        ("You get 200 GB.", "200GBまで使えます。", "200MBまで使えます。"),
        ("It is kept for a week.", "1週間保存します。", "3週間保存します。"),
        ("It is mounted at `/data/home`.", "これは/data/homeにあります。", "これは/data/userにあります。"),
        ("Pass --force to it.", "`--force` を渡します。", "`--forced` を渡します。"),
        ("Write to help@example.org.", "help@example.orgまで。", "desk@example.orgまで。"),
        ("Run `ssh <user>@gate`.", "`ssh <ユーザー名>@gate` を実行します。", "実行します。"),
        ("See [it](../en/b.md#use).", "[これ](/ja/b/#使い方)を参照。", "[これ](c.md)を参照。"),
        (
            "See [it](https://en.example.org/Tea).",
            "[これ](https://ja.example.org/茶)を参照。",
            "[これ](https://example.com/)を参照。",
        ),
        ("It takes 2.5% of 2,000 KB.", "Es braucht 2,5 % von 2.000 KB.", "Es braucht 3,5 % von 2.000 KB."),
        ("```sh\nrun -n 4  # four at once\n```", "```sh\n# 同時に\nrun -n 4\n```", "```sh\nrun -n 8  # 同時に\n```"),
        (
            "```js\nf({title: 'My docs'})\n```",
            "```js\nf({title: '私の文書'})\n```",
            "```js\nf({name: '私の文書'})\n```",
        ),
    ],
)
def test_facts_are_compared_in_any_spelling(original, same, other):
    titles = ("# Use of the system\n\n", "# システムの使い方\n\n" if not same.startswith("Es") else "# Nutzung\n\n")
    assert found(titles[0] + original, titles[1] + same) == []
    assert len(found(titles[0] + original, titles[1] + other)) == 1


def test_a_paragraph_may_be_split_but_not_left_out():
    first, second = (
        "The system is closed for maintenance on every Monday morning.",
        "Jobs that run then are stopped after 90 seconds.",
    )
    joined = "このシステムは毎週月曜の朝、保守のために停止します。実行中のジョブは90秒後に止まります。"
    assert found(f"{first}\n\n{second}", joined) == []
    assert [message[:19] for *_, message in found(f"{first}\n\n{second}", joined.partition("。")[0])] == [
        "lacks the paragraph"
    ]


def test_a_card_is_known_by_its_address():
    cards = [f'<LinkCard href="https://example.org/{name}" title="{name}" />' for name in ("oak", "elm", "fir")]
    assert found("\n".join(cards), "\n".join(cards[::2]), "mdx") == [
        (2, 2, "lacks the card elm, which belongs before this")
    ]


def test_the_pairs_in_order_are_the_best():
    chance = random.Random(1)
    for _ in range(100):
        scores = [[chance.randint(-3, 5) for _ in range(4)] for _ in range(chance.randint(1, 5))]

        def best(row, column, scores=scores):
            if row == len(scores) or column == 4:
                return 0
            return max(best(row + 1, column), best(row, column + 1), scores[row][column] + best(row + 1, column + 1))

        pairs = in_order(range(len(scores)), range(4), lambda row, column, scores=scores: scores[row][column])
        assert sum(scores[row][column] for row, column in pairs.items()) == best(0, 0)
