"""Saying which pages and sections of a translated site are behind."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from posixpath import normpath, splitext
from typing import Any

from ikkan.constraints.checking import unreadable
from ikkan.discovery.translations import wording
from ikkan.discovery.translations.comparing import compare
from ikkan.discovery.translations.editions import UNNAMED, Editions
from ikkan.discovery.translations.model import RULE, Edition, TranslatedPage, TranslationsSummary
from ikkan.discovery.translations.trail import Trail
from ikkan.document.page import Page
from ikkan.document.site import Site
from ikkan.errors import IkkanError, UnreadableError
from ikkan.findings import Finding
from ikkan.pairing.translation.outline import outline_of
from ikkan.project.known_findings import NEVER_EXCUSED, Excused, by_fingerprint, entries_for, excuse
from ikkan.project.model import Project
from ikkan.project.past.revisions import Revisions
from ikkan.project.translated import Translated, translated_pages
from ikkan.settings.sections.translations import SECTION
from ikkan.store.baseline import baseline_file, update_baseline
from ikkan.text.globs import normal_name
from ikkan.workspace.disk import relative
from ikkan.workspace.git import NoHistoryError, Repository

Track = Callable[[Iterable[Any], int, str], Iterable[Any]]


class NoTranslationsError(IkkanError):
    def __init__(self) -> None:
        remedy = "name a folder that has, say, ja/a.md beside a.md or en/a.md, or a.ja.md, or README-ja.md"
        super().__init__("found no page that stands in two languages", remedy)


@dataclass(frozen=True)
class TranslationsResult:
    excused: Excused
    pages: list[TranslatedPage]
    summary: TranslationsSummary
    notices: list[str]

    @property
    def findings(self) -> list[Finding]:
        return self.excused.findings


def translation_findings(
    project: Project,
    languages: Collection[str] = (),
    *,
    fine: Sequence[str] = (),
    side_by_side: bool = False,
    track: Track = lambda items, *_: items,
) -> TranslationsResult:
    """In every language, or only in these. The findings at the places in `fine` are first recorded as known."""
    translated = translated_pages(project)
    _check_languages(project, translated.pages, languages)
    with ExitStack() as stack:
        run = _Run(project, translated, languages, side_by_side)
        run.open_history(stack)
        pages = [run.page(each) for each in track(translated.pages, len(translated.pages), "Pages")]
    editions = [edition for page in pages for edition in page.editions]
    # A finding that this run could not have seen is not a fixed one.
    is_whole = not languages and not run.is_partial
    found = dict.fromkeys(finding for edition in editions for finding in edition.findings)
    # Looking for ignore comments would parse each page again.
    including = {each.location.page for each in found if each.location.file not in run.opened}
    commented = (page for page in run.opened.values() if page.name in including or _may_have_comments(page))
    site = Site({page.name: page for page in (run.opened.values() if project.html_folder else commented)})
    excusing = partial(excuse, project, site, found, lambda rule: is_whole and rule == RULE)
    if fine:
        _record_as_fine(project, excusing(), fine)
    excused = excusing()
    gone = {finding.fingerprint for finding in (*excused.known, *excused.ignored)}
    gone -= {finding.fingerprint for finding in excused.findings}
    for edition in editions:
        edition.findings = [finding for finding in edition.findings if finding.fingerprint not in gone]
    original = Counter(page.language for page in pages).most_common(1)[0][0]
    summary = TranslationsSummary(sum(each.exists for each in editions), run.sections, bool(run.history), original)
    return TranslationsResult(excused, [page for page in pages if page.editions], summary, run.notices)


def _may_have_comments(page: Page) -> bool:
    with suppress(UnreadableError):
        return "ikkan" in page.source.text
    return False


def _record_as_fine(project: Project, excused: Excused, places: Sequence[str]) -> None:
    """In the baseline. A known finding may share a fingerprint with one of these, and is then counted with it."""
    findings = [*excused.findings, *excused.known]
    chosen = {finding for place in places for finding in _findings_at(project, findings, place)}
    names = {finding.fingerprint for finding in chosen}
    entries = entries_for({*chosen, *(finding for finding in excused.known if finding.fingerprint in names)})
    update_baseline(
        baseline_file(project.settings_file),
        lambda old: replace(old, findings=tuple(by_fingerprint([*old.findings, *entries]).values())),
    )


def _findings_at(project: Project, findings: Sequence[Finding], place: str) -> list[Finding]:
    """The place is as a finding prints it, from the working directory; or else from the project's folder."""
    file, *numbers = re.split(r":(?=\d+(?::\d+)?:?$)", place.removesuffix(":"))
    paths = (Path(normpath(folder / file)) for folder in (Path.cwd(), project.root))
    files = {normal_name(relative(path, project.root)) for path in paths}
    here = (each for each in findings if each.location.file in files and each.kind not in NEVER_EXCUSED)
    wanted = list(map(int, numbers))
    if found := [each for each in here if [each.location.line, each.location.column][: len(wanted)] == wanted]:
        return found
    raise IkkanError(f"there is no finding at {place}", "give a file, or a file and a line, as a finding starts")


def _check_languages(project: Project, pages: list[Editions], wanted: Collection[str]) -> None:
    if not pages:
        raise NoTranslationsError
    known = sorted({language for page in pages for language in (*page.names, *page.lacking)})
    original = project.settings.section(SECTION).original
    remedy = f"name one of {', '.join(known)}"
    if original and original not in known and UNNAMED not in known:
        raise IkkanError(f"{project.settings.places['translations']}: no page is in the language {original}", remedy)
    for language in wanted:
        if language not in known and language != original:
            raise IkkanError(f"no page is in the language {language}", remedy)


class _Run:
    def __init__(
        self, project: Project, translated: Translated, languages: Collection[str], side_by_side: bool
    ) -> None:
        self._project, self._translated = project, translated
        self._languages, self._side_by_side = languages, side_by_side
        self._settings = project.settings.section(SECTION)
        self._named = {language for page in translated.pages for language in page.names}
        self._folder = ""
        self._leading: dict[str, str] = {}
        self.history: Revisions | None = None
        self.is_partial = False
        self.notices: list[str] = []
        self.opened: dict[str, Page] = {}
        self.sections = 0

    def open_history(self, stack: ExitStack) -> None:
        files = [file for page in self._translated.pages for file in page.names.values()]
        try:
            repository = stack.enter_context(Repository(self._project.root))
            self._folder = repository.path_of(self._project.root) or "."
            history = Revisions(repository, {*(splitext(file)[1] for file in files), ".md"})
            if not any(history.is_tracked(self._in_git(file)) for file in files):
                raise NoHistoryError("git has no version of these pages", "commit them")
        except NoHistoryError as error:
            self.notices.append(f"changes since each section was translated were not looked for: {error.cause}")
            self.is_partial = (self._project.checkout.top / ".git").exists()
            return
        self.history, self.is_partial = history, bool(repository.cuts)
        if repository.cuts:
            self.notices.append("this is a shallow clone, so older changes are unknown: run `git fetch --unshallow`")
        votes = Counter((page.main, first) for page in self._translated.pages if (first := self._first(page)))
        self._leading = {main: first for (main, first), _ in reversed(votes.most_common())}

    def page(self, page: Editions) -> TranslatedPage:
        language = self._original(page)
        file, editions = page.names[language], []
        original = self._trail(file)
        for other, name in sorted((page.names | page.lacking).items()):
            called = self._called(other)
            if other != language and (not self._languages or called in self._languages):
                editions.append(self._edition(original, file, Edition(called, name, other in page.names)))
        self._open(file).release()
        return TranslatedPage(file, self._called(language), editions)

    def _edition(self, original: Trail | Finding, file: str, edition: Edition) -> Edition:
        if not edition.exists:
            found = [wording.untranslated(self._open(file), edition.language, edition.file)]
        elif isinstance(original, Finding):
            found = [original]
        elif isinstance(translation := self._trail(edition.file), Finding):
            found = [translation]
        elif translation.outline.is_copy_of(original.outline):
            edition.exists = False
            found = [wording.copied(original.outline.page, translation.outline.page, edition.language)]
        else:
            compared = compare(original, translation, edition.language)
            found, edition.sections = compared.findings, compared.side_by_side() if self._side_by_side else []
            self.sections += sum(map(all, compared.alignment.parts))
        if edition.file in self.opened:
            self._open(edition.file).release()
        severity = self._settings.severity
        edition.findings = [replace(each, severity=severity) if each.rule == RULE else each for each in found]
        return edition

    def _open(self, file: str) -> Page:
        if file not in self.opened:
            self.opened[file] = self._translated.open(file)
        return self.opened[file]

    def _trail(self, file: str) -> Trail | Finding:
        page = self._open(file)
        try:
            read = partial(self._translated.open_version, file)
            return Trail(outline_of(page), self.history.of(self._in_git(file), page, read) if self.history else [])
        except UnreadableError as error:
            return unreadable(error)

    def _original(self, page: Editions) -> str:
        """By the settings; else the first to be written; else the language that most pages were first written in."""
        if stated := self._settings.original:
            choices = [stated, UNNAMED if stated not in page.lacking else ""]
        else:
            choices = [self._first(page), self._leading.get(page.main, "")]
        return next(each for each in (*choices, page.main, min(page.names)) if each in page.names)

    def _first(self, page: Editions) -> str:
        if not self.history or len(page.names) < 2:
            return ""
        steps = sorted((self.history.created(self._in_git(file)), language) for language, file in page.names.items())
        return steps[0][1] if steps[0][0] < steps[1][0] else ""

    def _called(self, language: str) -> str:
        stated = self._settings.original
        return stated if language == UNNAMED and stated and stated not in self._named else language

    def _in_git(self, file: str) -> str:
        return normal_name(normpath(f"{self._folder}/{file}"))
