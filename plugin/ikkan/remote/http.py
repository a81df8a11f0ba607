"""One HTTP request, bounded in time and size whatever the server does."""

import asyncio
import ipaddress
import os
import re
import ssl
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from http.client import responses
from importlib.metadata import version
from urllib.parse import urlsplit

import httpx

from ikkan.errors import IkkanError

AGENT = "ikkan"
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS


class Failure(Exception):
    """A URL gave no page. A lasting reason, such as 404, won't pass by tomorrow."""

    def __init__(self, reason: str, *, lasting: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        self.lasting = lasting


class NoAnswer(Failure):
    """The connection failed, or the time ran out."""


class Postponed(Failure):
    """It was not asked for, as the host's Crawl-delay is longer than a run waits. Nothing is wrong."""


@dataclass(frozen=True)
class Answer:
    url: str
    status: int
    headers: httpx.Headers
    body: bytes = b""
    """Unpacked. Only a page's is read."""

    @property
    def is_page(self) -> bool:
        return self.status in (200, 203)

    @property
    def content_type(self) -> str:
        return re.sub("[^ -~]", "", self.headers.get("content-type", ""))

    @property
    def phrase(self) -> str:
        return f"{self.status} {responses.get(self.status, '')}".strip()

    def verbatim(self, header: str) -> str | None:
        """As Latin-1, so that it can be sent back byte for byte."""
        return next(
            (value.decode("latin-1") for key, value in self.headers.raw if key.lower() == header.encode()), None
        )


@dataclass(frozen=True)
class Appetite:
    """What a request is willing to download."""

    max_bytes: int
    takes_the_start: bool = False
    """Of a longer body, which otherwise fails."""
    wants: Callable[[str, str], bool] = lambda url, content_type: True
    set_by: str = "`fetch.max_megabytes`"


class TooLarge(Failure):
    def __init__(self, appetite: Appetite) -> None:
        super().__init__(f"it is larger than {appetite.max_bytes / 1e6:g} MB ({appetite.set_by})", lasting=True)


class Wire:
    def __init__(self, timeout: float, hosts: Iterable[str]) -> None:
        self._timeout = timeout
        headers = {"User-Agent": f"{AGENT}/{version('ikkan')}", "Accept-Encoding": "gzip"}
        # A proxy would take this machine's own address for its own.
        direct = {f"all://{host}": None for host in hosts if _is_loopback(host)}
        try:
            self._client = httpx.AsyncClient(headers=headers, timeout=None, mounts=direct)
        except (OSError, ValueError, ImportError, httpx.InvalidURL) as error:
            remedy = "check the variables HTTP_PROXY, HTTPS_PROXY, ALL_PROXY, NO_PROXY and SSL_CERT_FILE"
            raise IkkanError(f"the connection can't be set up: {error}", remedy) from None

    async def close(self) -> None:
        await self._client.aclose()

    async def get(self, url: str, headers: Mapping[str, str], appetite: Appetite) -> Answer:
        """Follows no redirect. One deadline covers it all, as a server can drip bytes to outlast any idle timeout."""
        raw = {key.encode(): value.encode("latin-1") for key, value in headers.items()}
        try:
            async with asyncio.timeout(self._timeout), self._client.stream("GET", url, headers=raw) as response:
                answer = Answer(url, response.status_code, response.headers)
                if not answer.is_page:
                    return answer
                if not appetite.wants(url, answer.content_type):
                    raise Failure(f"it is {answer.content_type or 'of no stated type'}, not a page", lasting=True)
                return Answer(url, answer.status, answer.headers, await _read(response, appetite))
        except TimeoutError:
            raise NoAnswer(f"no whole answer within {self._timeout:g} s (`fetch.timeout`)") from None
        except (httpx.InvalidURL, UnicodeError) as error:
            raise Failure(f"it is, or redirects to, no valid URL: {error}", lasting=True) from None
        except (httpx.HTTPError, OSError) as error:
            raise NoAnswer(f"the connection failed: {_root_cause(error)}") from None


async def _read(response: httpx.Response, appetite: Appetite) -> bytes:
    """Unpacked here rather than by httpx, which would inflate a small bomb whole."""
    most, body = appetite.max_bytes, bytearray()
    encoding = response.headers.get("content-encoding", "").strip().lower()
    if encoding in ("br", "zstd", "compress"):
        raise Failure(f"it is packed as {encoding}, which was not asked for")
    async for chunk in response.aiter_raw():
        body += chunk
        if len(body) > most:
            break
    packed = encoding in ("gzip", "x-gzip", "deflate") and len(body) <= most
    whole = unpacked(bytes(body), most) if packed else bytes(body)
    if len(whole) > most and not appetite.takes_the_start:
        raise TooLarge(appetite)
    return whole[:most]


def unpacked(data: bytes, most: int) -> bytes:
    """Gzip or zlib, of which no more than `most` + 1 bytes are made."""
    whole = bytearray()
    while len(whole) <= most and (not whole or data.startswith(b"\x1f\x8b")) and data:
        unpacker = zlib.decompressobj(_GZIP_OR_ZLIB)
        try:
            whole += unpacker.decompress(data, most + 1 - len(whole))
        except zlib.error:
            raise Failure("its compressed body is damaged") from None
        if len(whole) <= most and not unpacker.eof:
            raise Failure("its compressed body is cut short")
        data = unpacker.unused_data
    return bytes(whole)


def _root_cause(error: BaseException) -> str:
    cause: BaseException | None = error
    while cause is not None:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return f"its certificate is not trusted: {cause.verify_message} (SSL_CERT_FILE names other authorities)"
        if isinstance(cause, ConnectionError) and cause.errno:
            return os.strerror(cause.errno)
        cause = cause.exceptions[0] if isinstance(cause, ExceptionGroup) else cause.__cause__ or cause.__context__
    return str(error) or type(error).__name__


def _is_loopback(host: str) -> bool:
    name = urlsplit(f"//{host}").hostname or ""
    try:
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False
