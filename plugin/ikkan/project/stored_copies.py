"""Pages on other sites, as the archive last saw them. Nothing here touches the network."""

from collections.abc import Iterable
from functools import partial

from ikkan.document.page import Page
from ikkan.project.model import Project
from ikkan.readers.html.content import ContentRules
from ikkan.readers.served import kind_of, served_page
from ikkan.settings.sections.remotes import SECTION, Remote
from ikkan.store.archive import Archive, Copy, read_archive, read_body
from ikkan.text.urls import normal_url


def remote_pages(project: Project, urls: Iterable[str], *, whole_sites: bool) -> dict[str, Page]:
    """By URL as it was declared. A page that has two such URLs is one object, named by the first."""
    pages: dict[str, Page] = {}
    by_address: dict[str, Page] = {}
    with read_archive(project.root) as archive:
        copies = [(url, copy) for url in urls if (copy := copy_of(url, archive))]
        for remote in project.settings.section(SECTION) if whole_sites else ():
            copies += [(copy.url, copy) for copy in site_copies(remote, archive)]
        for name, copy in copies:
            if copy.url not in by_address:
                read, rules = partial(read_body, project.root, copy.checksum), rules_for(copy.url, project, archive)
                by_address[copy.url] = served_page(name, copy.url, copy.content_type, read, rules)
            pages.setdefault(name, by_address[copy.url])
    return dict(sorted(pages.items()))


def copy_of(url: str, archive: Archive) -> Copy | None:
    return archive.copy(archive.destination(normal_url(url) or url))


def site_copies(remote: Remote, archive: Archive) -> list[Copy]:
    """The pages that the site still has. One that is served at two addresses counts once."""
    landing, copies = archive.destination(remote.start), dict[str, Copy]()
    for url in sorted(archive.urls(), key=len):
        copy = archive.copy(url) if remote.holds(url, landing) else None
        if copy and copy.gone is None and is_page(url, copy.content_type):
            copies.setdefault(copy.checksum, copy)
    return sorted(copies.values())


def is_page(url: str, content_type: str) -> bool:
    return kind_of(url, content_type) in ("html", "md")


def rules_for(url: str, project: Project, archive: Archive) -> ContentRules:
    """The project's rules, with those of the innermost remote that holds the page."""
    rules = project.settings.content_rules
    for remote in sorted(project.settings.section(SECTION), key=lambda remote: len(remote.start)):
        if (remote.content or remote.ignore) and remote.holds(url, archive.destination(remote.start)):
            rules = ContentRules(remote.content or rules.content, rules.ignore + remote.ignore)
    return rules
