"""Putting the report together."""

import base64
import hashlib
import json
import re
import zlib
from importlib.metadata import version
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ikkan.report.html import overview
from ikkan.report.html.counts import outside_text
from ikkan.report.html.data import report_data
from ikkan.report.html.model import Absent, Contents
from ikkan.report.terminal import counted
from ikkan.report.text import TextReport

MARK = b'<meta name="generator" content="ikkan'
"""Near the top of every report."""

_STYLES = ("base", "parts", "charts", "translations")
_SCRIPTS = (
    "dom", "address", "lists", "difference", "findings", "edits", "suggestions", "map", "duplicates", "charts",
    "updates", "communities", "evolution", "translations", "main",
)  # fmt: skip
_PACKED_FROM = 2_000_000
# Controls and direction overrides are shown as escapes, so that a page can't disguise its text.
_INVISIBLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def render(contents: Contents) -> str:
    style, script = _joined(_STYLES, "css"), _joined(_SCRIPTS, "js")
    rows = overview.constraint_rows(contents)
    template = _environment().get_template("report.html")
    return template.render(
        contents=contents,
        rows=rows,
        edits_outside=_edits_outside(contents),
        tally=TextReport().verdict(contents.findings),
        verdict=overview.verdict(rows, contents.check),
        share=contents.protection if isinstance(contents.protection, Absent) else overview.share(contents.protection),
        policy=_policy(style, script),
        style=Markup(style),
        script=Markup(script),
        data={name: _embedded(part) for name, part in report_data(contents).items()},
        version=version("ikkan"),
    )


def _edits_outside(contents: Contents) -> str:
    """`diff` reads sources, which a site of built HTML has none of."""
    own = {page.file for page in contents.site.pages.values()}
    files = set(() if isinstance(contents.left_behind, Absent) else contents.left_behind.files)
    return outside_text(files - own) if files & own else ""


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: _visible(value) if type(value) is str else value,
    )
    environment.filters |= {"counted": counted, "number": "{:,}".format, "sentence": _sentence}
    environment.tests["absent"] = lambda part: isinstance(part, Absent)
    return environment


def _sentence(text: str) -> str:
    """A cause or a remedy, which on a terminal follows a label. Names of files and programs keep their case."""
    if text.startswith("pip "):
        return f"Run `{text}`."
    start = re.sub(r"^(?!ikkan|git )[a-z](?=[a-z]* )", lambda found: found[0].upper(), text)
    return start if start.endswith((".", "?")) else f"{start}."


def _joined(names: tuple[str, ...], ending: str) -> str:
    folder = files(__package__) / "templates"
    return "\n".join((folder / f"{name}.{ending}").read_text("utf-8") for name in names)


def _policy(style: str, script: str) -> str:
    """Only this style and this script; no request, and no string that a script could turn into markup."""

    def digest(text: str) -> str:
        return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"

    return (
        f"default-src 'none'; style-src {digest(style)}; script-src {digest(script)}; img-src data:; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )


def _embedded(data: object) -> tuple[str, Markup]:
    """A media type, and the data as JSON that can't end its element or, if that is large, compressed."""
    text = json.dumps(_all_visible(data), ensure_ascii=False, separators=(",", ":"))
    if len(encoded := text.encode()) < _PACKED_FROM:
        return "application/json", Markup(text.replace("<", "\\u003c"))
    return "application/zlib", Markup(base64.b64encode(zlib.compress(encoded)).decode())


def _visible(text: str) -> str:
    return _INVISIBLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def _all_visible(value: object) -> object:
    if isinstance(value, dict):
        return {key: _all_visible(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_all_visible, value))
    return _visible(value) if isinstance(value, str) else value
