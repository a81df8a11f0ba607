"""A constraint as a person would write it."""

import re
import sys
from typing import Any

import yaml

from ikkan.discovery.suggest.model import Steps

_PLAIN = re.compile(r"[^\W\d](?:[\w ./>-]*\w)?\.?")
_TYPED_BY_YAML = re.compile(r"(?i)y|n|yes|no|on|off|true|false|null")
_SHARED = ("section", "column", "select", "take", "replace", "match", "values")
_LONGEST_NAME = 32


def constraint_yaml(name: str, constraint: Steps) -> str:
    return f"{_flow(name)}:\n{''.join(_entry(key, value) for key, value in constraint.items())}"


def _entry(key: str, value: Any) -> str:
    """What people add to and delete from has a line for each member."""
    if key in ("shared", "except"):
        return f"  {key}:\n" + "".join(f"    - {_flow(member)}\n" for member in value)
    return f"  {key}: {_flow(value, key)}\n"


def _flow(value: Any, key: str = "") -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if not isinstance(value, str):
        return str(value).lower()
    bare = value.replace(",", "") if key == "why" else value
    if _PLAIN.fullmatch(bare) and not _TYPED_BY_YAML.fullmatch(bare):
        return value
    if value.isprintable():
        return "'" + value.replace("'", "''") + "'"
    return yaml.safe_dump(value, default_style='"', width=sys.maxsize).rstrip("\n")


def sides(every: Steps, other: Steps, **more: Any) -> Steps:
    """Steps that both sides have are written once. Options that are false are left out."""
    if more.get("ignore_case"):
        every, other = _keeping_case(every), _keeping_case(other)
    shared = {step: every[step] for step in _SHARED if step in every and every[step] == other.get(step)}
    own = [{step: value for step, value in side.items() if step not in shared} for side in (every, other)]
    return {"every": own[0], "in": own[1], **shared, **{key: value for key, value in more.items() if value}}


def _keeping_case(side: Steps) -> Steps:
    """`ignore_case` covers patterns too. One that tells capitals from small letters must go on doing so."""
    kept: Steps = {step: _case_kept(side[step]) for step in ("match", "split") if step in side}
    if "replace" in side:
        kept["replace"] = {_case_kept(pattern): text for pattern, text in side["replace"].items()}
    return side | kept | ({"key": _keeping_case(side["key"])} if "key" in side else {})


def _case_kept(pattern: Any) -> Any:
    return f"(?-i:{pattern})" if re.search("a-z|A-Z", pattern) else pattern


def steps(**given: Any) -> Steps:
    """Without those that are empty. A list of one is its member."""
    return {
        step: value[0] if isinstance(value, list) and len(value) == 1 else value
        for step, value in given.items()
        if value
    }


def so_many(found: int, total: int, noun: str) -> str:
    """Such as "all 8 items" or "7 of the 8 items"."""
    if total == 1:
        return f"the one {noun}"
    if found == total == 2:
        return f"both {noun}s"
    return f"{'all' if found == total else f'{found} of the'} {total} {noun}s"


def more_pages(count: int) -> str:
    return f" and {count} more page{'s' * (count > 1)}" if count else ""


def slug(*parts: str) -> str:
    words = (re.sub(r"[\W_]+", "-", part.casefold()).strip("-") for part in parts)
    short = (word if len(word) <= _LONGEST_NAME else word[: _LONGEST_NAME + 1].rsplit("-", 1)[0] for word in words)
    return "-".join(dict.fromkeys(filter(None, short)))


def literal(text: str) -> str:
    """A pattern for this text, with no more backslashes than it needs."""
    return re.sub(r"[.^$*+?{}\[\]\\|()]", r"\\\g<0>", text)


def containing(tag: str, text: str) -> str:
    quoted = text.replace("\\", "\\\\").replace('"', '\\"')
    return f'{tag}:contains("{quoted}")'
