"""Listing the objects that a site's pages describe."""

from collections.abc import Iterator, Sequence

from ikkan.discovery.duplicates.listing import Listing, listing
from ikkan.document.page import Page
from ikkan.document.records.model import Tree
from ikkan.document.site import Site
from ikkan.errors import IkkanError, UnreadableError
from ikkan.parallel.executor import Workers
from ikkan.parallel.indexing import index_pages, site_bytes
from ikkan.project.model import Project
from ikkan.project.site import load_site
from ikkan.text.globs import Glob, covered
from ikkan.text.words import Tokeniser


def all_pages(site: Site) -> dict[str, Page]:
    """The site's own, and the stored pages of other sites."""
    return {page.name: page for page in (*site.pages.values(), *site.remote.values())}


def learned_trees(project: Project, site: Site) -> dict[str, list[Tree]]:
    """The learner loads only for a project that gives examples."""
    if "objects" not in project.settings.sections:
        return {}
    from ikkan.project import learned as learning

    return learning.learned_trees(project, site)


def with_learned(trees: list[Tree], learned: list[Tree]) -> list[Tree]:
    """Where the user's examples tell how to read a list of citations, ikkan's own reading of it gives way."""
    spans = [record.span for tree in learned for _, record in tree.walk()]

    def is_learned(tree: Tree) -> bool:
        return any(tree.records[0].span[0] < end and start < tree.records[-1].span[1] for start, end in spans)

    return [*(tree for tree in trees if tree.structure != "citations" or not is_learned(tree)), *learned]


def skipped(error: UnreadableError) -> str:
    return f"{error.file} was skipped: {error.reason}"


def list_objects(project: Project, globs: Sequence[Glob], workers: Workers, notices: list[str]) -> Iterator[Listing]:
    """The objects of the pages that `globs` name, or of all. Pages are read as the result is, and fill `notices`."""
    site = load_site(project)
    pages = [page for name, page in all_pages(site).items() if not globs or covered(name, globs)]
    if not pages:
        raise IkkanError("--page names no page", "give a page's name or a glob, such as guide/cli.md or 'guide/**'")
    return _listings(project, pages, learned_trees(project, site), workers, notices)


def _listings(
    project: Project, pages: list[Page], learned: dict[str, list[Tree]], workers: Workers, notices: list[str]
) -> Iterator[Listing]:
    with workers.executor(site_bytes(project.root, pages)) as executor:
        for page, found in index_pages(_extracted, pages, Tokeniser(), executor):
            if isinstance(found, UnreadableError):
                notices.append(skipped(found))
            else:
                yield listing(page, with_learned(found.trees, learned[page.name])) if page.name in learned else found


def _extracted(page: Page, _: Tokeniser) -> Listing:
    return listing(page, page.document.trees)
