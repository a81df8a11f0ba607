"""A page of reStructuredText."""

import posixpath

from ikkan.errors import UnreadableError
from ikkan.readers.sources import SourcePage
from ikkan.readers.tree import Tree


class RstPage(SourcePage):
    def _read(self) -> Tree:
        from ikkan.readers.rst.directives import Directives
        from ikkan.readers.rst.lines import File
        from ikkan.readers.rst.nodes import Html
        from ikkan.readers.rst.parser import Parser
        from ikkan.readers.rst.writing import Writer

        folder = self.file.removesuffix(self.name) if self.name != self.file else posixpath.dirname(self.file)
        directives = Directives(self.file, folder, self._include)
        parser = Parser(directives, posixpath.splitext(self.file)[1])
        tree = Tree(self.source)
        try:
            Writer(tree, parser).write(parser.parse(File(self.source).lines(), Html("")))
        except RecursionError:
            reason = "its lists, quotes, directives or includes nest too deeply"
            raise UnreadableError(self.file, reason, "flatten them, or list the page under `exclude`") from None
        tree.includes = [((file.piece, start, end), piece) for (file, start, end), piece in directives.included]
        tree.finish()
        return tree
