"""One tab of an example was changed, and another was not."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ikkan.discovery.diff.changes import likeness
from ikkan.discovery.diff.edit import Edit
from ikkan.discovery.diff.files import File
from ikkan.discovery.diff.leads import Cause, Lead, Spot, clues
from ikkan.discovery.diff.statements import Statement, words_of
from ikkan.discovery.weights import Diff

_COMMENT = re.compile(r"(?:^| )(?:#|//|<!--).*")

_Tabs = dict[str, list[Statement]]
"""The lines of code under each label."""


def leads(edit: Edit) -> Iterator[Lead]:
    for old, new in edit.pairs:
        if old and new and new.name in edit.after.files:
            before, after = old.remembered(_examples), new.remembered(_examples)
            for key, tabs in after.items():
                if key in before:
                    yield from _follow(edit, before[key], tabs)


def _examples(file: File) -> dict[object, _Tabs]:
    """Each by its section, its labels and its place among the like."""
    groups: dict[object, _Tabs] = defaultdict(lambda: defaultdict(list))
    for statement in file.statements:
        if statement.kind == "code" and (tab := statement.tab):
            groups[tab.group][tab.label].append(statement)
    alike: dict[object, list[_Tabs]] = defaultdict(list)
    for tabs in groups.values():
        alike[next(iter(tabs.values()))[0].headings, *tabs].append(tabs)
    return {(key, len(some), number): tabs for key, some in alike.items() for number, tabs in enumerate(some)}


def _follow(edit: Edit, before: _Tabs, after: _Tabs) -> Iterator[Lead]:
    changed = [label for label in after if _texts(before[label]) != _texts(after[label])]
    for label in changed:
        had, has = _words(before[label]), _words(after[label])
        for other in (lines for name, lines in after.items() if name not in changed):
            theirs = _words(other)
            agreed = len(had & theirs) / (max(len(had), len(theirs)) or 1)
            went = {word for word in (had - has) & theirs if _is_at_one_place(word, before[label], other)}
            came = has - had - theirs
            if not (went or came):  # the same words may be joined otherwise
                went = (_tokens(before[label]) - _tokens(after[label])) & _tokens(other)
                came = _tokens(after[label]) - _tokens(before[label]) if went else set()
            if agreed < Diff.TABS_SHARE or not (went or came):
                continue
            # What only this tab had may be replaced by what only this tab needs.
            own = had - has - theirs
            origin = next((line for line in after[label] if _has(line, came)), None)
            former = next((line for line in before[label] if _has(line, went)), None)
            is_in_step = origin and _gains_an_argument(origin, before[label], other)
            found = clues(
                other_tab=True,
                tabs_agreed=is_in_step or (agreed >= Diff.TABS_AGREE and len(had & theirs) > Diff.SHORT_STATEMENT),
                shared_word_went=went,
                own_words=own,
                variants=not (is_in_step or (went and came)) and _language(other) == _language(after[label]),
            )
            spot = Spot(origin or former or after[label][0])
            cause = Cause("tab", _shown(former, went), _shown(origin, came), spot, former or before[label][0])
            yield Lead(cause, Spot(_counterpart(other, went, after[label], origin)), found)


def _is_at_one_place(word: str, lines: list[Statement], others: list[Statement]) -> bool:
    """Two tabs may have a number or `true` under different keys."""
    if not (word.isdecimal() or word in ("true", "false")):
        return True
    mine, theirs = ([words for line in some if word in (words := _words([line]))] for some in (lines, others))
    return all(any(len(own & other) > 1 for other in theirs) for own in mine)


def _gains_an_argument(line: Statement, before: list[Statement], other: list[Statement]) -> bool:
    """Two commands that ended alike, as one package manager's and another's do. A flag is its command's own."""
    formers = (
        each.texts for each in before if each.texts and line.texts[: len(each.texts)] == each.texts != line.texts
    )
    former = next(formers, None)
    if not former or line.texts[len(former)].startswith("-"):
        return False
    return any(each.texts[-1:] == former[-1:] and each.texts != former for each in other)


def _counterpart(lines: list[Statement], went: set[str], own: list[Statement], origin: Statement | None) -> Statement:
    """The line that has a word that went, or else the one most like those around the new line."""
    if stale := next((line for line in lines if _has(line, went)), None):
        return stale
    index = own.index(origin) if origin else 0
    around = [sorted(_words([line])) for line in (*own[index : index + 2], *own[max(0, index - 1) : index])]
    beside = next((words for words in around if _words(lines).intersection(words)), [])
    return max(lines, key=lambda line: likeness(sorted(_words([line])), beside))


def _language(lines: list[Statement]) -> str | None:
    """Tabs in one language are variants of an example, where tabs in two are its translations."""
    block = lines[0].block
    return lines[0].file.page.written_language(block.element) if block else None


def _texts(lines: list[Statement]) -> list[str]:
    return [line.text for line in lines]


def _words(lines: list[Statement]) -> set[str]:
    """Comments say the same in other words, or are in one tab only."""
    return {word for line in lines for word in words_of(_COMMENT.sub("", line.text))}


def _tokens(lines: list[Statement]) -> set[str]:
    return {text.lower() for line in lines for text in line.texts}


def _has(line: Statement, words: set[str]) -> bool:
    return not words.isdisjoint(_words([line]) | _tokens([line]))


def _shown(line: Statement | None, words: set[str]) -> str:
    tokens = [text for text in line.texts if any(word in text.lower() for word in words)] if line else []
    return " ".join(tokens)
