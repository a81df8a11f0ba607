import random
import sys

import pytest

from benchmarks import learning as benchmark
from ikkan.errors import IkkanError
from ikkan.project import learned as learning
from support import cli, places, run

PAPERS = [
    ("A. Ito and B. Sato", "Joining sets by signatures", "Data Letters", 2019),
    ("C. Mori", "A survey of stale pages: the 2020 edition", "Web Notes", 2020),
    ("D. Abe, E. Ueda and F. Oda", "Counting links in manuals", "Data Letters", 2021),
    ("G. Kato", "Trees from labels", "Journal of Pages", 2021),
    ("H. Endo and I. Goto", "When is a copy out of date", "Web Notes", 2022),
    ("J. Hara", "Fast, small and exact indexes", "Journal of Pages", 2023),
    ("K. Imai and L. Noda", "On the rhythm of edits", "Transactions on Text", 2024),
]
OBJECTS = """\
objects:
  papers:
    pages: people/*.md
    examples:
      papers.md:
        - {title: Joining sets by signatures, authors: A. Ito and B. Sato, year: 2019}
        - {title: "A survey of stale pages: the 2020 edition", authors: C. Mori, year: 2020}
        - {title: Counting links in manuals, authors: "D. Abe, E. Ueda and F. Oda", year: 2021}
"""
YEARS_AGREE = """\
constraints:
  years:
    every: {page: people/hara.md, field: year, key: {field: title}}
    in: {page: people/all.md, field: year, key: {field: title}}
"""


def listed(papers):
    return "# Papers\n\nOur work, in order.\n\n" + "".join("- {}. {}. {}, {}.\n".format(*paper) for paper in papers)


@pytest.fixture
def site(project):
    pages = {"papers.md": listed(PAPERS), "people/all.md": listed(PAPERS), "people/hara.md": listed(PAPERS[5:])}
    return project.pages(pages).write({"ikkan.yml": OBJECTS + YEARS_AGREE})


def test_a_learned_attribute_is_a_field_and_a_key_though_no_constraint_names_the_example_page(site):
    assert site.check() == []
    site.write({"docs/people/hara.md": listed(PAPERS[5:]).replace("2023", "2022")})
    [finding] = site.check()
    assert finding.message == "Fast, small and exact indexes: says 2022, but people/all.md has 2023"
    assert places([finding, *finding.related]) == ["docs/people/hara.md:5", "docs/people/all.md:10"]


def test_a_build_checks_learned_fields(site):
    site.write(
        {"mkdocs.yml": "site_name: T\nplugins: [ikkan]\n", "docs/people/hara.md": listed([(*PAPERS[6][:3], 1999)])}
    )
    built = run("mkdocs", "build", cwd=site.root)
    assert built.returncode != 0
    assert "On the rhythm of edits: says 1999" in built.stderr


def test_objects_lists_the_learned_records(site):
    printed = cli("objects", site.root, "--format", "csv").stdout
    assert printed.count("K. Imai and L. Noda") == 3
    assert "Our work" not in printed


def test_values_may_be_listed_one_by_one(project):
    settings = OBJECTS.replace("A. Ito and B. Sato", "[A. Ito, B. Sato]")
    settings = settings.replace('"D. Abe, E. Ueda and F. Oda"', "[D. Abe, E. Ueda, F. Oda]")
    constraint = "constraints: {rule: {every: &side {page: papers.md, field: authors}, in: *side}}"
    project.pages({"papers.md": listed(PAPERS)}).write({"ikkan.yml": settings + constraint})
    values = [item["value"] for item in project.json("explain", "rule")["every"]["items"]]
    assert values[6:] == ["G. Kato", "H. Endo", "I. Goto", "J. Hara", "K. Imai", "L. Noda"]


def test_training_is_cached_and_a_damaged_cache_only_costs_time(site, monkeypatch):
    fits = []
    monkeypatch.setattr(learning, "_fit", lambda lessons, fit=learning._fit: fits.append(fit(lessons)) or fits[-1])
    first = site.json("explain", "years")
    models = list(fits)
    site.write({"docs/people/hara.md": listed(PAPERS[5:]) + "\nMore to come.\n"})
    assert site.json("explain", "years") == first
    assert fits == models != []
    for entry in (site.root / ".ikkan/cache").iterdir():
        entry.write_bytes(entry.read_bytes()[:-20])
    assert site.json("explain", "years") == first
    assert fits == models * 2


def test_the_hash_seed_changes_no_model(site):
    def cached(seed):
        assert run("ikkan", "check", site.root, env={"PYTHONHASHSEED": seed}).returncode == 0
        entries = sorted((site.root / ".ikkan/cache").iterdir())
        models = [entry.read_bytes() for entry in entries if b"lCRF" in entry.read_bytes()]
        for entry in entries:
            entry.unlink()
        return models

    assert cached("1") == cached("2") != []


@pytest.mark.parametrize(
    ("written", "mistyped", "expected"),
    [
        ("Joining sets", "Joining set", ["ikkan.yml:6:19", "is not on papers.md", "Joining sets by", "papers.md:5"]),
        ("year: 2019", "year: 2023", ["ikkan.yml:6:82", "is not in the record at docs/papers.md:5"]),
        ("year: 2019", "year: 201", ["ikkan.yml:6:82", "is not on papers.md"]),
        ("papers.md:", "paper.md:", ["ikkan.yml:5:7", "has no page paper.md", "did you mean papers.md?"]),
        ('"D. Abe, E. Ueda and F. Oda"', "D. Abe, E. Ueda", ["ikkan.yml:8:", "put the value in quotes"]),
    ],
)
def test_a_wrong_example_is_an_error_at_its_line(site, written, mistyped, expected):
    site.write({"ikkan.yml": OBJECTS.replace(written, mistyped) + YEARS_AGREE})
    result = cli("check", site.root)
    assert result.exit_code == 2
    assert [text for text in expected if text not in result.stderr] == [], result.stderr


def test_pages_that_match_nothing_are_an_error(site):
    site.write({"ikkan.yml": OBJECTS.replace("people/", "persons/")})
    assert "ikkan.yml:3:5: the site has no page persons/*.md" in cli("objects", site.root).stderr


def test_the_extra_is_needed_only_for_a_learned_field(site, monkeypatch):
    monkeypatch.setitem(sys.modules, "pycrfsuite", None)
    with pytest.raises(IkkanError, match="pip install python-crfsuite"):
        site.check()
    plain = "constraints: {titles: {every: {page: papers.md, select: h1}, in: {page: people/all.md, select: h1}}}"
    assert site.write({"ikkan.yml": OBJECTS + plain}).check() == []


@pytest.mark.parametrize("style", ["APA", "plain"])
def test_five_examples_label_real_references(shared, monkeypatch, style):
    monkeypatch.setattr(benchmark, "PER_PAGE", 60)
    records, rng = benchmark.read_records(shared / "data/records/dblp-acm.jsonl"), random.Random(7)
    assert benchmark.f1(*benchmark.reference_lists(records, benchmark.STYLES[style], rng), rng) >= 0.95


def test_a_page_with_other_markup_is_labelled_too(site):
    site.write({"docs/people/hara.md": listed([(*PAPERS[6][:3], 1999)]).replace("- ", "")})
    assert [finding.kind for finding in site.check()] == ["differs"]
