"""Applying the findings' edits.

A repair is an edit too, which may break a link or show the next broken step of a constraint. So the repaired texts
are judged again, in memory, until nothing more is to do. A second run then does nothing.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ikkan.errors import UnreadableError
from ikkan.findings import Finding, TextEdit, edited, fingerprint
from ikkan.project.model import Project
from ikkan.workflows.check.cached import check_with_cache
from ikkan.workflows.diff import NoPagesError, diff_project
from ikkan.workflows.diff.result import DiffResult
from ikkan.workflows.diff.walking import Track
from ikkan.workflows.fix.drafts import CHANGED, Draft
from ikkan.workflows.fix.echoes import WHY, read_echoes, write_echoes
from ikkan.workflows.repairs import Edits, Repairs
from ikkan.workspace.git import NoHistoryError
from ikkan.workspace.unsaved import standing_in

_MOST_ROUNDS = 20
_SHARE_A_LINE = ("link", "added", "empty")
"""Two findings of another kind on one line may be one fault, which must not be repaired twice."""
_FOLLOW_A_REPAIR = ("certain", "former_title")
"""The clues of a link to a heading that a repair renamed, and of its label."""

Ask = Callable[[Finding, Sequence[Edits], Callable[[str], str]], Edits | None]
"""Chooses one of a finding's repairs, given each file's text. It returns () for none, and None to stop."""


class Left(NamedTuple):
    finding: Finding
    why: str = ""
    was_tried: bool = False


@dataclass
class FixResult:
    fixed: list[Finding] = field(default_factory=list)
    left: list[Left] = field(default_factory=list)
    drafts: list[Draft] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    @property
    def has_failed(self) -> bool:
        return any(each.was_tried for each in self.left)


def fix_project(
    open_project: Callable[[], Project],
    *,
    staged: bool = False,
    since: str | None = None,
    dry_run: bool = False,
    ask: Ask | None = None,
    track: Track = lambda items, *_: items,
) -> FixResult:
    """`open_project` is called for each round, as the settings may be among what is repaired."""
    fixer = _Fixer(open_project, staged, since, ask, track)
    for _ in range(_MOST_ROUNDS):
        if not fixer.round():
            break
    result = fixer.result
    result.drafts = [draft for _, draft in sorted(fixer.drafts.items()) if draft.after != draft.before]
    if not dry_run:
        fixer.note_echoes()
    for draft in () if dry_run else list(result.drafts):
        if why := draft.write():
            undone = [each for each in result.fixed if any(fixer.path(e.file) == draft.path for e in each.edits)]
            result.fixed = [each for each in result.fixed if each not in undone]
            result.left += [Left(each, why, was_tried=True) for each in undone]
            result.drafts.remove(draft)
    return result


class _Fixer:
    def __init__(
        self, open_project: Callable[[], Project], staged: bool, since: str | None, ask: Ask | None, track: Track
    ) -> None:
        self._open, self._staged, self._since, self._ask, self._track = open_project, staged, since, ask, track
        self._root = open_project().root
        self.result, self.drafts = FixResult(), dict[Path, Draft]()
        self._settled: dict[str, Left] = {}
        """What was declined, or has failed."""
        self._waiting: set[str] = set()
        """What had to wait for another repair of its line."""
        self._of_the_index: list[Left] | None = None
        self._has_stopped = False
        self._known_echoes, self._echoes = read_echoes(self._root), set[str]()
        self._own: set[str] | None = None
        """The warnings of the person's own edit."""

    def path(self, file: str) -> Path:
        return Path(os.path.realpath(self._root / file))

    def note_echoes(self) -> None:
        if not self._staged:
            write_echoes(self._root, self._echoes)

    def round(self) -> bool:
        """Whether it changed anything."""
        texts = {path: draft.text for path, draft in self.drafts.items() if draft.after != draft.before}
        chosen: list[Finding] = []
        settled, left = dict(self._settled), list(self._of_the_index or ())
        with standing_in(texts):
            for findings, repairs, is_staged in self._findings(self._open()):
                findings = self._not_done(findings, repairs) if is_staged else findings
                # Items that go to one place keep the order of the list that they come from.
                for finding in sorted(findings, key=lambda each: (each.location, [r.location for r in each.related])):
                    if outcome := settled.get(_name(finding)) or self._choose(finding, repairs, chosen, is_staged):
                        left.append(outcome)
                if is_staged:
                    self._of_the_index = list(left)
        self.result.left = left
        return self._apply(chosen)

    def _findings(self, project: Project) -> Iterator[tuple[list[Finding], Repairs, bool]]:
        notices = self.result.notices = []
        try:
            # The index doesn't change, so what was found there stands.
            if self._of_the_index is None:
                edit = diff_project(project, staged=self._staged, since=self._since, track=self._track)
                notices += edit.notices
                yield self._without_echoes(edit), edit.repaired, self._staged
        except (NoHistoryError, NoPagesError) as error:
            if self._staged or self._since or not project.settings.active:
                raise
            notices.append(f"edits are not compared: {error.cause}")
        if project.settings.active:
            checked = check_with_cache(project, cached=True)
            notices += checked.notices
            yield checked.repaired(checked.findings), checked.repaired, False

    def _without_echoes(self, edit: DiffResult) -> list[Finding]:
        """The findings, of which those that only a repair has brought about get no edits."""
        names = {finding: _name(finding) for finding in edit.findings}
        if self._own is None:
            self._own = set(names.values()) - (set() if self._staged else self._known_echoes)
        self._echoes, findings = set(), []
        for finding, name in names.items():
            clues = edit.behind[finding].lead.clues if finding in edit.behind else frozenset(_FOLLOW_A_REPAIR)
            if name in self._own or finding.fingerprint in self._waiting or not clues.isdisjoint(_FOLLOW_A_REPAIR):
                findings += edit.repaired([finding])
            else:
                self._echoes.add(name)
                edit.repaired.obstacles[finding] = WHY
                findings.append(finding)
        return findings

    def _not_done(self, findings: list[Finding], repairs: Repairs) -> list[Finding]:
        """Without those of the index that an earlier run has repaired in the working tree."""
        done = set()
        for finding in findings:
            for file in {edit.file for edit in finding.edits}:
                draft, after = self._draft(file), edited(repairs.text(file), finding.edits)
                if draft and after is not None and _has_lines(draft.text, repairs.text(file), after):
                    done.add(finding)
        return [finding for finding in findings if finding not in done]

    def _choose(self, finding: Finding, repairs: Repairs, chosen: list[Finding], is_staged: bool) -> Left | None:
        """Adds it to `chosen`, or says why not."""
        ways = [finding.edits] if finding.edits else repairs.choices(finding) if self._ask else []
        if not ways or self._has_stopped:
            return Left(finding, "" if ways else repairs.obstacles.get(finding, ""))
        taken = {edit for each in chosen for edit in each.edits}
        if set(finding.edits or [None]) <= taken:
            return None  # another finding of the same fault
        if any(collide(finding, edit, other) for way in ways for edit in way if edit not in taken for other in chosen):
            self._waiting.add(finding.fingerprint)
            return Left(finding, "another repair changes the same line", was_tried=is_staged)
        edits = self._ask(finding, ways, repairs.text) if self._ask else ways[0]
        self._has_stopped = edits is None
        why = self._obstacle(edits, repairs, is_staged) if edits else ""
        if why or not edits:
            return self._settled.setdefault(_name(finding), Left(finding, why, was_tried=bool(why)))
        chosen.append(replace(finding, edits=edits))
        return None

    def _obstacle(self, edits: Edits, repairs: Repairs, is_staged: bool) -> str:
        for file in {edit.file for edit in edits}:
            draft = self._draft(file)
            if draft is None or draft.text != repairs.text(file):
                return "it has changes that are not staged" if is_staged else CHANGED
            own = [edit for edit in edits if edit.file == file]
            if (after := edited(draft.text, own)) is None:
                return CHANGED
            if after in draft.texts:
                return "it would undo another repair"
            try:
                draft.edited(own)
            except UnreadableError as error:
                return error.reason
        return ""

    def _draft(self, file: str) -> Draft | None:
        path = self.path(file)
        try:
            draft = self.drafts[path] = self.drafts.get(path) or Draft.of(path, file)
            draft.texts.add(draft.text)
        except UnreadableError:
            self.drafts.pop(path, None)
            return None
        return draft

    def _apply(self, chosen: list[Finding]) -> bool:
        by_path: dict[Path, dict[TextEdit, None]] = defaultdict(dict)
        for edit in (edit for finding in chosen for edit in finding.edits):
            by_path[self.path(edit.file)][replace(edit, file="")] = None
        for path, edits in by_path.items():
            self.drafts[path].after = self.drafts[path].edited(list(edits))
        self.result.fixed += chosen
        return bool(chosen)


def _name(finding: Finding) -> str:
    """The same in the next round, when lines may have moved, and the finding be traced to one of the repairs."""
    place, which = finding.location, finding.fingerprint * (finding.kind in _SHARE_A_LINE)
    return fingerprint(finding.rule, "", place.file, ["".join(place.excerpt or str(place))], which)


def collide(finding: Finding, edit: TextEdit, other: Finding) -> bool:
    may_share = finding.kind in _SHARE_A_LINE and other.kind in _SHARE_A_LINE
    for each in (each for each in other.edits if each.file == edit.file):
        first, second = sorted((edit, each))
        if first.end > (second.line, second.column) or (not may_share and _last_line(first) >= second.line):
            return True
    return False


def _last_line(edit: TextEdit) -> int:
    return edit.end[0] - edit.old.endswith("\n")


def _has_lines(text: str, before: str, after: str) -> bool:
    """Whether a text has the lines that came from `before` to `after`, and has lost those that went."""
    now, old, new = (each.split("\n") for each in (text, before, after))
    changed = (line for line in {*old, *new} if line.strip() and old.count(line) != new.count(line))
    return all((now.count(line) - old.count(line)) * (new.count(line) - old.count(line)) > 0 for line in changed)
