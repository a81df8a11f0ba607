"""The edits for what `check` found, and what became of the names that constraints use."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING

from ikkan.constraints.model import Constraint, Context, Gone, Renamed
from ikkan.constraints.outcome import Outcome
from ikkan.errors import IkkanError
from ikkan.findings import Finding, Location
from ikkan.project.model import Project
from ikkan.selection.model import Item
from ikkan.workflows.repairs import Edits, Repairs

if TYPE_CHECKING:
    from ikkan.project.past.lineage import Lineage
    from ikkan.repair.differing import Differing
    from ikkan.workspace.git import Repository


class CheckRepairs(Repairs):
    """It knows the outcomes only once it is told them, as a check asks it about names on its way."""

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._own = project
        self._outcomes: Sequence[Outcome] = ()
        self._found: Mapping[Finding, Finding] = {}

    def take(self, outcomes: Sequence[Outcome], moved: Mapping[Finding, Finding]) -> None:
        """`moved` has the findings in built HTML that are reported in their sources."""
        self._outcomes, self._found = outcomes, {shown: found for found, shown in moved.items()}

    def renamed(self, constraint: Constraint, gone: Gone, context: Context) -> Renamed | None:
        from ikkan.repair.renames import Renames
        from ikkan.repair.settings import rename_in_settings
        from ikkan.repair.sheets import UncertainError

        with self._reading(), suppress(IkkanError, UncertainError):
            if self._past and (found := Renames(constraint, context, self._sheets, self._past).of(gone)):
                with suppress(UncertainError):  # settings that are kept elsewhere are their owner's to change
                    edits = rename_in_settings(self._sheets, constraint, found, self._own.settings.constraints, context)
                    return Renamed(found.said, edits)
                return Renamed(found.said, ())
        return None

    def choices(self, finding: Finding) -> Sequence[Edits]:
        with self._reading():
            pairs = self._differing(finding)
            ways = [partial(pair.edits, side) for pair in pairs if len(pairs) == 1 for side in (0, 1)]
            return [edits for way in ways if (edits := self._tried(finding, lambda _, way=way: way()))]  # type: ignore[misc]

    def _edits(self, finding: Finding) -> Edits:
        if not (pairs := self._differing(finding)):
            return finding.edits
        from ikkan.repair.differing import settled

        return settled(pairs, self._past)

    def _differing(self, finding: Finding) -> list["Differing"]:
        """Under `in_each`, a finding has one pair of places for each page."""
        if finding.kind != "differs":
            return []
        from ikkan.repair.differing import Differing, Said

        found = self._found.get(finding, finding)
        shown = {one.location: other.location for one, other in zip(found.related, finding.related, strict=True)}
        return [
            Differing(self._sheets, rule, Said(item, finding.location, is_count), Said(other, at, other_is_count))
            for rule, item, is_count, other, other_is_count in self._failures.get((finding.rule, found.location), ())
            if (at := shown.get(other.location))
        ]

    @cached_property
    def _failures(self) -> dict[tuple[str, Location], list[tuple[Constraint, Item, bool, Item, bool]]]:
        """Each item that differs, with its counterpart, and whether each is a count."""
        failures: dict[tuple[str, Location], list[tuple[Constraint, Item, bool, Item, bool]]] = {}
        for outcome in self._outcomes:
            rule = outcome.constraint
            for match, side in outcome.failures:
                if match.kind == "differs" and match.closest and not (match.complaint or match.message):
                    own = rule.every if side.selection is rule.other else rule.other
                    failure = rule, match.item, own.count, match.closest, side.selection.count
                    failures.setdefault((rule.name, match.item.location), []).append(failure)
        return failures

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        finally:
            if repository := vars(self).get("_repository"):
                repository.__exit__()

    @cached_property
    def _repository(self) -> "Repository":
        from ikkan.workspace.git import Repository

        return Repository(self._own.root)

    @cached_property
    def _past(self) -> "Lineage | None":
        from ikkan.project.past.lineage import Lineage
        from ikkan.workspace.git import NoHistoryError

        with suppress(NoHistoryError):
            if self._repository.path_of(self._own.root) == self._own.sources.root:
                return Lineage(self._repository, self._own)
        return None
