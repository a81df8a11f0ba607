"""The old name of readers.data, until nothing imports it."""

import sys

from ikkan.readers import data
from ikkan.readers.data import nodes

sys.modules[__name__], sys.modules[f"{__name__}.nodes"] = data, nodes
