"""The title, paragraphs and links of an old version's reStructuredText.

docutils is too slow for thousands of versions, and history needs no structure of them.
"""

import re

from ikkan.history.timeline import Content
from ikkan.text.fold import fold

_RULE = r"(?P<mark>[^\w\s])(?P=mark){2,}[ \t]*$"
_TITLE = re.compile(rf"(?m)^[ \t]*(\S.*)\n{_RULE}")
_MARKUP = re.compile(rf"(?m)^{_RULE}|^\.\. _[^\n]*|:[\w:-]+:(?=`)|(?<=`)__?|[`*]")
_LINK = re.compile(r":doc:`(?:[^`<]*<)?([^`<>]+)>?`|<(\w+://[^<>\s]+)>`_|(?m:^\.\. _[^:\n]+: +(\w+://\S+))")
_TOCTREE = re.compile(r"(?m)^\.\. toctree::.*((?:\n(?:[ \t].*)?(?=\n|\Z))*)")
_ENTRY = re.compile(r"(?m)^[ \t]+(?:.*<)?([^\s:<>]+)>?[ \t]*$")


def read_rst(text: str) -> Content:
    text = text.replace("\r\n", "\n")
    title = _TITLE.search(text)
    links = ["".join(found) for found in _LINK.findall(text)]
    links += [entry for entries in _TOCTREE.findall(text) for entry in _ENTRY.findall(entries)]
    blocks = map(fold, re.split(r"\n\s*\n", _MARKUP.sub("", text)))
    return Content(
        fold(_MARKUP.sub("", title[1])) if title else "",
        tuple(filter(None, blocks)),
        tuple(link if "://" in link else f"{link}.rst" for link in links),
    )
