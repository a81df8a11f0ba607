"""The tree that selectors run on."""

from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element
