"""Saying what a project's site was taken to be."""

from dataclasses import dataclass
from typing import Literal

from ikkan.project.html_or_sources import html_pages
from ikkan.project.model import Project
from ikkan.project.sources.layout import Layout
from ikkan.workspace.disk import relative


@dataclass(frozen=True)
class SiteFolder:
    folder: str
    """From the project's folder."""
    read: Literal["mkdocs build", "html", "sources"]
    generator: str | None = None
    config: str | None = None


def describe_site(project: Project) -> list[SiteFolder]:
    """Empty for a project with no site."""
    if folder := project.html_folder:
        has_pages = project.settings.site is not None or project.sources.site_pages or html_pages(project.sources)
        return [SiteFolder(relative(folder, project.root), "html")] if has_pages else []
    if config := project.mkdocs_config:
        return [
            SiteFolder(relative(config.parent, project.root), "mkdocs build", "mkdocs", relative(config, project.root))
        ]
    sources = project.sources
    layouts = sources.own or dict.fromkeys(map(sources.layout, sources.site_pages))
    # A site's translations and blog say nothing more of how it was read, nor does each folder of plain Markdown.
    first: dict[str | None, Layout] = {}
    for layout in layouts:
        first.setdefault(None if layout.generator == "github" and not sources.own else layout.home, layout)
    return [
        SiteFolder(
            "." if home is None else sources.file(layout.folder) or ".",
            "sources",
            layout.generator,
            sources.file(layout.config) if layout.config else None,
        )
        for home, layout in sorted(first.items(), key=lambda each: each[0] is None)
    ]
