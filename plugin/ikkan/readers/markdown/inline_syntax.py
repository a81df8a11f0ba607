"""What generators add that may stand within a line: tags, shortcodes, templates, expressions and attributes."""

import re
from functools import lru_cache

from ikkan.readers.markdown.marks import BOXES, CODE_FENCE, TAB_SETS, TABS, Mark, Value, arguments, value
from ikkan.readers.markdown.scanning import ICON_SETS, Rule, Scanner
from ikkan.text.lazy import lazy_pattern

_COMMENT_END = lazy_pattern("-->")
_INCLUDE_COMMENT = lazy_pattern(r"<!--\s*+@include:\s*+([^\s{]+?)(?:\{[\d,]*\})?\s*+-->")
_DEFINITION = lazy_pattern(r"\n\n?[ ]*+:[ ]")
_ICON = lazy_pattern(rf":(?:{'|'.join(ICON_SETS)})-[\w-]++:")
_RAW = lazy_pattern(r"<(script|style|pre|textarea)\b", re.IGNORECASE)
_SHORTCODE = lazy_pattern(r"\{\{[<%]\s*+(/?)\s*+([\w./-]++)((?:(?![>%]\}\}|\{\{)(?s:.)){0,4000}+)[>%]\}\}")
_STATEMENT = lazy_pattern(r"\{%[-+]?\s*+(/|end)?([\w-]++)((?:(?![-+]?%\}|\{%)(?s:.)){0,4000}+)[-+]?%\}")
_VARIABLE = lazy_pattern(r"\{\{-?[ ]*+([\w$.'\"][^{}\n]{0,300}+)\}\}")
_OTHER_INCLUDE = lazy_pattern(r"\{\{#(?:rustdoc_)?include[ ]++([^\s{}]++)[ ]*+\}\}|\{!>?[ ]*+([^\s!{]++)[^\n!{]*+!\}")
_UNSHOWN = lazy_pattern(r"\{#[ -][^#{]{0,2000}+#\}|\{\*[ ][^\n*{]++\*\}|\{\{#\w++[^{}\n]*+\}\}|\{:(?:toc|no_toc)\}")
_ONE_ATTRIBUTE = r"""(?:[#.][^\s{}\\]++|[\w-]++=(?:"[^"\n]*+"|'[^'\n]*+'|[^\s{}]++))"""
_ATTRIBUTES = lazy_pattern(
    rf"\\?\{{(?:(:)|/\*)?[ ]*+({_ONE_ATTRIBUTE}(?:[ ]++(?:{_ONE_ATTRIBUTE}|\w++))*+)[ ]*+(?:\*/)?\\?\}}"
)
_HEADING = lazy_pattern(r"[ \t>]*+#{1,6}[ \t]")
_UNDERLINE = lazy_pattern(r"[ \t]*+\n(?:=++|-++)[ \t]*+\n")
_ROLE = lazy_pattern(r"\{([\w:+-]++)\}(`++)([^`]{1,1000}+)\2")
_SPACE = lazy_pattern(r"""\{(["']) \1\}""")
_CONTAINERS = BOXES | TABS | TAB_SETS
_INCLUDES = ("include", "include-markdown", "include_relative", "readfile")
_TEMPLATED = ("jekyll", "vitepress", "mkdocs", "sphinx")


def _angle(scanner: Scanner, start: int) -> int | None:
    text = scanner.text
    if text.startswith("<!--", start):
        if included := _INCLUDE_COMMENT.match(text, start):
            return scanner.add(Mark("include", *included.span(), argument=value(included, 1)))
        if not (end := scanner.find(_COMMENT_END, start + 2)):
            return scanner.add(Mark("text", start, start + 4)) if scanner.dialect.generator == "mkdocs" else None
        if _DEFINITION.match(text, end.end()) and scanner.starts_line(start):
            return scanner.add(Mark("term", start, end.end()))  # a hook makes a term of it
        # Among tags, a comment must not make raw HTML of the rest of its line.
        return scanner.add(Mark("comment", start, end.end())) if scanner.dialect.mdx else end.end()
    if not scanner.dialect.mdx and (raw := _RAW.match(text, start)) and scanner.starts_line(start):
        return end.end() if (end := scanner.find(_end_tag(raw[1].lower()), start)) else None
    if (tag := scanner.script.tag(start)) is None:
        return None
    if "markdown" in tag.options:
        scanner.markdown_tags.add(tag.name)
    is_component = (
        tag.name[:1].isupper() and not tag.name.isupper() and (not tag.key or tag.name in scanner.closed_names)
    )
    return scanner.add(tag) if scanner.dialect.mdx or is_component or tag.name in scanner.markdown_tags else None


@lru_cache
def _end_tag(name: str) -> re.Pattern[str]:
    return re.compile(f"</{name}>", re.IGNORECASE)


def icon(scanner: Scanner, start: int) -> int | None:
    found = _ICON.match(scanner.text, start) if scanner.dialect.generator == "mkdocs" else None
    return scanner.add(Mark("icon", *found.span())) if found else None


def _escape(scanner: Scanner, start: int) -> int | None:
    """MDX wants the brace of a heading's id escaped."""
    return _attributes(scanner, start) if scanner.dialect.mdx and scanner.text.startswith("{#", start + 1) else None


def _brace(scanner: Scanner, start: int) -> int | None:
    text = scanner.text
    if end := _attributes(scanner, start):
        return end
    if scanner.dialect.mdx:
        return _expression(scanner, start)
    if scanner.dialect.generator == "sphinx" and (role := _ROLE.match(text, start)):
        return scanner.add(Mark("role", *role.span(), role[1], argument=value(role, 3)))
    if start < scanner.literal_until:
        return None
    if found := _SHORTCODE.match(text, start) or _STATEMENT.match(text, start):
        return _template_tag(scanner, found)
    if found := _OTHER_INCLUDE.match(text, start):
        return scanner.add(Mark("include", *found.span(), argument=value(found, 1, 2)))
    if found := _UNSHOWN.match(text, start):
        return scanner.add(Mark("hidden", *found.span()))
    if found := _VARIABLE.match(text, start):
        # Where no template engine runs, the reader sees it. In a link's address its spaces must not count.
        is_filled = scanner.dialect.generator in _TEMPLATED or found[1].startswith(("site.", "page."))
        if is_filled and text[start - 1] != "$":
            return scanner.add(Mark("hidden", *found.span()))
        return scanner.add(Mark("text", *found.span())) if text.endswith(("](", "]: "), 0, start) else found.end()
    return None


def _expression(scanner: Scanner, start: int) -> int | None:
    if space := _SPACE.match(scanner.text, start):
        return scanner.replace(*space.span(), " ")
    if (end := scanner.script.expression_end(start)) is None:
        return None
    return scanner.add(Mark("comment" if scanner.text.startswith("{/*", start) else "hidden", start, end))


def _attributes(scanner: Scanner, start: int) -> int | None:
    """Only where they can belong to something: elsewhere `{a=1}` is prose."""
    text = scanner.text
    if (found := _ATTRIBUTES.match(text, start)) is None:
        return None
    if found[0].startswith("{/*") and not found[2].startswith("#"):
        return None
    last = scanner.ends_line(found.end())
    on_heading = last and (_HEADING.match(text, scanner.line_start(start)) or _UNDERLINE.match(text, found.end()))
    named = found[2][0] in "#."
    attached = text[start - 1] in ")]" or (
        named and (text[start - 1] in "`*_:" or (last and scanner.starts_line(start)))
    )
    if not (found[1] or on_heading or attached):
        return None
    return scanner.add(Mark("attributes", *found.span(), options=arguments(text, *found.span(2))))


def _template_tag(scanner: Scanner, found: re.Match[str]) -> int:
    """A shortcode of Hugo's, or a tag of Liquid, Jinja or Markdoc."""
    name, span, key = found[2], found.span(), f"{{{found[2]}"
    paired = name in scanner.closed_names and not found[3].rstrip().endswith("/")
    if name == "highlight" and paired and scanner.starts_line(span[0]) and scanner.ends_line(span[1]):
        end = None if found[1] else scanner.find(_end_template_tag(name), span[1])
        if end and scanner.starts_line(end.start()) and scanner.ends_line(end.end()):
            scanner.replace(*span, CODE_FENCE + "".join(found[3].split()[:1]).strip('"'))
            return scanner.replace(*end.span(), CODE_FENCE)
    elif name in ("raw", "comment") and not found[1] and (end := scanner.find(_end_template_tag(name), span[1])):
        if name == "comment":
            return scanner.add(Mark("comment", span[0], end.end()))
        scanner.literal_until = end.start()
    if found[1]:
        return scanner.add(Mark("close" if name in _CONTAINERS else "hidden", *span, name, key))
    options = arguments(scanner.text, *found.span(3))
    first: Value | None = next(iter(options.values()), None)
    if name in ("ref", "relref", "link", "post_url"):
        return scanner.add(Mark("address", *span, argument=first))
    if name in _INCLUDES:
        return scanner.add(Mark("include", *span, argument=first, options=options))
    return scanner.add(Mark("open" if paired and name in _CONTAINERS else "hidden", *span, name, key, None, options))


@lru_cache
def _end_template_tag(name: str) -> re.Pattern[str]:
    return re.compile(rf"\{{\{{[<%] */ *{name} *[>%]\}}\}}|\{{%-? *end{name} *-?%\}}")


INLINE_RULES: dict[str, Rule] = {"<": _angle, "\\": _escape, "{": _brace, ":": icon}
