"""Field F1 of extraction by example, from five examples drawn at random.

    python benchmarks/learning.py RECORDS.jsonl [POSTGRESQL_HTML]

RECORDS.jsonl holds DBLP-ACM pairs, which are written as reference lists in several styles: one page with the examples,
and one without. POSTGRESQL_HTML is the html folder of Debian's postgresql-doc-15. A field counts if its attribute and
its whole text are right. The examples' own fields are left out.
"""

import html
import json
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean

import lxml.html

from ikkan.project.learned import learned_trees
from ikkan.project.model import open_project
from ikkan.project.site import load_site
from ikkan.store.cache import Cache
from ikkan.text.fold import fold

DRAWS = 3
EXAMPLES = 5
PER_PAGE = 200
# What stands in «» is left out with its value.
STYLES = {
    "APA": "«{authors} »({year}). {title}. <i>{venue}</i>.",
    "IEEE": "«{authors}, »“{title},” in {venue}, {year}.",
    "ACM": "«{authors}. »{year}. {title}. In {venue}.",
    "Chicago": "«{authors}. »“{title}.” {venue} ({year}).",
    "Springer": "«{authors}: »{title}. In: {venue} ({year})",
    "Vancouver": "«{authors}. »{title}. {venue}; {year}.",
    "plain": "«{authors}. »{title}. {venue}, {year}.",
    "title first": "{title}. «{authors}. »{venue} {year}",
    "commas only": "«{authors}, »{title}, {venue}, {year}",
}
INTRODUCTION = "<p>These are the papers of our group. Some are drafts. Write to us for a copy, or with corrections.</p>"
_MINOR = ("a", "an", "the", "of", "for", "in", "on", "to", "with", "and", "by")


def typeset(value):
    """The data is in lower case, with spaces around punctuation. A real list is neither."""
    value = re.sub(r" ([.,:;?)]|'s)", r"\1", value).replace("( ", "(")
    return " ".join(word if index and word in _MINOR else word.capitalize() for index, word in enumerate(value.split()))


def citation(style, record):
    style = re.sub("«(.*?)»", r"\1" if record.get("authors") else "", style)
    return style.format_map({name: html.escape(value) for name, value in record.items()}).replace("..", ".")


def read_records(file):
    pairs = map(json.loads, file.read_text("utf-8").splitlines())
    records = {record["title"]: record for pair in pairs for record in (pair["left"], pair["right"])}
    return [
        {name: value.strip() for name, value in record.items() if value.strip()}
        for record in records.values()
        if all(record[name].strip() for name in ("title", "venue", "year"))
    ]


def f1(pages, truth, rng):
    """`truth` lists the records of all the pages, and the examples are drawn from those of the first."""
    first = next(iter(pages))
    fullest = max(map(len, truth[first]))
    examples = rng.sample([record for record in truth[first] if len(record) == fullest], EXAMPLES)
    with tempfile.TemporaryDirectory() as folder:
        for name, text in pages.items():
            Path(folder, name).write_text(text, "utf-8")
        settings = {"objects": {"records": {"pages": list(pages), "examples": {first: examples}}}}
        Path(folder, "ikkan.yml").write_text(json.dumps(settings, ensure_ascii=False), "utf-8")
        project = open_project(folder)
        trees = learned_trees(project, load_site(project), Cache())
    records = (record for page in trees.values() for tree in page for _, record in tree.walk())
    found = _counted({field.label: field.value} for record in records for field in record.fields) - _counted(examples)
    expected = _counted(record for page in truth.values() for record in page) - _counted(examples)
    return 2 * (found & expected).total() / (found.total() + expected.total())


def _counted(records):
    return Counter((name, fold(value).rstrip(". ")) for record in records for name, value in record.items())


def reference_lists(records, style, rng):
    drawn = rng.sample(records, 2 * PER_PAGE)
    truth = {"first.html": drawn[:PER_PAGE], "second.html": drawn[PER_PAGE:]}
    pages = {
        name: f"<h1>Papers</h1>{INTRODUCTION}" + "".join(f"<p>{citation(style, record)}</p>\n" for record in listed)
        for name, listed in truth.items()
    }
    return pages, truth


def bibliography(folder):
    """The truth is in the page's DocBook classes."""
    text = (folder / "biblio.html").read_text("utf-8")
    paths = {
        "title": ".//span[@class='title'] | .//span[@class='biblioset']/a",
        "authors": ".//span[@class='authorgroup' or @class='author']",
        "date": ".//span[@class='pubdate']",
    }
    records = []
    for entry in lxml.html.fromstring(text.encode()).find_class("biblioentry"):
        found = {name: entry.xpath(path) for name, path in paths.items()}
        records.append({name: fold(each[0].text_content()).rstrip(".") for name, each in found.items() if each})
        if quoted := re.search("“(.*?)”", entry.text_content(), re.DOTALL):
            records[-1]["title"] = fold(quoted[1])
    return {"biblio.html": text}, {"biblio.html": records}


def release_notes(folder):
    """Each change ends with its authors in brackets, with no markup, and may be followed by paragraphs of detail."""
    text = (folder / "release-15.html").read_text("utf-8")
    items = lxml.html.fromstring(text.encode()).xpath("//li[@class='listitem']/p[1]")
    found = (re.fullmatch(r"(.*) \(([^()]+)\)[ §]*", fold(item.text_content())) for item in items)
    return {"notes.html": text}, {"notes.html": [{"change": each[1], "authors": each[2]} for each in found if each]}


def show(name, make):
    scores = [f1(*make(rng), rng) for rng in map(random.Random, range(DRAWS))]
    print(f"{name:28} mean {mean(scores):.3f}  worst {min(scores):.3f}", flush=True)


def main(records_file, postgresql=None):
    raw = read_records(Path(records_file))
    forms = {"as given": raw, "typeset": [{name: typeset(value) for name, value in each.items()} for each in raw]}
    for form, records in forms.items():
        for name, style in STYLES.items():
            show(f"{name}, {form}", lambda rng, records=records, style=style: reference_lists(records, style, rng))
    for read in (bibliography, release_notes) if postgresql else ():
        show(f"PostgreSQL {read.__name__}", lambda _, read=read: read(Path(postgresql)))


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
