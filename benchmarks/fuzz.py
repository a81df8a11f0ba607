"""Fuzz the parsers that ikkan writes itself. It may refuse an input, but never crash on one or stall.

Usage: python benchmarks/fuzz.py markdown|rst|html|data FOLDER [SECONDS]

The tests' own strings are the seeds. FOLDER keeps the corpus, and the first input that gave each failure. A first byte
chooses the variant, such as the generator or the file's ending.
"""

import ast
import os
import signal
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from textwrap import dedent
from typing import get_args

import atheris

with atheris.instrument_imports(include=["ikkan"]):
    import ikkan.document.records.reading
    import ikkan.readers.data.scanning
    import ikkan.readers.delimited
    import ikkan.readers.html.markup_map
    import ikkan.readers.markdown.reading
    import ikkan.readers.rendered.source_map
    import ikkan.readers.rst.directives
    import ikkan.readers.rst.writing  # noqa: F401
    from ikkan.document.dates import front_matter_date, stated_date
    from ikkan.document.options import options_in
    from ikkan.document.source import Source
    from ikkan.errors import IkkanError
    from ikkan.project.built.redirects import redirect_of
    from ikkan.readers import data
    from ikkan.readers.files import file_page
    from ikkan.readers.generators import Generator
    from ikkan.readers.html.content import ContentRules
    from ikkan.readers.ignores import ignore_comments
    from ikkan.readers.pages import MarkdownPage
    from ikkan.remote.crawling import essence, links_in
    from ikkan.remote.sitemaps import sitemap_entries
    from ikkan.selection.code import logical_lines
    from ikkan.settings.parsing import parse_settings
    from ikkan.text.traced import Traced
    from ikkan.text.values import values_in

STALL_SECONDS = 5
"""Of CPU time, for an input of at most 4 kB."""
URL = "https://example.org/a/"


def choose(number, choices):
    return choices[number % len(choices)]


def walk(page):
    document = page.document
    for part in (*document.blocks, *document.links, *document.mentions, *document.records):
        document.location(part)
    for block in document.blocks:
        page.extent(block.element)
    for link in document.links:
        page.target_location(link.element)
    return document.tabs, document.labels, document.title, page.generated_lines, ignore_comments(page)


def source_page(name, content, **options):
    """Whatever it includes is its own second half."""
    half = content[len(content) // 2 :].decode(errors="replace")
    return file_page(name, lambda: content, ContentRules(), include=lambda file: Source(file, half), **options)


def markdown(variant, content):
    page = source_page(choose(variant, ("a.md", "a.mdx")), content, generator=choose(variant // 2, get_args(Generator)))
    walk(page)
    if variant > 192:  # as a site's own build renders it, to be lined up with its source
        from lxml.html import tostring

        html = tostring(page.root, encoding="unicode")
        walk(MarkdownPage("a.md", "a.md", "a/", html, lambda: page.source, ContentRules()))


def rst(variant, content):
    walk(source_page("a.rst", content))


def html(variant, content):
    text = content.decode(errors="replace")
    if variant % 4 == 0:
        return redirect_of(content), links_in(text, URL), essence(text, URL), sitemap_entries(content, URL)
    if variant % 4 == 1:  # as a list of papers
        content = b"<h2>Publications</h2><ul><li>" + content.replace(b"\n", b"<li>")
        list(values_in(text)), stated_date(text), front_matter_date(text)
    return walk(source_page("a.xml" if variant % 16 == 2 else "a.html", content))


def data_file(variant, content):
    ending = choose(variant, ("json", "toml", "yaml", "csv", "tsv", "settings", "sh", "env", "ini"))
    page = source_page(f"a.{ending}", content)
    if ending in data.FORMATS:
        with suppress(data.DataError):
            data.parse(page.source.text, ending)
    elif ending == "settings":
        parse_settings(page.source)
    elif ending in ("csv", "tsv"):
        walk(page)
    else:
        logical_lines(Traced(page.source.text), ending), options_in(page.source.text)


TARGETS = {"markdown": markdown, "rst": rst, "html": html, "data": data_file}
SEEDS = {
    "markdown": ("pages/test_markdown.py", "pages/test_source_lines.py", "loop/test_ignores.py"),
    "rst": ("pages/test_rst.py",),
    "html": ("objects/test_citations.py", "pages/test_content.py", "pages/test_real_files.py", "fetch/test_sites.py"),
    "data": ("selection/test_code_and_data.py", "pages/test_real_files.py", "settings/test_mistakes.py"),
}


def write_seeds(target, corpus):
    trees = (ast.parse((Path(__file__).parents[1] / "tests" / name).read_bytes()) for name in SEEDS[target])
    values = (node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))
    texts = {dedent(value).encode(errors="replace") for value in values if isinstance(value, str) and len(value) > 15}
    for number, text in enumerate(sorted(texts)):
        for variant in range(9) if target == "data" else (number % 256,):
            (corpus / f"seed-{number}-{variant}").write_bytes(bytes([variant]) + text)


def stall(*_):
    raise TimeoutError


def main(target, folder, seconds="600"):
    corpus, failures, tried, end = Path(folder, target), set(), 0, time.monotonic() + int(seconds)
    corpus.mkdir(parents=True, exist_ok=True)
    write_seeds(target, corpus)
    signal.signal(signal.SIGVTALRM, stall)

    def attempt(content):
        nonlocal tried
        if time.monotonic() > end:
            print(f"{target}: {tried:,} inputs in {time.process_time():.0f} CPU seconds, {len(failures)} failures")
            sys.stdout.flush()
            os._exit(bool(failures))  # libFuzzer takes any other way out for a crash
        tried += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, STALL_SECONDS)
        try:
            with suppress(IkkanError):
                TARGETS[target](sum(content[:1]), content[1:])
        except Exception as error:
            frame = [each for each in traceback.extract_tb(error.__traceback__) if each.name != "stall"][-1]
            if (name := f"{target}-{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}") not in failures:
                failures.add(name)
                Path(folder, name).write_bytes(content)
                print(name, traceback.format_exc(-6), flush=True)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    atheris.Setup([sys.argv[0], str(corpus), "-max_len=4096", "-verbosity=0"], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
