"""The tags by which names and addresses say their language."""

import re
from functools import lru_cache

CLEAR = "ja|jp|zh|cn|ko|ru|fr|de|es|pt|en"
# These also abbreviate other things (it, hr, cs, id, pl), so they need more evidence.
_OTHERS = (
    "af|ar|az|be|bg|bn|ca|cs|cy|da|el|eo|et|eu|fa|fi|fil|ga|gl|gu|he|hi|hr|hu|hy|id|is|it|ka|kk|km|kn|kr|ku|lt|lv|mk|ml"
    "|mn|mr|ms|my|nb|ne|nl|nn|no|pa|pl|ro|si|sk|sl|sq|sr|sv|sw|ta|te|th|tl|tr|tw|uk|ur|uz|vi|yo"
)
TAG = rf"(?:{CLEAR}|{_OTHERS})(?:[-_](?:[a-zA-Z]{{2}}|[hH]an[st]|[lL]atn|[cC]yrl|419)){{0,2}}"
"""Part of a pattern."""

_IN_AN_ADDRESS = (
    rf"^(?:https?:)?//(?:www\.|{TAG}\.(?=[^./]+\.))?|/{TAG}(?=/|$)|^{TAG}/|[._-]{TAG}(?=\.\w+$)|(?<=\.html)\.{TAG}$"
    rf"|[?&](?:hl|lang|locale)={TAG}|/$"
)


def is_language(text: str) -> bool:
    return re.fullmatch(TAG, text) is not None


@lru_cache(4096)
def without_language(address: str) -> str:
    """The same for a page's address in each of its languages. The scheme goes too."""
    return re.sub(_IN_AN_ADDRESS, "", address)
