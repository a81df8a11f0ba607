"""Finding link labels that mislead or vary, and pairing two sites' pages by their labels."""

import html
import re
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace

from ikkan.discovery.links.checking import check_links
from ikkan.discovery.links.directory import Directory
from ikkan.discovery.links.former import Past
from ikkan.discovery.links.outlines import Link, Outline, outline_of
from ikkan.discovery.links.pairing import PageName, Pair, page_names, pair_pages
from ikkan.discovery.links.prose import RULE as PROSE_RULE
from ikkan.discovery.links.prose import Use, prose_variants, words_in_prose
from ikkan.discovery.links.rules import RULES
from ikkan.discovery.repeats.left_out import is_generated
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.errors import UnreadableError
from ikkan.findings import Finding
from ikkan.project.known_findings import Excused, excuse
from ikkan.project.model import Project
from ikkan.project.past.git_history import file_history
from ikkan.project.site import load_site
from ikkan.readers.html.content import ContentRules
from ikkan.readers.pages import HtmlPage, MarkdownPage
from ikkan.settings.sections.links import SECTION
from ikkan.text.fold import fold
from ikkan.text.globs import covered
from ikkan.text.synonyms import with_dictionary
from ikkan.workspace.git import NoHistoryError

_TITLE = re.compile(r"(?is)<title\b[^<>]*>([^<]*)")


@dataclass(frozen=True)
class LinksSummary:
    links: int
    pages: int
    history: bool
    """Whether former titles were known."""


@dataclass(frozen=True)
class LinksResult:
    excused: Excused
    summary: LinksSummary
    notices: list[str]

    @property
    def findings(self) -> list[Finding]:
        return self.excused.findings


@dataclass(frozen=True)
class Pairing:
    pairs: list[Pair]
    unpaired: list[str]
    other_unpaired: list[str]
    notices: list[str]


def link_findings(project: Project, site: Site | None = None, *, prose: bool = False) -> LinksResult:
    """A host that has the whole site already passes it in."""
    site, settings = site or load_site(project), project.settings.section(SECTION)
    notices: list[str] = []
    uses: list[Use] | None = [] if prose or settings.prose else None
    directory = _directory(project, site, notices, uses)
    complete = not notices
    checked = {name: None for name in directory.outlines if not (is_generated(name) or covered(name, settings.exclude))}
    links = [link for name in checked for link in directory.outlines[name].links]
    with ExitStack() as stack:
        try:
            files = [page.file for page in site.pages.values()]
            history = stack.enter_context(file_history(project.root, files, project.settings.content_rules))
        except NoHistoryError as error:
            history = None
            notices.append(f"former titles were not looked for: {error.cause}")
        if history and history.shallow:
            notices.append("this is a shallow clone, so older titles are unknown: run `git fetch --unshallow`")

        def past(outline: Outline) -> list[Past]:
            versions = history.retitlings(outline.page.file) if history else []
            return [Past(_plain(version.content.title), version.content.blocks) for version in versions]

        findings = check_links(links, directory, set(site.urls.values()), past)
    findings += prose_variants((use for use in uses or () if use.page.name in checked), directory.language)
    # A finding that this run could not have seen is not a fixed one.
    unseen = () if history and not history.shallow else ("ikkan/former-title",)
    excused = excuse(
        project,
        site,
        (replace(finding, severity=settings.severity) for finding in findings),
        lambda rule: complete and (rule in RULES or (rule == PROSE_RULE and uses is not None)) and rule not in unseen,
    )
    return LinksResult(excused, LinksSummary(len(links), len(directory.outlines), history is not None), notices)


def pair_sites(project: Project, site: Site, other: Project) -> Pairing:
    """The first project's synonyms apply to both."""
    notices: list[str] = []
    other_site = load_site(other)
    names = _page_names(project, site, []), _page_names(other, other_site, notices)
    pairs = pair_pages(*names, with_dictionary(project.settings.synonyms))
    unpaired = sorted(site.pages.keys() - {pair.page for pair in pairs})
    return Pairing(pairs, unpaired, sorted(other_site.pages.keys() - {pair.other for pair in pairs}), notices)


def _directory(project: Project, site: Site, notices: list[str], uses: list[Use] | None = None) -> Directory:
    """Also fills `uses`, so that each page is read once."""
    outlines = []
    for page in site.pages.values():
        was_read = "flow" in vars(page)
        try:
            outlines.append(outline_of(page, site, _declared_title(page)))
            if uses is not None:
                uses += words_in_prose(page)
        except UnreadableError as error:
            notices.append(f"{error.file} was left out: {error.reason}")
        if not was_read:
            page.release()
    return Directory(outlines, with_dictionary(project.settings.synonyms))


def _declared_title(page: Page) -> str:
    text = page.source.text
    if isinstance(page, HtmlPage):
        return _plain(found[1]) if (found := _TITLE.search(text)) else ""
    return _plain(page.document.title) if text.startswith(("---", "+++")) else ""


def _plain(title: str) -> str:
    return fold(html.unescape(title))


def _page_names(project: Project, site: Site, notices: list[str]) -> list[PageName]:
    directory = _directory(project, site, notices)
    return page_names(directory, _menus(site, directory))


def _menus(site: Site, directory: Directory) -> Iterator[Link]:
    """The top page's links with its frame left on, for the menu is where a site names its pages."""
    top = min(directory.outlines.values(), key=lambda outline: len(outline.path), default=None)
    if top and isinstance(page := top.page, HtmlPage):
        whole = MarkdownPage(page.name, page.file, page.url, page.source.text, lambda: page.source, ContentRules())
        yield from outline_of(whole, site).links
