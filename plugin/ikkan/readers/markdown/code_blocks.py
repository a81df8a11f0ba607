"""A code block, with the tab that its fence may name and the files that it may include."""

from ikkan.document.elements import Element
from ikkan.readers.markdown.additions import Additions
from ikkan.readers.markdown.marks import arguments
from ikkan.readers.markdown.prepared import Prepared
from ikkan.readers.markdown.writing import MarkdownTree
from ikkan.text.lazy import lazy_pattern

_LANGUAGE = lazy_pattern(r"\{?[ .]*+([\w+#.-]++)(?!=)")
_LABEL = lazy_pattern(r"""\btab=(["'])(.{0,200}?)\1|[ }]\[(.{0,200})\]""")
_INCLUDE_IN_CODE = lazy_pattern(
    r"""(?m)^[ \t]*+(?:-++8<-++[ \t]++["'](.+)["']|\{\{#\w*include[ ]++([^\s}]++)[ ]*+\}\}|\{!>?[ ]*+([^\s!]++).*!\}"""
    r"""|\{%-?[ ]*+include[\w-]*+[ ]++["']?([^\s"']++).*%\})[ \t]*+$"""
)


class CodeBlocks:
    def __init__(self, tree: MarkdownTree, prepared: Prepared, additions: Additions) -> None:
        self._tree, self._prepared, self._additions = tree, prepared, additions

    def write(self, info: str, lines: list[tuple[str, int, int]], start: int, end: int) -> Element:
        """The outermost element that it opens. `info` is what follows the fence."""
        tree, info = self._tree, self._prepared.restored(info)
        label = _LABEL.search(info) if "tab=" in info or tree.opened[-1].get("class") == "tabbed-set" else None
        outer = None
        if label or (info and tree.opened[-1].get("class") == "tabbed-set"):
            outer = self._code_tab(label[label.lastindex or 0] if label else info.split()[0], start, end)
        block = tree.open("pre", start, end)
        language = _LANGUAGE.match(info)
        code = tree.open("code", start, end, {"class": f"language-{language[1]}"} if language else None)
        if "title=" in info and (title := arguments(info, 0, len(info)).get("title")):
            code.set("title", "".join(filter(str.isprintable, title.text)))
        for text, first, last in lines:
            self._code(self._prepared.restored(text), first, last)
        return block if outer is None else outer

    def _code_tab(self, label: str, start: int, end: int) -> Element:
        tree, data = self._tree, self._prepared.data
        tree.tabs.append(tab := tree.open("div", start, end, {"class": "tabbed-block"}))
        line_end = data.index(b"\n", start)
        first = data.rfind(label.encode(), start, line_end)
        span = (first, first + len(label.encode())) if first >= 0 else (start, line_end)
        tree.open("label", *span)
        tree.text(label, *span)
        tree.close()
        return tab

    def _code(self, text: str, start: int, end: int) -> None:
        position = 0
        for found in _INCLUDE_IN_CODE.finditer(text) if "8<" in text or "include" in text or "{!" in text else ():
            if pieces := self._additions.included(found[found.lastindex or 0], {}, start, end, in_code=True):
                middle = start + len(text[position : found.start()].encode())
                self._tree.text(text[position : found.start()], start, middle)
                for piece in pieces:
                    self._tree.text_from(piece.text.removesuffix("\n"), piece)
                start, position = middle + len(found[0].encode()), found.end()
        self._tree.text(text[position:], start, end)
