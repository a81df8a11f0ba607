"""Writing a first ikkan.yml, with a constraint that holds on this site."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace

from ikkan.document.site import Site
from ikkan.document.source import Source
from ikkan.errors import IkkanError
from ikkan.project.html_or_sources import BUILT_FOLDERS
from ikkan.project.model import Project
from ikkan.project.site import load_site
from ikkan.settings.parsing import parse_settings
from ikkan.store.writing import write_file
from ikkan.workflows.check import check_project

_HEADER = """\
# Each constraint reads: every item of the first selection is in the second.
# `ikkan suggest` finds constraints for this site; `ikkan explain NAME` shows what one selects.
"""
_EXAMPLE = """
  # options-in-overview:
  #   every: {page: options.md, section: Options, select: h3}
  #   in:    {page: index.md, column: Option}
  #   match: '--[\\w-]+'
  #   both_ways: true
"""


def init(project: Project) -> str:
    """Returns the name of the constraint that it wrote."""
    if project.settings_file.exists():
        raise IkkanError(f"{project.settings_file.name} exists already", "edit it, or run `ikkan suggest` to add to it")
    built = next((name for name in BUILT_FOLDERS if (project.root / name / "index.html").is_file()), None)
    if not project.html_folder or (project.root / "index.html").is_file():
        built = None
    site = load_site(replace(project, settings=replace(project.settings, site=built)))
    start = _HEADER + (f"site: {built}\n" if built else "") + "build: false\n" * (not project.settings.build)
    start += "constraints:\n"
    for constraint in _starters(site):
        settings = parse_settings(Source(project.settings_file.name, start + constraint))
        if all(
            each.kind == "stale-build" for each in check_project(replace(project, settings=settings), site).findings
        ):
            write_file(project.settings_file, start + constraint + _EXAMPLE)
            return settings.constraints[0].name
    raise IkkanError("the site has no page that can be read", "add a page, or see what `ikkan check` says of them")


def _starters(site: Site) -> Iterator[str]:
    """Constraints that suit any site, the most useful first."""
    if not site.pages:
        return
    endings = sorted({re.escape(name.rpartition(".")[2]) for name in site.pages})
    ending = (
        f"(?:{'|'.join(endings)})"
        if site.routes and len(endings) > 1
        else re.escape(next(iter(site.pages)).rpartition(".")[2])
    )
    yield (
        "  links-lead-to-pages:\n"
        f"    every: {{page: '**', select: a, take: target, match: '^([^:#]+\\.{ending})(?:#|$)'}}\n"
        "    in:    {page: '**', take: address}\n"
    )
    yield "  pages-have-titles:\n    every: {page: '**'}\n    in:    {page: '**', select: h1}\n    take: address\n"
    for name in sorted(site.pages, key=lambda name: (not name.startswith("index."), name))[:5]:
        page = json.dumps(name, ensure_ascii=False)
        yield f"  first-page-exists:\n    every: {{page: {page}}}\n    in:    {{page: {page}}}\n    take: address\n"
