"""Stubs that only send a browser to another page."""

import html

from ikkan.text.lazy import lazy_pattern

LARGEST_STUB = 8192

_META = lazy_pattern(r"(?i)<meta\s[^<>]*http-equiv\s*=\s*[\"']?refresh[^<>]*>")
_URL = lazy_pattern(r"(?i)content\s*=\s*[\"']?\s*[\d.]+\s*[;,]\s*(?:url\s*=\s*)?['\"]?([^\s\"'>]+)")
_UNSEEN = lazy_pattern(r"(?is)\A---\r?\n.*?\n---|<!--.*?-->|<(script|style|title|a)\b.*?</\1\s*>|<[^<>]*>|\s+")
_CODE = lazy_pattern(r"`|<(?:pre|code|table|li)\b")
_LONGEST_NOTICE = 200


def redirect_of(data: bytes) -> str | None:
    """Where a page leads, if it has a `meta` refresh and no more text than a notice of that."""
    text = data.decode("utf-8-sig", "replace") if len(data) <= LARGEST_STUB else ""
    meta = _META.search(text)
    url = meta and _URL.search(html.unescape(meta[0]))
    return url[1] if url and not _CODE.search(text) and len(_UNSEEN.sub("", text)) <= _LONGEST_NOTICE else None
