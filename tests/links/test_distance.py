from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ikkan.text.dictionary import DICTIONARY
from ikkan.text.distance import Labels, distance, similarity, weight
from ikkan.text.synonyms import Synonyms, with_dictionary

LABELS = st.text("校長案内のメーザ・ab ", max_size=8)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("校長のメッセージ", "校長挨拶", "9.8"),
        ("認証評価", "機関別認証評価の結果", "11.0"),
        ("教育目標", "理念・目的・育成する人物像", "25.6"),
        ("交通案内", "交通アクセス", "8.0"),
        ("ユーザ", "ユーザー", "0.8"),
    ],
)
def test_the_published_distances(one, other, expected):
    assert distance(one, other) == distance(other, one) == Fraction(expected)


@given(LABELS, LABELS)
def test_distance_is_the_cheapest_way_by_insertions_and_deletions(one, other):
    @cache
    def cheapest(a, b):
        if not a or not b:
            return weight(a + b)
        ways = [weight(a[0]) + cheapest(a[1:], b), weight(b[0]) + cheapest(a, b[1:])]
        return min(ways + [cheapest(a[1:], b[1:])] * (a[0] == b[0]))

    assert distance(one, other) == cheapest(one, other)


def test_similarity_is_the_share_of_the_weight_that_is_kept():
    assert similarity("交通案内", "交通アクセス") == Fraction(1, 2)
    assert similarity("ユーザ", "ユーザー") == Fraction(7, 8)
    assert similarity("", "") == 1


def test_containment_is_close_for_whole_words_of_some_weight():
    assert similarity("認証評価", "機関別認証評価の結果") == similarity("the api guide", "api") == Fraction(4, 5)
    assert similarity("api", "rapid growth") < Fraction(1, 2)
    assert similarity("の", "校長のメッセージ") < Fraction(1, 2)


@given(LABELS, st.lists(LABELS, min_size=1, max_size=6))
def test_the_search_finds_the_most_similar(label, others):
    index, score = Labels(others).closest(label)
    assert score == similarity(label, others[index]) == max(similarity(label, other) for other in others)


def test_the_published_unification():
    synonyms = Synonyms([["ロボコン", "ロボットコンテスト"], ["FAQ", "Q&A", "よくある質問"]])
    assert synonyms.unify("ロボットコンテストに関する Q&A") == "ロボコンに関する FAQ"


def test_the_earliest_phrase_wins_and_then_the_longest():
    synonyms = Synonyms([["甲", "入学"], ["乙", "入学試験"], ["丙", "試験日程表"]])
    assert synonyms.unify("入学試験日程表と入学") == "乙日程表と甲"


def test_latin_synonyms_match_whole_words_in_any_case():
    synonyms = Synonyms([["cfg", "config"], ["CC", "C++"]])
    assert synonyms.unify("Config, configure, reconfig, configの例, c++") == "cfg, configure, reconfig, cfgの例, CC"


def test_a_project_extends_the_dictionary():
    assert with_dictionary((("Help desk", "Q&A"),)).unify("help desk / よくある質問") == "Q&A / Q&A"
    assert Synonyms([]).unify("as it is") == "as it is"


def test_no_phrase_is_in_two_groups():
    phrases = [phrase.casefold() for group in DICTIONARY for phrase in group]
    assert len(phrases) == len(set(phrases))
