"""Moving findings from built HTML to the sources that a writer has to change."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.findings import Finding, Location, Related
from ikkan.project.built.origins import Origins, origins_of
from ikkan.project.model import Project
from ikkan.readers.rendered.source_map import MarkdownMap


class Pointer:
    """It works on finished findings, so their fingerprints stay those of the built pages."""

    def __init__(self, project: Project, site: Site) -> None:
        self._project, self._site = project, site
        self._maps: dict[Page, MarkdownMap] = {}

    def finding(self, finding: Finding) -> Finding:
        return replace(finding, location=self.location(finding.location), related=self.related(finding.related))

    def related(self, places: tuple[Related, ...]) -> tuple[Related, ...]:
        return tuple(replace(each, location=self.location(each.location)) for each in places)

    def location(self, location: Location) -> Location:
        """Text that the source doesn't have, such as a theme's or a shortcode's, stays where it was found."""
        page = self._site.pages.get(location.page or "")
        if page is None or location.span is None or page.name not in self._origins.pages:
            return location
        with suppress(UnreadableError):
            if location.file == page.file and (found := self._map(page).locate(*location.span, "")).exact:
                return replace(found, page=page.name, span=location.span, compared=location.compared)
        return location

    @cached_property
    def _origins(self) -> Origins:
        return origins_of(self._project)

    def _map(self, page: Page) -> MarkdownMap:
        if page not in self._maps:
            sources, name = self._origins.sources, self._origins.pages[page.name]
            self._maps[page] = MarkdownMap(Source(sources.file(name), sources.workspace.text(name)), page.document)
        return self._maps[page]
