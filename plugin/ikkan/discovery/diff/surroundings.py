"""What stands around a change and around another place: whether the two are copies, or two of a kind."""

import posixpath
from collections.abc import Iterable
from functools import cached_property, lru_cache

from ikkan.discovery.diff.changes import Rewording, likeness
from ikkan.discovery.diff.leads import clues
from ikkan.discovery.diff.statements import Statement, words_of
from ikkan.discovery.weights import Diff
from ikkan.text.terms import is_function_word, names_a_subject, stem
from ikkan.text.tokens import is_name, tokens


class Surroundings:
    """Of a reworded statement, and of the words `old` that became `new` in it."""

    def __init__(self, change: Rewording, old: str, new: str) -> None:
        self._old = change.old
        before, after = content_words(old), content_words(new)
        self._went, self._came = before - after, after - before
        self._all_came = content_words(change.new.text) - content_words(change.old.text)
        self._all_went = content_words(change.old.text) - content_words(change.new.text)
        self._subject = subject_of(change.old)

    def clues(self, place: Statement) -> frozenset[str]:
        same, differing = compare_neighbours(self._old, place)
        mine, theirs = self._subject, subject_of(place)
        own = mine | content_words("".join(self._old.headings[-1:]))
        came, went = (
            (self._all_came, self._all_went)
            if len(self._all_came) <= Diff.SHORT_STATEMENT
            else (self._came, self._went)
        )
        is_copied = same >= Diff.COPIED_NEIGHBOURS and not differing
        fits = not is_copied and self._came and self._came <= self._section
        return clues(
            copied_passage=is_copied,
            parallel_neighbours=differing,
            names_its_subject=came & (mine - theirs) or went & (theirs - own),
            fits_its_section=fits and not self._came & _section_words(place),
        )

    @cached_property
    def _section(self) -> set[str]:
        return _section_words(self._old)


def content_words(text: str) -> set[str]:
    return {word for word in words_of(text) if not (is_function_word(word) or word.isdecimal())}


def subject_of(statement: Statement) -> set[str]:
    """The words of the names of its file, its page and the sections that it is in."""
    above = statement.headings[:-1] if statement.kind == "heading" else statement.headings
    return {word for title in above for word in _naming(title)} | statement.file.subject


@lru_cache(4096)
def _naming(title: str) -> frozenset[str]:
    """A short title is a name. In a longer one, only a name or a word in capitals is."""
    parts = [token.text for token in tokens(title)]
    named = (
        parts
        if len(parts) <= 2
        else [part for index, part in enumerate(parts) if is_name(part) or (index and not part.islower())]
    )
    return frozenset(word for word in content_words(" ".join(named)) if names_a_subject(stem(word)))


def are_two_of_a_kind(one: Statement, other: Statement) -> bool:
    """Two sections of one page; or two pages that stand side by side and are built alike. A front page is like none."""
    if one.file.name == other.file.name:
        return one.section != other.section
    if is_a_front_page(one) or is_a_front_page(other) or "line" in (one.kind, other.kind):
        return False
    (folder, name), (their_folder, their_name) = (posixpath.split(each.file.name) for each in (one, other))
    are_beside = folder == their_folder or (name == their_name and folder.count("/") == their_folder.count("/"))
    mine, theirs = ([path[-1] for path in each.file.paths if path] for each in (one, other))
    return are_beside and (one.headings[-1:] == other.headings[-1:] != () or likeness(mine, theirs) >= Diff.BUILT_ALIKE)


def is_a_front_page(statement: Statement) -> bool:
    """A README or an index, which repeats what other pages say."""
    return posixpath.basename(statement.file.name).lower().startswith(("readme", "index.", "_index."))


def is_next_entry(one: Statement, other: Statement) -> bool:
    """Two rows of one table, or two items of one list, are about two things."""
    return bool(one.block and other.block and one.block.group is not None and one.block.group is other.block.group)


def compare_neighbours(one: Statement, other: Statement) -> tuple[int, int]:
    """How many statements near the one stand near the other too, and how many do with something else filled in."""
    mine, theirs = (_near(each, skip) for each, skip in ((one, other), (other, one)))
    texts = {each.wording for each in theirs}
    same = {each.wording for each in mine if each.wording in texts}
    own, left = ([each for each in some if each.wording not in same] for some in (mine, theirs))
    return len(same), sum(any(_fill_one_frame(each, rest) for rest in left) for each in own)


def _near(statement: Statement, other: Statement) -> list[Statement]:
    """On one page, the two may be each other's neighbours."""
    reach = Diff.NEIGHBOURHOOD
    if statement.file.name == other.file.name:
        reach = min(reach, abs(statement.index - other.index) // 2)
    return [each for each in statement.neighbours(reach) if each.words]


def _fill_one_frame(one: Statement, other: Statement) -> bool:
    if one.kind != other.kind or one.words == other.words:
        return False
    if one.is_code or one.kind == "row":
        return bool(one.key) and one.key == other.key
    return abs(len(one.words) - len(other.words)) <= 2 and likeness(one.words, other.words) >= Diff.ONE_FRAME


def _section_words(statement: Statement) -> set[str]:
    return _words(each for each in statement.neighbours(Diff.SECTION_REACH) if each.headings == statement.headings)


def _words(statements: Iterable[Statement]) -> set[str]:
    return {word for statement in statements for word in statement.words}
