import json

import pytest

from benchmarks.records import score, verdicts
from ikkan.discovery.duplicates.threshold import Threshold, Update
from ikkan.document.records.model import Field, Record, Tree
from ikkan.pairing.entries import entries
from ikkan.pairing.matching import Matching


def record(*children, **fields):
    return Record(tuple(Field(label, value, 0, 0) for label, value in fields.items()), children)


def tree(*records):
    return entries([Tree("learned", (), records)])


def tree_similarity(one, other):
    matching = Matching(one, other)
    return matching.similarity(matching.pairs, one, other)


def names(one, other):
    return [(first.name.value, second.name.value) for first, second in Matching(one, other).pairs]


def test_trees_of_five_and_seven_nodes_with_four_matched_score_two_thirds():
    five = tree(record(record(name="Ann", title="Dean"), record(name="Bo", title="Clerk"), laboratory="Optics"))
    people = record(name="Ann", title="Dean"), record(name="Bo", title="Reader"), record(name="Cy", title="Tutor")
    assert tree_similarity(five, tree(record(*people, laboratory="Optics"))) == pytest.approx(2 / 3)


def test_the_order_of_siblings_and_of_levels_does_not_matter():
    people = record(name="Ann", title="Dean"), record(name="Bo", title="Clerk")
    one = tree(record(record(*people, laboratory="Optics"), department="Physics"))
    other = tree(record(record(*people[::-1], department="Physics"), laboratory="Optics"))
    assert tree_similarity(one, other) == 1


def test_records_pair_one_to_one():
    paper = record(title="Joins on sorted streams", year="1999")
    one, other = tree(paper, record(title="Joins on sorted streams", year="2001")), tree(paper)
    ((first, _),) = Matching(one, other).pairs
    assert first is one[0]


def test_a_name_may_lack_its_prefix_but_not_have_another():
    docker = tree(record(name="providers.docker.watch"), record(name="providers.docker.tls.ca"))
    assert names(docker, tree(record(name="tls.ca"), record(name="Watch"))) == [
        ("providers.docker.watch", "Watch"),
        ("providers.docker.tls.ca", "tls.ca"),
    ]
    assert not names(docker, tree(record(name="providers.swarm.watch")))


def test_two_people_with_one_title_are_two():
    assert not names(tree(record(name="Ann Lee", title="Dean")), tree(record(name="Bo Lee", title="Dean")))


@pytest.mark.parametrize(("days", "least"), [(0, 0.9), (182.5, 0.5459), (365, 0.3311), (3650, 0.3311)])
def test_the_threshold_falls_with_time(days, least):
    threshold, later = Threshold(0.9, 365), Update(int(days * 86_400), "git")
    assert threshold.between(Update(0, "git"), later) == pytest.approx(least, abs=5e-5)
    assert threshold.between(later, Update(0, "git")) == threshold.after(days)


def test_an_unknown_date_is_not_a_fresh_one():
    assert Threshold(0.9, 365).between(None, Update(0, "git")) == pytest.approx(0.3311, abs=5e-5)


def test_bibliography_records_are_matched(shared):
    lines = (shared / "data/records/dblp-acm.jsonl").read_text("utf-8").splitlines()
    assert score(verdicts([json.loads(line) for line in lines]))[2] >= 0.97
