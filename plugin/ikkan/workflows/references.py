"""Where else the text at a place is said. It needs neither git nor a build."""

from dataclasses import replace

from ikkan.discovery.diff.echoes import echoes
from ikkan.findings import Location
from ikkan.project.checkout import Checkout
from ikkan.project.edits.snapshots import Version
from ikkan.project.model import Project
from ikkan.text.globs import normal_name
from ikkan.workflows.garbage import without_collecting


def said_elsewhere(project: Project, cursor: Location, *, with_itself: bool = False) -> list[Location]:
    """In the pages and data files that `diff` searches. The cursor may also be in code."""
    sources = replace(project, checkout=Checkout(project.root)).sources  # files may have come since it was listed
    version = Version(sources.workspace, project.settings, sources.root, project.root)
    name = sources.name_of(normal_name(cursor.file))
    files = {each: version.open(each) for each in (*version.searched, name)}
    with without_collecting():
        places = {spot.location for spot in echoes(version.snapshot(files.values()), files[name], cursor)}
    return sorted(place for place in places if with_itself or not place.holds(cursor))
