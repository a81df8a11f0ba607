"""Asking servers with good manners: named hosts only, robots.txt, a pause between requests, and Retry-After."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import partial
from urllib.parse import urljoin

from protego import Protego

from ikkan.remote.http import AGENT, Answer, Appetite, Failure, NoAnswer, Postponed, Wire
from ikkan.settings.sections.fetch import Limits
from ikkan.store.archive import ArchiveWriter
from ikkan.text.urls import host_of, normal_url

PATIENCE = 30
"""A host that asks for a longer wait, in seconds, is left for a later run, unless `fetch.delay` is as long."""
_LONGEST_HOLD = 30 * 86_400
_TRIES = 3
_MOST_FAILURES_IN_A_ROW = 5
_REDIRECTS = (301, 302, 303, 307, 308)
_ROBOTS = Appetite(512_000, takes_the_start=True)  # the size and the five redirects are RFC 9309's
_ROBOTS_REDIRECTS = 5


@dataclass
class _Host:
    held_until: float
    """By Retry-After."""
    paused_until: float
    """By Crawl-delay."""
    answered: float = -math.inf
    """By the monotonic clock."""
    failures: int = 0
    given_up: str = ""
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Web:
    """Every request of a run passes through here, one at a time for each host."""

    def __init__(self, hosts: Iterable[str], limits: Limits, archive: ArchiveWriter) -> None:
        holds = archive.holds()
        self._hosts = {name: _Host(holds.get(name, 0), holds.get(_pause_key(name), 0)) for name in hosts}
        self._limits, self._archive = limits, archive
        self._wire = Wire(float(limits.timeout), self._hosts)
        self._robots: dict[str, Protego | Failure] = {}

    async def close(self) -> None:
        await self._wire.close()

    async def get(
        self, url: str, appetite: Appetite, prepare: Callable[[str], Mapping[str, str]] = lambda url: {}
    ) -> Answer:
        """The answer at the end of the redirects. `prepare` gives each URL's headers, or raises Failure to stop."""

        async def ask(url: str) -> Answer:
            headers, robots = prepare(url), await self._robots_of(url)
            if not robots.can_fetch(url, AGENT):
                raise Failure("robots.txt forbids it", lasting=True)
            return await self._ask(url, headers, appetite, robots.crawl_delay(AGENT) or 0)

        return await self._follow(url, ask, self._limits.max_redirects)

    async def sitemaps(self, url: str) -> list[str]:
        """Those that the site's robots.txt names."""
        return list((await self._robots_of(url)).sitemaps)

    def _host(self, url: str) -> _Host:
        if (host := self._hosts.get(host_of(url))) is None:
            raise Failure(f"it leads to {url}, on a host that no `url` or `remotes` names", lasting=True)
        return host

    async def _follow(self, url: str, ask: Callable[[str], Awaitable[Answer]], most: int) -> Answer:
        passed: list[str] = []
        while True:
            self._host(url)
            answer = await ask(url)
            if answer.status not in _REDIRECTS or "location" not in answer.headers:
                return answer
            passed.append(url)
            if (target := normal_url(answer.headers["location"], url)) is None:
                raise Failure("it redirects to something that is no plain http or https URL", lasting=True)
            if passed.count(target) > 1:  # coming back once, with a cookie, is no loop
                raise Failure("it redirects in a loop", lasting=True)
            if len(passed) > most:
                reason = "in a loop" if target in passed else f"more than {most} times (`fetch.max_redirects`)"
                raise Failure(f"it redirects {reason}", lasting=True)
            url = target

    async def _robots_of(self, url: str) -> Protego:
        address = urljoin(url, "/robots.txt")
        if address not in self._robots:
            try:
                self._robots[address] = Protego.parse(await self._read_robots(address))
            except Failure as failure:
                self._robots[address] = Protego.parse("") if failure.lasting else failure
        if isinstance(robots := self._robots[address], Failure):
            raise robots.with_traceback(None)
        return robots

    async def _read_robots(self, address: str) -> str:
        """No such file allows everything, and a server in trouble allows nothing."""
        answer = await self._follow(address, partial(self._ask, headers={}, appetite=_ROBOTS), _ROBOTS_REDIRECTS)
        if answer.status >= 500:
            raise Failure(f"robots.txt gave {answer.phrase}, so nothing on this host may be fetched for now")
        return answer.body.decode("utf-8-sig", "replace")

    async def _ask(self, url: str, headers: Mapping[str, str], appetite: Appetite, crawl_delay: float = 0) -> Answer:
        host = self._host(url)
        async with host.turn:
            for _ in range(_TRIES):
                await self._wait(host)
                try:
                    answer = await self._send(host, url, headers, appetite)
                finally:
                    if crawl_delay > 0:
                        host.paused_until = self._hold(_pause_key(host_of(url)), crawl_delay)
                wait = _retry_after(answer) if answer.status in (429, 503) else None
                if wait is None and answer.status != 429:
                    return answer
                if wait is None:
                    break
                host.held_until = self._hold(host_of(url), wait)
            host.given_up = f"not asked, as this host answered {answer.phrase}"
            raise Failure(answer.phrase)

    async def _wait(self, host: _Host) -> None:
        if host.given_up:
            raise Failure(host.given_up)
        delay = float(self._limits.delay)
        if (held := host.held_until - time.time()) > max(PATIENCE, delay):
            until = datetime.fromtimestamp(host.held_until, UTC)
            raise Failure(f"the host asked not to be visited until {until:%Y-%m-%d %H:%M:%S} UTC")
        if (paused := host.paused_until - time.time()) > max(PATIENCE, delay):
            raise Postponed(f"the host's Crawl-delay is over {max(PATIENCE, delay):g} seconds")
        await asyncio.sleep(max(held, paused, host.answered + delay - time.monotonic()))

    async def _send(self, host: _Host, url: str, headers: Mapping[str, str], appetite: Appetite) -> Answer:
        in_trouble = False
        try:
            answer = await self._wire.get(url, headers, appetite)
            in_trouble = answer.status >= 500
            return answer
        except NoAnswer:
            in_trouble = True
            raise
        finally:
            host.answered, host.failures = time.monotonic(), host.failures + 1 if in_trouble else 0
            if host.failures >= _MOST_FAILURES_IN_A_ROW:
                host.given_up = f"not asked, as this host failed {host.failures} times in a row"

    def _hold(self, key: str, seconds: float) -> float:
        """When the wait ends. That is kept in the archive, so that the next run waits too."""
        self._archive.set_hold(key, until := time.time() + min(seconds, _LONGEST_HOLD))
        return until


def _pause_key(host: str) -> str:
    return f"{host}/robots.txt"


def _retry_after(answer: Answer) -> float | None:
    written = answer.headers.get("retry-after", "").strip()
    if written.isascii() and written.replace(".", "", 1).isdecimal():
        return float(written)
    if (until := _date(written)) is None:
        return None
    return max(0, until - (_date(answer.headers.get("date", "")) or time.time()))  # by the server's own clock


def _date(written: str) -> float | None:
    try:
        date = parsedate_to_datetime(written)
        return date.replace(tzinfo=date.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return None
