"""Sphinx's descriptions of objects, such as functions, settings and options, as terms with their anchors."""

import re
import unicodedata
from dataclasses import dataclass, replace

from ikkan.readers.rst.calls import Call
from ikkan.readers.rst.lines import Text
from ikkan.readers.rst.nodes import Html, Run, Written

_DOMAINS = ("py", "c", "cpp", "js", "rst", "std", "http")
_PYTHON = frozenset((
    "function", "data", "class", "exception", "method", "classmethod", "staticmethod", "attribute", "property",
    "decorator", "decoratormethod", "type",
))  # fmt: skip
_PREFIXES = {"option": "cmdoption", "cmdoption": "cmdoption", "envvar": "envvar", "confval": "confval"}
_SHOWN_OPTIONS = ("type", "default", "value")
_CALLED = re.compile(r"[\w.]+(?=[(\[]|$)")
_OPTION_NAME = re.compile(r"(?:/|--|-|\+)?[^\s=\[,]+")


def is_description(name: str) -> bool:
    domain, _, kind = name.rpartition(":")
    return domain in _DOMAINS or kind.removeprefix("auto") in _PYTHON or kind in (*_PREFIXES, "describe", "object")


def anchor(name: str) -> str:
    """By Sphinx's rule for objects, which unlike that for headings keeps case, dots and underscores."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"^[-0-9._]+|-+$", "", re.sub(r"[^a-zA-Z0-9._]+", "-", plain))


@dataclass
class Scope:
    """What the names of the next objects belong to."""

    module: str = ""
    owner: str = ""
    program: str = ""


def describe(call: Call, scope: Scope) -> Html:
    domain, _, kind = call.name.rpartition(":")
    kind = kind.removeprefix("auto")
    domain = domain or ("py" if kind in _PYTHON else "std")
    signatures = [call.head.cut(index, index + 1).text() for index, line in enumerate(call.head.data) if line]
    within = replace(scope, module=call.option("module") or scope.module)
    terms = [_term(signature, domain, kind, within) for signature in signatures]
    outer = scope.owner
    if kind in ("class", "exception") and signatures and (name := _CALLED.match(signatures[0].string)):
        scope.owner = _owned(name[0], outer)
    definition = call.parsed(Html("dd", *_fields(call)))
    scope.owner = outer
    return Html("dl", *terms, definition, kind=f"{domain} {kind}", joins=True)


def _term(signature: Text, domain: str, kind: str, scope: Scope) -> Html:
    text, name = signature.string, ""
    end = len(text)
    if domain in ("py", "js") and (called := _CALLED.match(text)):
        name, end = ".".join(filter(None, (scope.module, _owned(called[0], scope.owner)))), called.end()
    elif _PREFIXES.get(kind) == "cmdoption" and (option := _OPTION_NAME.match(text)):
        name = f"cmdoption-{scope.program}-{'' if text.startswith(('-', '/')) else 'arg-'}{option[0]}"
    elif kind in _PREFIXES:
        name = f"{_PREFIXES[kind]}-{text}"
    written = Written(signature, [Run(0, end, "code"), Run(end, len(text))])
    return Html("dt", written, id=anchor(name)) if anchor(name) else Html("dt", written)


def _owned(name: str, owner: str) -> str:
    return name if not owner or name.startswith(f"{owner}.") else f"{owner}.{name}"


def _fields(call: Call) -> list[Html]:
    """The options that Sphinx shows."""
    fields: list[Html] = []
    for name in filter(call.option, _SHOWN_OPTIONS):
        label = call.options[name].text().cut(1, 1 + len(name))
        fields += Html("dt", Written(label)), call.label("dd", call.value(name))
    return [Html("dl", *fields, kind="field-list")] if fields else []
