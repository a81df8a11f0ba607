"""From a Markdown source to its finished tree."""

from collections.abc import Callable

from ikkan.document.source import Source
from ikkan.readers.generators import Generator
from ikkan.readers.markdown.containers import gather_footnotes, gather_tabs, make_list_tables
from ikkan.readers.markdown.events import Reader
from ikkan.readers.markdown.front_matter import body_of
from ikkan.readers.markdown.includes import Includes
from ikkan.readers.markdown.prepared import Prepared
from ikkan.readers.markdown.scanning import Dialect
from ikkan.readers.markdown.writing import MarkdownTree


def read_markdown(
    source: Source, generator: Generator, include: Callable[[str], Source | None] | None = None
) -> MarkdownTree:
    dialect = Dialect(generator, generator == "docusaurus" or source.file.lower().endswith(".mdx"))
    tree = MarkdownTree(source)
    prepared = Prepared(body_of(source.whole()), dialect)
    Reader(tree, prepared, dialect, Includes(include), (source.file,)).read()
    tree.finish()
    gather_tabs(tree)
    make_list_tables(tree)
    gather_footnotes(tree)
    return tree
