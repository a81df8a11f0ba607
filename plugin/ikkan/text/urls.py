"""Addresses on the web, spelled one way."""

import re
import string
from urllib.parse import quote, urljoin, urlsplit, urlunsplit

_PORTS = {"http": 80, "https": 443}
_UNRESERVED = frozenset(string.ascii_letters + string.digits + "-._~")
_LONGEST = 4000


def normal_url(url: str, base: str = "") -> str | None:
    """Absolute, in ASCII, with no fragment. None unless it is an http or https URL that holds no password."""
    try:
        parts = urlsplit(urljoin(base, url.strip()))
        host, port = (parts.hostname or "").encode("idna").decode().lower(), parts.port
        path, query = _without_dots(_escaped(parts.path)), _escaped(parts.query)
    except ValueError:
        return None
    if parts.scheme not in _PORTS or "@" in parts.netloc or not re.fullmatch(r"[\w.:-]+", host) or len(url) > _LONGEST:
        return None
    host = f"[{host}]" if ":" in host else host
    netloc = host if port in (None, _PORTS[parts.scheme]) else f"{host}:{port}"
    return urlunsplit((parts.scheme, netloc, path, query, ""))


def host_of(url: str) -> str:
    """Of a normal URL. Another port is another host, but http and https on their own ports are one."""
    return urlsplit(url).netloc


def _escaped(text: str) -> str:
    def plain(found: re.Match[str]) -> str:
        character = chr(int(found[1], 16))
        return character if character in _UNRESERVED else found[0].upper()

    return re.sub("%([0-9A-Fa-f]{2})", plain, quote(text, safe="%/:?@!$&'()*+,;=[]", errors="surrogateescape"))


def _without_dots(path: str) -> str:
    kept: list[str] = []
    steps = path.split("/")[1:]
    for step in steps:
        if step == "..":
            del kept[-1:]
        elif step != ".":
            kept.append(step)
    return "/" + "/".join(kept + [""] * (steps[-1:] in (["."], [".."])))
