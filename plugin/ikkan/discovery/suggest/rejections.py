"""Rejections whose ID no suggestion has any more, as the last release's for a section that is now part of a page's.

Such a one holds for what its description names: "NAME: … “SECTION” in PAGE … PAGE".
"""

import re
from collections.abc import Iterable, Sequence

from ikkan.constraints.model import Match
from ikkan.document.addresses import anchors
from ikkan.selection.model import Item


def is_rejected(descriptions: Iterable[str], name: str, paired: Sequence[Match]) -> bool:
    """`paired` are the matches of a suggestion that ties two places."""
    for description in descriptions:
        rejected, _, reason = description.partition(": ")
        if re.sub(r"-\d+$", "", rejected) == name or any(_names_both(reason, match) for match in paired):
            return True
    return False


def _names_both(reason: str, match: Match) -> bool:
    if match.closest is None or match.item.page.name not in reason or match.closest.page.name not in reason:
        return False
    ours, theirs = (_mentions(reason, item) for item in (match.item, match.closest))
    return bool(ours and theirs) and len(ours | theirs) > 1


def _mentions(reason: str, item: Item) -> set[int]:
    """Where the reason names the item's page, alone or with a section that holds the item."""
    section = item.page.document.section_at(item.span[0])
    around = {None, *section.path, *(f"#{anchor}" for heading in section.headings for anchor in anchors(heading))}
    found = re.finditer(rf"(?:“([^”]*)” in |(?<!\S)){re.escape(item.page.name)}(?![^\s,;])", reason)
    return {each.end() for each in found if each[1] in around}
