"""How many planted retitlings and swapped targets `ikkan links` finds, and what it reports with nothing planted.

    python benchmarks/links.py SITE [SITE ...]

Each SITE is an MkDocs project, and is copied. Retitlings are made in the sources, after a commit. Swaps exchange the
targets of two links of one rendered page.
"""

import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from lxml import html

from ikkan.document.addresses import target, title_of
from ikkan.project.model import open_project
from ikkan.project.site import load_site
from ikkan.readers.html.content import ContentRules
from ikkan.readers.pages import MarkdownPage
from ikkan.text.fold import fold
from ikkan.workflows.links import link_findings

ROUNDS = 5
SWAPS_PER_ROUND = 12
NEW_TITLES = ("Field notes", "Working smarter", "A closer look", "現場の知恵", "Odds and ends", "Under the hood")


def commit(root):
    for command in ("init -q", "add .", "-c user.name=b -c user.email=b@example.com commit -qm pages"):
        subprocess.run(["git", *command.split()], cwd=root, check=True)


def title(page):
    heading = title_of(page)
    return "" if heading is None else page.flow.folded(heading).casefold()


def links_between_pages(site, page, root):
    """Each link to another page, with that page and how the label names it: by title, by heading or not at all."""
    for link in root.iter("a"):
        name, _, fragment = target(site, page, link.get("href") or "").partition("#")
        if name in site.pages and name != page.name:
            other, label = site.pages[name], fold("".join(link.itertext())).casefold()
            headings = [
                other.flow.folded(each).casefold() for each in other.flow.headings if each.get("id") == fragment
            ]
            yield (
                link,
                other,
                "title" if label and label == title(other) else "heading" if label in headings else "other",
            )


def retitlings(project, site):
    """Retitle every page that some link calls by its title. One is found if such a link is reported."""
    links = (each for page in site.pages.values() for each in links_between_pages(site, page, page.root))
    planted = []
    for index, page in enumerate(dict.fromkeys(other for _, other, naming in links if naming == "title")):
        file = project.root / page.file
        new = f"# {NEW_TITLES[index % len(NEW_TITLES)]} {index}"
        text, made = re.subn(r"(?m)^# .*?(?= *\{|$)", new, file.read_text("utf-8"), count=1)
        file.write_text(text, "utf-8")
        planted += [page.file] * made
    found = {each.related[0].location.file for each in link_findings(project).findings if each.kind == "former-title"}
    return len(found.intersection(planted)), len(planted)


def swaps(project, site, naming, rng):
    """One is found if either of its links is newly reported."""
    before = {finding.fingerprint for finding in link_findings(project, site).findings}
    score = Counter()
    for _ in range(ROUNDS):
        swapped = {}
        for page in rng.sample(list(site.pages.values()), len(site.pages)):
            if len(swapped) < SWAPS_PER_ROUND and (made := swap(site, page, naming, rng)):
                swapped[page.name] = made
        planted = replace(site, pages={**site.pages, **{name: page for name, (page, _) in swapped.items()}})
        new = [finding for finding in link_findings(project, planted).findings if finding.fingerprint not in before]
        for name, (_, labels) in swapped.items():
            messages = [fold(finding.message) for finding in new if finding.location.page == name]
            found = any(message.startswith(f'"{label}"') for message in messages for label in labels)
            score.update(planted=1, found=found)
    return score["found"], score["planted"]


def swap(site, page, naming, rng):
    root = html.fragment_fromstring(page.html, create_parent=True)
    links = [(link, other) for link, other, how in links_between_pages(site, page, root) if naming in (how, "any")]
    pairs = [
        (a, b)
        for a, one in links[:60]
        for b, other in links[:60]
        if title(one) != title(other) or (one is not other and not title(one))
    ]
    if not pairs:
        return None
    a, b = rng.choice(pairs)
    a.attrib["href"], b.attrib["href"] = b.get("href"), a.get("href")
    text = html.tostring(root, encoding="unicode")
    changed = MarkdownPage(page.name, page.file, page.url, text, lambda: page.source, ContentRules())
    return changed, [fold("".join(link.itertext())) for link in (a, b)]


def main(sites):
    for source in map(Path, sites):
        with tempfile.TemporaryDirectory() as folder:
            root = shutil.copytree(source, Path(folder) / source.name, copy_function=shutil.copyfile)
            for path in (root, *root.rglob("*/")):
                path.chmod(0o755)
            commit(root)
            project = open_project(root)
            site = load_site(project)
            result = link_findings(project, site)
            print(f"{source.name}: {len(result.findings)} findings on {result.summary.links} links")
            for finding in result.findings:
                print(f"    {finding.location}: {finding.message}")
            for naming in ("title", "heading", "any"):
                print("  swaps, label is {}: {} of {}".format(naming, *swaps(project, site, naming, random.Random(0))))
            print("  retitlings: {} of {}".format(*retitlings(project, site)))


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
