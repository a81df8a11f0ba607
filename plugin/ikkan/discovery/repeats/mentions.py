"""What a page's running text mentions: variables, codes, flags, versions and counts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ikkan.discovery.repeats.item_sets import FLAG, Group
from ikkan.discovery.repeats.outline import Outline, raw_text
from ikkan.document.elements import Element
from ikkan.document.page import Page
from ikkan.text.fold import fold, unmarked

MINIMUM = r"\+| or (?:newer|later|higher|above|greater)| and (?:newer|later|above|up)| ?以[上降]"
"""What follows a version that is the least allowed."""
VERSION = r"\d+(?:\.\d+)+"
AFTER_A_PREFIX = r"(?!(?:.*\.)?(?:cfg|com|conf|html|ini|js|json|md|org|py|sh|toml|txt|xml|ya?ml)$)[a-z][\w.:-]*"
"""The rest of a name in small letters, unless it is a file's or a host's."""
MAVEN = "</artifactId> <version>"
BY_MAJOR_VERSION = ("Node", "Java", "JDK")
"""These are asked for by a whole number."""

# Each pattern starts with a rare character, so that scanning a large site is quick.
_NAME = re.compile(r"(?a)[A-Z](?<!\w.)(?:[A-Z0-9]+_[A-Z0-9_]*[A-Z0-9]|[A-Z]{0,5}-?\d{3,5})\b")
_SPAN = re.compile(rf"[a-z]{{2,}}[.:_]{AFTER_A_PREFIX}")
_FAMILY = re.compile(r"[A-Z0-9]+_|[A-Z]+-?|[a-z]+[.:_]")
_DOTTED = re.compile(r"\.(?<=\d\.)\d[\d.]*")
_VERSION = re.compile(
    r"(?a)((?<![\w.-])[A-Za-z][\w.-]*|バージョン)(?:\[[\w,-]+\])?"
    rf"((?::| =) [\"']|{MAVEN}|: | ?>= ?|[ :@]|==|/|-(?=v?\d+\.\d+\.\d)|(?<=ン))(v?)({VERSION})({MINIMUM})?"
)
_NUMBERS_A_HEADING = re.compile(rf"\n\s*{VERSION}\.? [A-Z]")
_MAJOR = re.compile(rf"(Node(?:\.js)?|Java|JDK)(?: ?>= ?v?(\d+)\b(?!\.\d)| v?(\d+)(?:{MINIMUM}))")
_RELEASE_PATH = re.compile(r"[\w.-]+(?:/(?:releases?|downloads?|tags?|refs|heads|blob|tree|raw|archive|docs|en))+$")
_REVISION = re.compile(r"[\w.-]+ rev$")
_COUNT = re.compile(r"[1-9](?<![\w.,:/-].)\d{0,3}[ \n]+(?:[a-z-]+[ \n]+)??[a-z]{2,}(?<!s)s\b")
_JAPANESE_COUNT = re.compile(
    r"([1-9](?<![\d.,].)\d{0,3}) ?"  # and a counter, as in 12個のルール
    r"((?:個|つ|種類?|件|名|人|本)の ?(?:[ァ-ヶー]{2,}|[一-鿿]{2,}))"
)
_FLAG = re.compile(rf"--(?<![\w-]--){FLAG.pattern[2:]}")
_FULL_WIDTH = re.compile("[\uff01-\uff5e]")
_CONTINUATION = re.compile(r"\\[ \t]*\n")


class Version(NamedTuple):
    """A version as in `Python 3.10+` or `tool:v2.1`."""

    name: str
    joint: str
    """What stands between the name and the number."""
    number: str
    is_minimum: bool


class Count(NamedTuple):
    before: str
    """The word before the number."""
    number: int
    noun: str
    """With its adjective."""


class Mentions(NamedTuple):
    names: frozenset[str]
    """Variables, codes and flags, and code spans such as `cache.size` or `repo:read`."""
    derived: frozenset[str]
    """Those of them that a generated index has."""
    versions: frozenset[Version]
    counts: frozenset[Count]
    commands: frozenset[str]
    """The lines and spans of code that have a flag."""


def family(name: str) -> str:
    """The prefix that names of one kind share: `--`, `OTTER_`, `E` or `cache.`."""
    found = _FAMILY.match(name)
    return found[0] if found else "--"


def names_in(text: str) -> frozenset[str]:
    return frozenset((*_NAME.findall(text), *_FLAG.findall(text)))


def mentions(page: Page, outline: Outline) -> Mentions:
    text = unmarked(page.flow.text)
    text = fold(text) if _FULL_WIDTH.search(text) else text  # folding a whole site is slow
    names = names_in(text).union(_spans(page.root))
    commands = _commands(page.root) if any(name.startswith("--") for name in names) else ()
    derived = names_in(" ".join(map(raw_text, outline.generated))) if names else names
    return Mentions(names, derived, frozenset(_versions(text)), frozenset(_counts(text)), frozenset(commands))


def definitions(groups: Iterable[Group], headings: Iterable[tuple[str, str]]) -> dict[tuple[str, str], frozenset[str]]:
    """The names that a page's headings, terms, columns or list items start with, by the step that selects them."""
    texts: dict[tuple[str, str], list[str]] = defaultdict(list)
    for group in groups:
        if group.place.kind == "column" and not group.place.name.isdecimal():
            texts["column", group.place.name] += group.texts
        elif group.place.kind == "terms":
            texts["select", "dt"] += group.texts
        elif group.place.kind == "list" and group.place.lead:
            texts["select", f"li {group.place.lead}:first-child"] += group.texts
    if defining := [(tag, title) for tag, title in headings if _starts_with_a_name(title) or _is_a_span(title)]:
        texts["select", ", ".join(sorted({tag for tag, _ in defining}))] = [title for _, title in defining]
    found = {
        step: names_in(" ".join(filter(_starts_with_a_name, each))).union(filter(_is_a_span, each))
        for step, each in texts.items()
    }
    return {step: names for step, names in found.items() if len(names) > 1}


def _starts_with_a_name(text: str) -> bool:
    return text.startswith("-") or _NAME.match(text.lstrip("$")) is not None


def _is_a_span(text: str) -> bool:
    return _SPAN.fullmatch(text) is not None


def _spans(root: Element) -> Iterator[str]:
    texts = (code.text or (code[0].text if len(code) == 1 else None) for code in root.iter("code"))
    return (text for text in texts if text and _is_a_span(text))


def _commands(root: Element) -> Iterator[str]:
    for code in root.iter("pre", "code"):
        if "--" in (text := raw_text(code)):
            is_block = code.tag == "pre" or next(code.iterancestors("pre"), None) is not None
            lines = _CONTINUATION.sub(" ", text).splitlines() if is_block else [text]
            yield from (fold(line) for line in lines if _FLAG.search(line))


def _versions(text: str) -> Iterator[Version]:
    if any(name in text for name in BY_MAJOR_VERSION):
        yield from (Version(name, " ", one or other, True) for name, one, other in _MAJOR.findall(text))
    for number in _DOTTED.finditer(text):
        before = text[max(0, number.start() - 80) : number.start()]
        if _NUMBERS_A_HEADING.match(text, number.start() - len(before.rpartition("\n")[2]) - 1):
            continue
        lead = " ".join(before.rsplit(None, 3)[-3:])
        near = lead + " ".join(text[number.start() : number.end() + 30].split())
        for found in _VERSION.finditer(near):
            if found.start(4) < len(lead) < found.end(4):
                yield Version(
                    _name_before(near, found), found[2] + found[3], found[4], bool(found[5]) or ">=" in found[2]
                )


def _name_before(text: str, version: re.Match[str]) -> str:
    """In a URL, or in pre-commit's settings, the project's name may stand some way before its version."""
    before = _RELEASE_PATH if version[2] == "/" else _REVISION if version[1] == "rev" else None
    path = before and before.search(text, 0, version.end(1))
    return path[0] if path else version[1]


def _counts(text: str) -> Iterator[Count]:
    for found in _COUNT.finditer(text):
        number, *noun = found[0].split()
        before = text[max(0, found.start() - 20) : found.start()].split()[-1:]
        yield Count("".join(word for word in before if word.isalpha()), int(number), " ".join(noun))
    if "の" in text:
        yield from (Count("", int(number), noun) for number, noun in _JAPANESE_COUNT.findall(text))
