"""`ikkan duplicates` on the same papers as two plain lists in different styles, with faults planted.

    python benchmarks/papers.py ../shared/data/records/dblp-acm.jsonl

Both lists are written from DBLP's records; then one from ACM's, which really differs in some titles and authors. Of
the papers, 5% are dropped from one list or given a wrong year there. A finding is right if it points at such a paper
and is of the fault's kind, and any other counts as a false alarm. The reader of citations was tuned on the first
group of styles and on half the papers; the other styles, and the other papers, were kept aside.
"""

import json
import random
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from records import is_kept_aside

from ikkan.project.model import open_project
from ikkan.workflows.duplicates import duplicates_project
from learning import typeset

FAULTY = 0.05


def initials(name: str, after: str = ". ") -> str:
    return "".join(part[0] + after for part in name.split()[:-1]).strip()


def listed(
    form: Callable[[str], str], between: str = ", ", last: str = ", ", most: int = 99
) -> Callable[[list[str]], str]:
    def write(authors: list[str]) -> str:
        names = list(map(form, authors[:most]))
        if len(authors) > most:
            return between.join(names) + " et al."
        return last.join(filter(None, (between.join(names[:-1]), *names[-1:])))

    return write


def short(name: str) -> str:
    return f"{initials(name)} {name.split()[-1]}".strip()


def inverted(name: str) -> str:
    return f"{name.split()[-1]}, {initials(name)}"


def chicago(authors: list[str]) -> str:
    given, _, surname = authors[0].rpartition(" ")
    return listed(str, last=", and ")([f"{surname}, {given}", *authors[1:]])


# What stands in «» is left out with the authors.
TUNED = {
    "plain": ("«{authors}. »{title}. {venue}, {year}.", listed(str)),
    "IEEE": ("«{authors}, »“{title},” in *{venue}*, {year}, pp. {pages}.", listed(short, last=" and ")),
    "APA": ("«{authors} »({year}). {title}. *{venue}*, {pages}.", listed(inverted, last=", & ")),
    "three lines": ("**{title}**<br>«{authors}<br>»{venue}, {year}.【査読あり】", listed(short)),
    "Vancouver": (
        "«{authors}. »{title}. {venue}. {year};{pages}.",
        listed(lambda name: f"{name.split()[-1]} {initials(name, '')}", most=6),
    ),
    "commas": ("«{authors}, »{title}, {venue}, {year}", listed(str)),
}
KEPT_ASIDE = {
    "ACM": ("«{authors}. »{year}. {title}. In {venue}. {pages}. [[PDF]](paper.pdf)", listed(str, last=", and ")),
    "Springer": ("«{authors}: »{title}. In: {venue}, pp. {pages} ({year})", listed(inverted)),
    "Chicago": ("«{authors}. »“{title}.” *{venue}* ({year}): {pages}.", chicago),
    "title first": ("{title}. «{authors}. »{venue} {year} (Best Paper Award)", listed(str, most=3)),
    "情報処理学会": ("«{authors}：»{title}，{venue}，pp.{pages}（{year}）．", listed(short, "，", "，")),
    "Harvard": ("«{authors} »({year}) ‘{title}’, *{venue}*, pp. {pages}.", listed(inverted, last=" and ")),
    "linked": ("[{title}](paper.html) — «{authors} — »{venue}, Mar. {year}", listed(short, "; ", "; ")),
    "Nature": ("«{authors} »{title}. *{venue}* **12**, {pages} ({year}).", listed(inverted, last=" & ", most=5)),
}


def citation(style: tuple[str, Callable[[list[str]], str]], record: dict[str, str], rng: random.Random) -> str:
    fields = {label: re.sub(r"([*_<\[`])", r"\\\1", typeset(value)) for label, value in record.items()}
    authors = [name.strip() for name in fields["authors"].split(",") if name.strip()]
    first = rng.randrange(1, 900)
    fields |= {"authors": style[1](authors) if authors else "", "pages": f"{first}–{first + 11}"}
    return re.sub("«(.*?)»", r"\1" if authors else "", style[0]).format_map(fields).replace("..", ".")


def trial(papers: list[dict], styles: tuple, rng: random.Random) -> tuple[int, int, list[str]]:
    """The faults that were planted, those that were found, and the false alarms."""
    faults = {
        number: (rng.choice(("left", "right")), rng.choice(("missing", "differs")))
        for number in rng.sample(range(len(papers)), round(FAULTY * len(papers)))
    }
    lines = {}
    with tempfile.TemporaryDirectory() as folder:
        for side, style in zip(("left", "right"), styles, strict=True):
            text = f"# {side.title()}\n\n"
            for number in rng.sample(range(len(papers)), len(papers)):
                record = papers[number][side]
                if faults.get(number) == (side, "differs"):
                    record = record | {"year": str(int(record["year"]) + rng.choice((-2, -1, 1, 2)))}
                if faults.get(number) != (side, "missing"):
                    lines[f"{side}.md", text.count("\n") + 1] = number
                    text += f"- {citation(style, record, rng)}\n"
            Path(folder, f"{side}.md").write_text(text, "utf-8")
        findings = duplicates_project(open_project(folder)).findings
    found, alarms = set(), []
    for finding in findings:
        place = finding.related[0].location
        number = lines[place.file, place.line]
        if faults.get(number, ("", ""))[1] == finding.kind and (
            finding.kind == "missing" or ": year is" in finding.message
        ):
            found.add(number)
        else:
            alarms.append(finding.message)
    return len(faults), len(found), alarms


def measure(name: str, papers: list[dict], styles: dict) -> list[str]:
    """Each style against the next."""
    rng, forms = random.Random(0), list(styles.values())
    trials = [trial(papers, pair, rng) for pair in zip(forms, [*forms[1:], forms[0]], strict=True)]
    planted, found = (sum(each[column] for each in trials) for column in (0, 1))
    alarms = [alarm for *_, some in trials for alarm in some]
    share = len(alarms) / max(found + len(alarms), 1)
    print(
        f"{name}: {len(papers)} papers in {len(trials)} pairs of styles; "
        f"found {found} of {planted} ({found / planted:.0%}), and {len(alarms)} false alarms ({share:.0%} of findings)"
    )
    return alarms


def read_papers(file: Path) -> list[dict]:
    pairs = map(json.loads, file.read_text("utf-8").splitlines())
    return list({tuple(pair["left"].values()): pair for pair in pairs if pair["same"]}.values())


def main() -> None:
    papers = read_papers(Path(sys.argv[1]))
    for source, some in (("one source", [each | {"right": each["left"]} for each in papers]), ("two sources", papers)):
        tuned, aside = ([paper for paper in some if is_kept_aside(paper["left"]) == part] for part in (False, True))
        measure(f"{source}, tuned on", tuned, TUNED)
        measure(f"{source}, kept aside", aside, KEPT_ASIDE)
        measure(f"{source}, all", some, TUNED | KEPT_ASIDE)


if __name__ == "__main__":
    main()
