"""From docutils' tree to the page's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from docutils import nodes

from ikkan.document.addresses import LABEL_SCHEME
from ikkan.errors import UnreadableError
from ikkan.readers.rst.lines import Place, Text
from ikkan.readers.rst.nodes import Html, Run, Written
from ikkan.readers.rst.parser import Parser
from ikkan.readers.tree import Tree

_TAGS: dict[type[nodes.Node], str] = {
    **dict.fromkeys((nodes.paragraph, nodes.attribution, nodes.line), "p"),
    **dict.fromkeys((nodes.definition_list, nodes.field_list, nodes.option_list), "dl"),
    **dict.fromkeys((nodes.term, nodes.field_name, nodes.option_group), "dt"),
    **dict.fromkeys((nodes.definition, nodes.field_body, nodes.description), "dd"),
    **dict.fromkeys((nodes.footnote, nodes.citation), "aside"),
    **{nodes.bullet_list: "ul", nodes.enumerated_list: "ol", nodes.list_item: "li", nodes.block_quote: "blockquote"},
    **{nodes.table: "table", nodes.thead: "thead", nodes.tbody: "tbody", nodes.row: "tr", nodes.entry: "td"},
    nodes.transition: "hr",
}
_MAX_SUBSTITUTIONS = 100_000
_UNSHOWN = (nodes.system_message, nodes.label, nodes.colspec)
_UNESCAPED = re.compile(r"\\[ \n]|\\?((?s:.)[^\\\0]*)")
_NOT_NUL = re.compile(r"([^\0]+)")


class Writer:
    """Every element's extent runs from the first thing written in it to the last."""

    def __init__(self, tree: Tree, parser: Parser) -> None:
        self._tree, self._parser = tree, parser
        self._places: list[Place] = []
        self._anonymous: Iterator[nodes.target] = iter(())
        self._standing_for: list[Place] = []
        """The references to the substitutions that are being written, outermost first."""
        self._substituted = 0

    def write(self, page: Html) -> None:
        self._anonymous = (target for target in page.findall(nodes.target) if target.get("anonymous"))
        children = list(_flat(page.children))
        first = next((each for each in children if not isinstance(each, nodes.Invisible)), None)
        # Fields before all else are Sphinx's settings for the page.
        self._blocks([each for each in children if each is not first or not isinstance(each, nodes.field_list)])

    def _blocks(self, children: Sequence[nodes.Node]) -> None:
        for node, *joined in _joined(children):
            if isinstance(node, Written):
                self._text(node)
            elif isinstance(node, nodes.comment):
                if text := node.get("text"):
                    self._tree.origin = text.file.piece
                    self._tree.comment(text.position(0), text.position(len(text.string)))
            elif isinstance(node, nodes.target):
                if node["ids"] and "refuri" not in node and "refname" not in node:
                    self._tree.open("span", 0, 0, {"id": node["ids"][0]})
                    del self._tree.extents[self._tree.close()]
            elif isinstance(node, nodes.Element):
                self._element(node, joined)

    def _element(self, node: nodes.Element, joined: list[nodes.Node]) -> None:
        tag, attributes = (node.tag, node.html) if isinstance(node, Html) else (_TAGS[type(node)], _attributes(node))
        if tag == "td" and self._tree.opened[-2].tag == "thead":
            tag = "th"
        first = len(self._places)
        element = self._tree.open(tag, 0, 0, attributes | {"id": node["ids"][0]} if node["ids"] else attributes)
        children = list(_flat(child for each in (node, *joined) for child in each.children))
        if tag in ("li", "td", "th", "dd") and len(children) == 1 and isinstance(children[0], nodes.paragraph):
            children = children[0].children
        elif attributes.get("class") == "tabbed-set":
            labels, panels = children[::2], children[1::2]
            children = [Html("div", *labels, kind="tabbed-labels"), Html("div", *panels, kind="tabbed-content")]
        self._blocks(children)
        self._tree.close()
        marks = [each["place"] for each in (node, *joined) if isinstance(each, nodes.Element) and "place" in each]
        self._places[first:] = _around(marks or self._places[first:])
        if self._places[first:]:
            file, start, end = self._places[first]
            self._tree.extents[element] = file.piece, start, end
        else:
            del self._tree.extents[element]

    def _text(self, written: Written) -> None:
        text = written.text
        if not self._standing_for and text.string:
            self._places.append((text.file, text.position(0), text.position(len(text.string))))
        for run in written.runs:
            place = self._standing_for[0] if self._standing_for else _place(text, run)
            self._tree.origin = place[0].piece
            if run.tag:
                self._open(run, place, text)
            if run.prefix:
                self._tree.text(run.prefix, place[1], place[2])
            if run.substitution:
                self._substitute(run.substitution, place)
            else:
                self._characters(text, run)
            if run.tag:
                self._tree.close()

    def _characters(self, text: Text, run: Run) -> None:
        for stretch, position in text.stretches(run.start, run.end):
            parts: Iterable[tuple[str, int]] = [(stretch, position)]
            if "\0" in stretch or (run.escapes and "\\" in stretch):
                found = (_UNESCAPED if run.escapes else _NOT_NUL).finditer(stretch)
                parts = [
                    (each[1].lstrip("\0"), position + each.end() - len(each[1].lstrip("\0")))
                    for each in found
                    if each[1]
                ]
            for part, start in parts:
                place = self._standing_for[0][1:] if self._standing_for else (start, start + len(part))
                self._tree.text(part, *place)

    def _substitute(self, name: str, place: Place) -> None:
        """One that conf.py defines is unknown, and shows nothing."""
        known = self._parser.substitutions
        key = name if name in known else next((each for each in known if each.lower() == name.lower()), None)
        self._substituted += 1
        if self._substituted > _MAX_SUBSTITUTIONS:  # each may hold several others, so a few lines could make billions
            where = place[0].piece(*place[1:]).location()
            raise UnreadableError(
                where.file, f"it makes over {_MAX_SUBSTITUTIONS:,} substitutions", "use fewer", where.line
            )
        if key is not None:
            definition = known.pop(key)  # so that it can't hold itself
            self._standing_for.append(place)
            self._blocks(list(_flat([definition])))
            self._standing_for.pop()
            known[key] = definition

    def _open(self, run: Run, place: Place, text: Text) -> None:
        attributes = {}
        if isinstance(run.href, nodes.target):
            attributes = {"id": run.href["ids"][0]} if run.href["ids"] else {}
        elif run.full_name:
            attributes = {"title": run.full_name}
        elif href := self._address(run.href):
            attributes = {"href": href, "class": "reference"} if run.is_titled else {"href": href}
        element = self._tree.open(run.tag, place[1], place[2], attributes)
        if run.target and not self._standing_for:
            self._tree.targets[element] = partial(text.file.piece, *map(text.position, run.target))

    def _address(self, link: str | nodes.Element | None) -> str:
        document = self._parser.document
        if isinstance(link, str) and link.startswith(LABEL_SCHEME):
            name = link.removeprefix(LABEL_SCHEME)
            return f"#{document.nameids[name]}" if document.nametypes.get(name) and document.nameids[name] else link
        if link is None or isinstance(link, str):
            return link or ""
        node: nodes.Element | None = next(self._anonymous, None) if link.get("anonymous") else link
        seen = set()
        while node is not None and "refuri" not in node and id(node) not in seen:
            seen.add(id(node))
            following = node.next_node(descend=False, siblings=True) if isinstance(node, nodes.target) else None
            if "refname" in node:
                node = document.ids.get(document.nameids.get(node["refname"]) or "")
            elif isinstance(following, nodes.target):
                node = following
            else:
                return f"#{node['ids'][0]}" if node["ids"] else ""
        return "" if node is None else node.get("refuri", "")


def _place(text: Text, run: Run) -> Place:
    return text.file, text.position(run.start), text.position(run.end)


def _around(places: list[Place]) -> list[Place]:
    """What stands in the file of the first."""
    own = [place for place in places if place[0] is places[0][0]]
    return [(own[0][0], min(place[1] for place in own), max(place[2] for place in own))] if own else []


def _attributes(node: nodes.Element) -> dict[str, str]:
    if isinstance(node, nodes.field_list | nodes.option_list):
        return {"class": type(node).__name__.replace("_", "-")}
    spans = (("rowspan", node.get("morerows")), ("colspan", node.get("morecols")))
    return {name: str(more + 1) for name, more in spans if more}


def _flat(children: Iterable[nodes.Node]) -> Iterator[nodes.Node]:
    """With the children of each node that is no element in its place."""
    for node in children:
        is_element = node.tag if isinstance(node, Html) else type(node) in _TAGS
        if is_element or isinstance(node, Written | nodes.comment | nodes.target):
            yield node
        elif not isinstance(node, _UNSHOWN):
            yield from _flat(node.children)


def _goes_on(last: nodes.Node | None, node: nodes.Node) -> bool:
    return isinstance(node, Html) and node.joins and isinstance(last, Html) and last.html == node.html


def _joined(children: Sequence[nodes.Node]) -> list[list[nodes.Node]]:
    """Tabs, and descriptions of one kind of object, make one element as far as they follow each other."""
    groups: list[list[nodes.Node]] = []
    for node in children:
        last = groups[-1][0] if groups else None
        # A comment may be meant for the one block after it: a description, or a paragraph with the code that it opens.
        is_commented = len(groups) > 1 and isinstance(groups[-2][0], nodes.comment)
        if is_commented and isinstance(last, nodes.paragraph) and last.rawsource.endswith("::"):
            groups[-1] = [Html("div", last, node)]
        elif _goes_on(last, node) and not (is_commented and getattr(node, "tag", "") == "dl"):
            groups[-1].append(node)
        else:
            groups.append([node])
    return groups
