"""An edit: the repository before it and after it, and what the rules ask of the two."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ikkan.discovery.diff.changes import Changes, FilePair, changes_in
from ikkan.discovery.diff.files import File, PageFile
from ikkan.discovery.diff.letters import Letters, Phrase
from ikkan.discovery.diff.lists import ListChange, changed_lists
from ikkan.discovery.diff.statements import Statement
from ikkan.history.together import Evidence, Place


@dataclass(frozen=True)
class Snapshot:
    files: Mapping[str, File]
    """The pages and data files that may be left behind, by name from the top of the repository."""
    target: Callable[[File, str], str]
    """Where a page's link leads: a file's name with its fragment, or the address as it is."""
    originals: Mapping[str, tuple[str, str]]
    """For each translated page, its language and its original."""
    has: Callable[[str], bool]
    """Whether the repository has a file of this name."""


@dataclass(frozen=True)
class Edit:
    before: Snapshot
    after: Snapshot
    pairs: Sequence[FilePair]
    """The files that changed, code among them."""
    in_code: Callable[[Sequence[str]], set[str]]
    """Those of some names that the code and data still have, in any case and with any separators."""
    past: Callable[[Sequence[str]], Callable[[Place, Place], Evidence]]
    """What the history of these files, up to the edit, says of two places in them."""
    wants_guesses: bool = False
    """If not, a rule spares itself the searches that could only give guesses."""

    @cached_property
    def changes(self) -> Changes:
        """Of the pages and the data files. A page that goes takes its text with it."""
        pairs = ((old, new) for old, new in self.pairs if new or not isinstance(old, PageFile))
        return changes_in([pair for pair in pairs if self._is_searched(*pair)])

    @cached_property
    def code_changes(self) -> Changes:
        return changes_in([pair for pair in self.pairs if not self._is_searched(*pair) and pair[0]])

    @cached_property
    def written(self) -> set[Statement]:
        """What the edit added or reworded."""
        return {*self.changes.added, *(pair.new for pair in self.changes.reworded)}

    @cached_property
    def written_letters(self) -> Letters:
        return _letters(self.written)

    @cached_property
    def erased_letters(self) -> Letters:
        return _letters({*self.changes.removed, *(pair.old for pair in self.changes.reworded)})

    @cached_property
    def successors(self) -> dict[File, File | None]:
        return {old: new for old, new in self.pairs if old}

    @cached_property
    def predecessors(self) -> dict[File, File | None]:
        return {new: old for old, new in self.pairs if new}

    @cached_property
    def changed_lists(self) -> list[ListChange]:
        readable = ((old, new) for old, new in self.pairs if old and new and old.statements and new.statements)
        return [change for old, new in readable for change in changed_lists(old, new)]

    def files_with(self, origin: Statement, *phrases: str, whole_words: bool = False) -> Iterator[File]:
        """The files that may have one of the phrases, of those that a change to `origin` can leave behind."""
        sought = [phrase for phrase in map(Phrase.of, phrases) if phrase.letters]
        has = Letters.has_words if whole_words else Letters.has
        return (file for file in self.audience(origin) if any(has(file.letters, phrase) for phrase in sought))

    def audience(self, origin: Statement) -> Iterable[File]:
        """A translation follows its original, so its edit asks nothing of the other languages."""
        originals = self.after.originals
        if origin.file.name not in originals:
            return self.after.files.values()
        language = originals[origin.file.name][0]
        return (file for name, file in self.after.files.items() if originals.get(name, "-")[0] == language)

    def partners(self, file: File) -> list[File]:
        """A page's translations, or its original."""
        originals = self.after.originals
        own = [originals[file.name][1]] if file.name in originals else []
        names = own or [name for name, (_, original) in originals.items() if original == file.name]
        return [self.after.files[name] for name in names if name in self.after.files]

    def translates(self, one: File, other: File) -> bool:
        originals = self.after.originals
        return any(originals.get(a.name, "--")[1] == b.name for a, b in ((one, other), (other, one)))

    def untouched(self, file: File, *groups: Iterable[str]) -> Iterator[Statement]:
        """With `groups`, only those that have all the parts of one of them."""
        statements = file.concordance.having(*groups) if groups else file.statements
        return (statement for statement in statements if statement not in self.written)

    def _is_searched(self, old: File | None, new: File | None) -> bool:
        is_page = isinstance(old or new, PageFile)
        return is_page or bool(new and new.name in self.after.files) or bool(old and old.name in self.before.files)


def _letters(statements: Iterable[Statement]) -> Letters:
    ordered = sorted(statements, key=lambda statement: (statement.file.name, statement.index))
    return Letters("\n".join(" ".join(statement.content) for statement in ordered))
