"""The lone values that a page states, each with the words that say what it is of."""

import re
import zlib
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ikkan.discovery.repeats.searched import Searched
from ikkan.document.model import Block
from ikkan.text.lexicon import FUNCTION_WORDS
from ikkan.text.values import values_in

MINIMUM = r"\+| or (?:newer|later|higher|above|greater)| and (?:newer|later|above|up)| ?以[上降]"
"""What follows a version that is the least allowed."""

_DIGIT = re.compile(r"\d")
_VERSION = re.compile(rf"(?a)\d(?<![\d.]\d)(?:(?<=[/@:]v\d)[\w.]*\b|\d*(?:\.\d+)+|\d*(?={MINIMUM}))")
_MINIMUM = re.compile(MINIMUM)
_SUBJECT = re.compile(
    r"(?a)((?:(?<![\w./-])|(?<=//))[A-Za-z][\w./-]*?|バージョン)(?:\[[\w,-]+\])?"
    r"((?:</artifactId> <version>| rev: |(?::| =) [\"']|: | ?>= ?|[ :@/-]|==|(?<=ン))v?)$"
)
_RELEASE_PATH = re.compile(r"(?:/(?:releases?|downloads?|tags?|refs|heads|blob|tree|raw|archive|docs|en))+$")
_LEAD_IN = re.compile(r"(?:[^\W\d]+[ :]+){1,4}$|[^\x00-\x7f、。]{4,8}[ :]*$")
_COUNT = re.compile(r"(?:([A-Za-z]+) )?(?<![\w.,:/-])([1-9]\d{0,3}) ((?:[a-z-]+ )??[a-z]{2,}(?<!s)s)\b")
_JAPANESE_COUNT = re.compile(
    r"()(?<![\d.,])([1-9]\d{0,3}) ?((?:個|つ|種類?|件|名|人|本)の ?(?:[ァ-ヶー]{2,}|[一-鿿]{2,}))"
)


class Wording(NamedTuple):
    """One way in which pages state something's value, as in `tool:v2.1`, `Python 3.10+` or "kept for 14 days"."""

    kind: Literal["version", "minimum", "quantity"]
    subject: str
    joint: str = ""
    """What stands between the subject and the value. For a quantity, its kind of value."""


class Stated(NamedTuple):
    wording: Wording
    value: str
    block: int = 0
    """For a quantity, a checksum of the text around it."""


class Count(NamedTuple):
    before: str
    """The word before the number."""
    number: int
    noun: str
    """With its adjective."""


def stated_values(page: Searched) -> tuple[list[Stated], list[Count]]:
    """In all of the page, as a pattern would find them."""
    blocks = [block for block in page.document.blocks if _DIGIT.search(block.text)]
    prose = [block for block in blocks if block.kind != "code"]
    values = {each for block in blocks for each in _versions(block.text)}.union(*map(_quantities, prose))
    found = (
        each for block in prose for each in (_COUNT if "の" not in block.text else _JAPANESE_COUNT).findall(block.text)
    )
    return sorted(values), sorted({Count(before, int(number), noun) for before, number, noun in found})


def is_pin(joint: str) -> bool:
    """Whether it shows that a version follows. After any other, it takes a number of three parts."""
    return joint in (":", "==", "@") or joint.endswith("v")


def _versions(text: str) -> Iterator[Stated]:
    for number in _VERSION.finditer(text):
        if not (found := _SUBJECT.search(text, max(0, number.start() - 120), number.start())):
            continue
        path, joint = found.groups()
        subject = path.rpartition("/")[2]
        if joint.startswith("/"):  # the last folder alone may be anyone's, as in refs/tags/v1.0
            release = _RELEASE_PATH.search(path)
            subject = "/".join(path.split("/")[-2:]) if not release else path[: release.start()].rpartition("/")[2]
            joint = f"{release[0] if release else ''}{joint}"
        if len(subject) < 2 or subject.casefold() in FUNCTION_WORDS:
            continue
        if ">=" in joint or _MINIMUM.match(text, number.end()):
            yield Stated(Wording("minimum", subject), number[0])
        elif number[0].count(".") > 1 or is_pin(joint):
            yield Stated(Wording("version", subject, joint), number[0])


def _quantities(block: Block) -> Iterator[Stated]:
    """Each with the fewest words before it of which two say something."""
    text = block.text
    for value in values_in(text):
        if value.kind in ("number", "version", "ip") or value.spelt:
            continue
        if lead_in := _LEAD_IN.search(text, max(0, value.start - 60), value.start):
            words = list(re.finditer(r"\w+", lead_in[0]))
            telling = [word.start() for word in words if word[0].casefold() not in FUNCTION_WORDS]
            if telling and (len(words) > 1 or value.kind == "phone" or not text.isascii()):
                wording = Wording("quantity", lead_in[0][telling[-2:][0] :], value.kind)
                yield Stated(wording, text[value.start : value.end], zlib.crc32(text.encode("utf-8", "replace")))
