"""Checking constraints that are not declared yet, on sources that may say something else than they do."""

from copy import copy
from dataclasses import replace
from functools import cached_property, partial

from ikkan.constraints.checking import Outcome, check_constraint
from ikkan.constraints.model import Constraint, Context
from ikkan.discovery.suggest.model import Steps
from ikkan.discovery.suggest.writing import constraint_yaml
from ikkan.discovery.tying.bench import Texts
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.errors import IkkanError, UnreadableError
from ikkan.project.context import context_for, site_for
from ikkan.project.model import Project
from ikkan.project.outside import outside_files
from ikkan.project.sources.site import own_site, source_page
from ikkan.readers.files import file_page
from ikkan.selection.model import Item
from ikkan.settings.parsing import parse_constraint
from ikkan.text.words import Tokeniser
from ikkan.workspace.files import Buffers


class SourceBench:
    """Nothing is built. Unless `by_page`, the site's pages too are named with `file`."""

    def __init__(self, project: Project, *, by_page: bool) -> None:
        self._project, self._sources, self._by_page = project, project.sources, by_page
        self._tokeniser = Tokeniser(project.settings.japanese)
        self._changed: dict[tuple[object, ...], Page] = {}

    @cached_property
    def _site(self) -> Site:
        return own_site(self._sources)

    @cached_property
    def _names(self) -> dict[str, str]:
        return {page.file: name for name, page in self._site.pages.items()} if self._by_page else {}

    def source(self, file: str) -> Steps:
        return {"page": self._names[file]} if file in self._names else {"file": file}

    def text(self, file: str) -> str:
        try:
            return self._sources.workspace.text(self._sources.name_of(file))
        except UnreadableError:  # the edit deleted it
            return ""

    def check(self, constraint: Steps, texts: Texts) -> Outcome | None:
        try:
            parsed = parse_constraint(constraint_yaml("trial", constraint))
            site = self._site_with(parsed, texts)
            return check_constraint(parsed, Context(site, self._tokeniser, self._project.settings.synonyms))
        except IkkanError:
            return None

    def items(self, side: Steps) -> list[Item]:
        outcome = self.check({"every": side, "in": side}, {})
        return [item for each in outcome.comparisons for item in each.every.items] if outcome else []

    def _site_with(self, constraint: Constraint, texts: Texts) -> Site:
        sources, state = copy(self._sources), tuple(sorted(texts.items()))
        sources.workspace = Buffers(sources.workspace, {sources.name_of(file): text for file, text in state})
        files = outside_files(self._project, (constraint.every, constraint.other))
        for file in files.keys() & texts.keys():
            read = partial(sources.workspace.read, sources.name_of(file))
            files[file] = file_page(file, read, self._project.settings.content_rules)
        # A page that is named may include a file that has changed.
        named = {glob.pattern for side in (constraint.every, constraint.other) for glob in side.page}
        pages = dict(self._site.pages)
        for name, page in pages.items() if texts else ():
            if name in named or page.file in texts:
                if (name, state) not in self._changed:
                    self._changed[name, state] = source_page(sources, sources.name_of(page.file), name)
                pages[name] = self._changed[name, state]
        return replace(self._site, pages=pages, files=files)


def check_as_declared(project: Project, constraint: Constraint) -> Outcome:
    """As `ikkan check` would, which for MkDocs runs the build."""
    alone = replace(project, settings=replace(project.settings, constraints=(constraint,)))
    return check_constraint(constraint, context_for(alone, site_for(alone, [constraint]), cached=False))
