"""Extracting objects by example. Training happens when a result is first asked for, and both are cached."""

import json
import tempfile
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import Any

from lxml import etree

from ikkan.document.page import Page
from ikkan.document.records.model import Field, Record, Tree
from ikkan.document.site import Site
from ikkan.errors import IkkanError, Mistake, SettingsError, UnreadableError, missing_extra
from ikkan.findings import Location
from ikkan.learning.examples import Example, Quote
from ikkan.learning.extractor import Extractor
from ikkan.learning.labelling import Lesson
from ikkan.learning.states import Tagger
from ikkan.learning.structure import trees
from ikkan.project.model import Project
from ikkan.settings.sections.objects import SECTION, ObjectKind
from ikkan.store.cache import Cache, cache_key
from ikkan.text.nearest import nearest
from ikkan.text.traced import Span

_TRAINING = {"c1": 0.0, "c2": 0.3, "max_iterations": 60, "feature.possible_transitions": True}


def learned_trees(project: Project, site: Site, cache: Cache | None = None) -> dict[str, list[Tree]]:
    """By page name. Raises IkkanError for an example that is not on its page."""
    found: dict[str, list[Tree]] = {}
    for learner in Learned(project, site, cache).learners:
        for page in learner.pages():
            try:
                if made := trees(page, learner.records(page)):
                    found.setdefault(page.name, []).extend(made)
            except UnreadableError:
                continue  # whoever extracts the page's other objects names it
    return found


class Learned:
    """The learned attributes, as the `field` step and a `field` key ask for them."""

    def __init__(self, project: Project, site: Site, cache: Cache | None = None) -> None:
        cache = cache or Cache(project.root)
        self.learners = [_Learner(kind, site, cache) for _, kind in project.settings.section(SECTION)]

    @property
    def version(self) -> str:
        """Changes with the examples and their pages."""
        return " ".join(learner.version for learner in self.learners)

    def __call__(self, page: Page, attribute: str, position: int | None) -> Sequence[Span]:
        """All its values on the page or, given a position, those of the record there and the records above it."""
        name = attribute.casefold()
        fields = [
            field
            for learner in self.learners
            if name in learner.kind.attributes and learner.kind.covers(page.name)
            for field in learner.fields(page, position)
        ]
        return [(field.start, field.end) for field in fields if field.label.casefold() == name]


class _Learner:
    def __init__(self, kind: ObjectKind, site: Site, cache: Cache) -> None:
        self.kind, self._site, self._cache = kind, site, cache
        self._pages = {**site.remote, **site.pages}
        self._records: dict[Page, list[Record]] = {}
        self._places: dict[Page, list[tuple[Field, tuple[Field, ...]]]] = {}

    def pages(self) -> list[Page]:
        examples = list(self._examples)
        if unmatched := [glob for glob in self.kind.pages if not any(map(glob.covers, self._pages))]:
            raise SettingsError(self._no_such_page(glob.text, self.kind.pages_location) for glob in unmatched)
        return list(dict.fromkeys([*examples, *(page for name, page in self._pages.items() if self.kind.covers(name))]))

    def records(self, page: Page) -> list[Record]:
        if page not in self._records:
            self._examples  # noqa: B018 (a cached result must not hide a mistake)
            key = cache_key("learned records", self.version, _library_version(), page.name, _markup(page))
            if (stored := self._cache.get(key)) is None:
                self._cache.put(key, stored := json.dumps(self._extractor.records(page)).encode())
            self._records[page] = list(_restored(json.loads(stored)))
        return self._records[page]

    def fields(self, page: Page, position: int | None) -> Sequence[Field]:
        if page not in self._places:
            walk = Tree("learned", (), tuple(self.records(page))).walk()
            lineages = (
                (record, tuple(field for each in (*above, record) for field in each.fields)) for above, record in walk
            )
            places = ((field, lineage) for record, lineage in lineages for field in record.fields)
            self._places[page] = sorted(places, key=lambda place: place[0].start)
        found = self._places[page]
        if position is None:
            return [field for field, _ in found]
        index = bisect_right(found, position, key=lambda place: place[0].start) - 1
        return found[index][1] if index >= 0 and position <= found[index][0].end else ()

    @cached_property
    def version(self) -> str:
        quoted = [[page.name, [[quote[:2] for quote in each] for each in page.examples]] for page in self.kind.examples]
        pages = [self._pages[page.name] for page in self.kind.examples if page.name in self._pages]
        return cache_key(json.dumps([quoted, [glob.text for glob in self.kind.pages]]), *map(_markup, pages))

    @cached_property
    def _examples(self) -> dict[Page, list[Example]]:
        if absent := [page for page in self.kind.examples if page.name not in self._pages]:
            raise SettingsError(self._no_such_page(page.name, page.location) for page in absent)
        return {
            self._pages[page.name]: [tuple(Quote(*quote) for quote in example) for example in page.examples]
            for page in self.kind.examples
        }

    @cached_property
    def _extractor(self) -> Extractor:
        try:
            return Extractor(self._examples, self._train)
        except UnreadableError as error:
            raise IkkanError(f"the examples can't be read: {error.cause}", error.remedy) from None

    def _no_such_page(self, name: str, place: Location) -> Mistake:
        closest = nearest(name, self._site.names, 0.5)
        remedy = f"did you mean {closest}?" if closest else "name a page by its path below the site's folder"
        return Mistake(place.file, place.line, place.column, f"the site has no page {name}", remedy)

    def _train(self, lessons: list[Lesson]) -> Tagger:
        import pycrfsuite

        key = cache_key("crf", _library_version(), json.dumps(lessons))
        # The library crashes on a damaged model. The cache returns none that fails its checksum.
        if (model := self._cache.get(key)) is None:
            self._cache.put(key, model := _fit(lessons))

        class Holding(pycrfsuite.Tagger):  # type: ignore[misc]
            data = model  # it reads these bytes in place, so they must live as long as it does

        tagger = Holding()
        tagger.open_inmemory(model)
        return tagger


def _fit(lessons: list[Lesson]) -> bytes:
    import pycrfsuite

    trainer = pycrfsuite.Trainer("lbfgs", _TRAINING, verbose=False)
    for features, states in lessons:
        trainer.append(features, states)
    try:
        with tempfile.TemporaryDirectory() as folder:
            trainer.train(str(file := Path(folder, "model")))
            model = file.read_bytes()
    except OSError:
        model = b""
    # The library reports no failure to write. A model's header states its size.
    if not model or int.from_bytes(model[4:8], "little") != len(model):
        raise IkkanError(
            "a trained model could not be written to the temporary folder", "free some space, or set TMPDIR"
        )
    return model


def _library_version() -> str:
    try:
        import pycrfsuite  # noqa: F401
    except ImportError:
        raise missing_extra("learn", "Extraction by example") from None
    return metadata.version("python-crfsuite")


def _markup(page: Page) -> bytes:
    try:
        return etree.tostring(page.root)
    except UnreadableError:
        return b""


def _restored(records: list[Any]) -> Iterator[Record]:
    for fields, children in records:
        yield Record(tuple(Field(*field) for field in fields), tuple(_restored(children)))
