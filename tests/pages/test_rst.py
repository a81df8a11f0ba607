"""reStructuredText is read as Sphinx shows it, and every character is found where it was written."""

import random
from textwrap import dedent

import pytest
from docutils.parsers.rst import directives, roles, states

from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.readers.files import file_page
from ikkan.readers.html.content import ContentRules
from support import places, run

PAGE = """\
:orphan:

.. _top:

=====
Relay
=====

.. module:: relay

See :ref:`the top <top>`, `Docs`_, `the API`__ and :class:`~relay.Queue`, as of |release| and :pep:`8`,
a\\ b \\*c [#]_ ``a\\b``::

\tcode\there
\t  more

.. _Docs: https://example.org/docs
__ https://example.org/api
.. |release| replace:: *3.1*
.. [#] A footnote.

Tables
------

+------+-------+
| 日本 | one   |
+======+=======+
| one  | - one |
|      | - two |
+------+-------+

===  ===
two  two
===  ===

.. csv-table:: Sizes
   :header: "Name", "Size"
   :widths: 1 2

   bolt, "say ""hi"" to
   me"

.. list-table::
   :header-rows: 1

   * - Name
     - Size
   * - nut
     - 2

Tables
------

.. code-block:: sh
   :linenos:

   pip install relay

.. py:class:: Queue(size)

   .. method:: put(item)

      Adds it.

      .. versionadded:: 1.0 For speed.

.. program:: relay serve

.. option:: --port PORT

   Where it listens.

.. envvar:: RELAY_HOME

-a, --all  All of it

:Default: Default

>>> 1 + 1
2

.. note:: Mind
   the gap.

設定
----

term
   Its definition.
"""


def page_of(text, files=None):
    def include(name):
        return Source(name, files[name]) if name in files else None

    data = dedent(text).encode()
    return file_page("docs/a.rst", lambda: data, ContentRules(), page_name="a.rst", include=files and include)


def texts(text, files=None):
    return [block.text for block in page_of(text, files).document.blocks]


def written(page, location):
    starts = page.source.line_starts
    start, end = starts[location.line - 1] + location.column, starts[location.end_line - 1] + location.end_column
    return page.source.text[start - 1 : end - 1]


def test_text_anchors_and_links_are_those_of_sphinx(project):
    result = run("sphinx-build", "-q", ".", "site", cwd=project.write({"index.rst": PAGE.encode(), "conf.py": ""}).root)
    assert result.returncode == 0, result.stderr
    built = file_page("index.html", (project.root / "site/index.html").read_bytes, ContentRules())
    page = page_of(PAGE)
    # What Sphinx adds stands in no source.
    added = {"class relay.Queue(size)": "Queue(size)", "Default:": "Default", "Note": None, "1": None}
    expected = [added.get(block.text, block.text) for block in built.document.blocks]
    ours = [block.text for block in page.document.blocks]
    assert " ".join(ours) == " ".join(filter(None, expected)).replace("Added in version 1.0:", "1.0")
    ids = page.root.xpath("//@id")
    assert set(ids) <= set(built.root.xpath("//@id"))
    assert {"top", "tables", "id4", "relay.Queue.put", "cmdoption-relay-serve-port", "envvar-RELAY_HOME"} <= set(ids)
    assert len(page.document.links) == 4
    assert {link.href for link in page.document.links} <= {link.href for link in built.document.links}


def test_every_character_is_found_where_it_was_written():
    page = page_of(PAGE)
    found = {at: page.locate(at, at + 1) for at, character in enumerate(page.flow.text) if character.isalnum()}
    assert {written(page, place) for at, place in found.items() if written(page, place) != page.flow.text[at]} == {
        "|release|",
        "8",
    }
    verbatim = [place for at, place in found.items() if written(page, place) == page.flow.text[at]]
    assert verbatim == sorted(set(verbatim))


def test_an_extent_has_the_markup():
    page = page_of(PAGE)
    assert written(page, page.extent(page.root.find("h1"))) == "=====\nRelay\n====="
    assert written(page, page.extent(page.root.findall("pre")[1])).startswith(".. code-block:: sh\n   :linenos:")


def test_tabs_and_pages():
    page = page_of("""
        .. tabs::

           .. group-tab:: Linux

              Use :doc:`/setup/apt`.

           .. code-tab:: py Python

              run()

        .. toctree::
           :maxdepth: 2
           :glob:

           Start here <start>
           api/*
        """)
    document = page.document
    assert [(block.text, tab.label) for block in document.blocks if (tab := document.tab(block))] == [
        ("Use /setup/apt.", "Linux"),
        ("run()", "Python"),
    ]
    assert [link.href for link in document.links] == ["/setup/apt.rst", "start.rst"]
    assert written(page, page.target_location(document.links[1].element)) == "start"
    assert page.written_language(page.root.find(".//pre")) == "py"


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (".. made-up:: x.y\n   :flag:\n\n   Its :made-up:`body <b>`.", ["Its body."]),
        (".. made-up:: This is a sentence.\n\n   More.", ["This is a sentence.", "More."]),
        (".. made-up::\n\n   a\n\n     b\n     ----\n", ["a b ----"]),
        (".. only:: html and not latex\n\n   Text", ["Text"]),
        (".. raw:: html\n\n   <hr>\n\n.. index:: word\n\n.. a comment\n\nText", ["Text"]),
        (".. confval:: port\n   :default: 80\n   :no-index:", ["port", "default", "80"]),
        (".. |c| unicode:: 0xA9\n.. |a| replace:: x |a|\n\n|c| |A| |unknown| y", ["© x y"]),
        (".. include:: absent.rst\n\nText", ["Text"]),
    ],
)
def test_no_directive_is_text(source, shown):
    assert texts(source) == shown


FILES = {
    "NEWS.rst": "Hidden\n\n.. start\n\nNews\n====\n\nText\n",
    "docs/app.py": "import os\n\nclass A:\n    @cached\n    def run(self):\n        pass\n\n# end\n",
    "docs/p.csv": "a,b\n",
    "docs/loop.rst": ".. include:: loop.rst\n",
}


@pytest.mark.parametrize(
    ("source", "shown", "place"),
    [
        (".. include:: ../NEWS.rst\n   :start-after: .. start", ["News", "Text"], "NEWS.rst:5:1"),
        (".. include:: ../NEWS.rst\n   :start-line: 7\n   :literal:", ["Text"], "NEWS.rst:8:1"),
        (".. literalinclude:: /app.py\n   :pyobject: A.run", ["@cached def run(self): pass"], "docs/app.py:4:5"),
        (".. literalinclude:: app.py\n   :lines: 1,8-", ["import os # end"], "docs/app.py:1:1"),
        (".. literalinclude:: app.py\n   :start-after: def\n   :end-before: # end", ["pass"], "docs/app.py:6:9"),
        (".. csv-table::\n   :file: p.csv", ["a b"], "docs/p.csv:1:1"),
    ],
)
def test_included_text_is_found_in_its_own_file(source, shown, place):
    document = page_of(source, FILES).document
    assert [block.text for block in document.blocks] == shown
    assert str(document.location(document.blocks[0])) == place


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("Text\n\n===  ===\nlonger a\n===  ===\n", "a.rst:4: malformed table"),
        ("- item\n\n  Title\n  =====\n", "a.rst:4: unexpected section title"),
        ("\n.. list-table::\n\n   * no cells", "a.rst:2: its list-table"),
        (".. tabs::\n\n   .. include:: absent.rst", "a.rst:3: it includes docs/absent.rst, which doesn't exist"),
        (".. include:: loop.rst", "loop.rst:1: docs/loop.rst includes itself"),
        (".. literalinclude:: app.py\n   :pyobject: B", "doesn't have its `pyobject`, B"),
        ("- " * 400 + "x", "nest too deeply"),
    ],
    ids=range(7),
)
def test_a_page_that_would_lose_text_is_refused(source, cause):
    with pytest.raises(UnreadableError, match=cause):
        texts(source, FILES)


def test_docutils_registries_are_neither_asked_nor_changed(monkeypatch):
    def state():
        return dict(directives._directives), dict(roles._roles), list(states.RSTState.nested_sm_cache)

    monkeypatch.setitem(directives._directives, "note", None)
    monkeypatch.setitem(roles._roles, "class", None)
    before = state()
    assert "Mind the gap." in texts(".. role:: mine(code)\n\n.. default-role:: code\n\n" + PAGE)
    assert state() == before


def test_a_comment_silences_the_block_after_it(project):
    page = """
        .. ikkan: ignore rule

        Then v1::

           v2

        v3

        .. ikkan: ignore rule - it is old

        .. data:: v4

        .. data:: v5

        .. ikkan: ignore rule

        .. include:: more.txt

        v6
        """
    project.write({"conf.py": "", "index.rst": page, "more.txt": "v7\n\nv8\n", "versions.txt": "v0"})
    found = project.check("every: {page: index.rst}\nin: {file: versions.txt}\nmatch: 'v\\d'")
    assert places(found) == ["index.rst:7", "index.rst:13", "index.rst:19"]


@pytest.mark.parametrize("seed", range(3))
def test_a_damaged_page_is_read_or_refused(seed):
    chosen = random.Random(seed)
    for _ in range(15):
        characters = list(PAGE)
        for _ in range(12):
            at = chosen.randrange(len(characters))
            characters[at : at + chosen.choice((0, 1, 9))] = chosen.choice(["", *' \n\t`*|_:\\"', "\n\n   ", ".. "])
        page = page_of("".join(characters))
        try:
            blocks = page.document.blocks
        except UnreadableError:
            continue
        assert all(written(page, page.document.location(block)).strip() for block in blocks)
