"""Find references: where else the text at the cursor is said."""

from lsprotocol import types as lsp

from ikkan.findings import Location
from ikkan.hosts.server.diagnostics import View
from ikkan.hosts.server.documents import path_of, real
from ikkan.workflows.references import said_elsewhere
from ikkan.workspace.disk import relative
from ikkan.workspace.unsaved import standing_in


def references(view: View, params: lsp.ReferenceParams) -> list[lsp.Location]:
    if (path := path_of(params.text_document.uri)) is None:
        return []
    projects = [each.project for each in view.verdicts if each.project]
    near = [each for each in projects if real(path).is_relative_to(real(each.checkout.top))]
    if not near:
        return []
    project = max(near, key=lambda each: (real(path).is_relative_to(real(each.root)), len(each.root.parts)))
    cursor = Location(relative(real(path), real(project.root)), *view.documents.point(path, params.position))
    with standing_in(view.unsaved):
        places = said_elsewhere(project, cursor, with_itself=params.context.include_declaration)
    return [view.documents.location(project.root, place) for place in places]
