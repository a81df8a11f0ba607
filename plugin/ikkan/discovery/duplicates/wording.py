"""Telling a difference as a finding, at the copy that is probably out of date."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime

from ikkan.discovery.duplicates.differences import Difference, Spot
from ikkan.discovery.duplicates.threshold import Update
from ikkan.findings import Finding, Location, Related, Severity, fingerprint
from ikkan.pairing.prose import sole_change
from ikkan.text.attributes import attribute
from ikkan.text.values import plain

RULE = "ikkan/duplicates"

Version = Sequence[Spot]

_KINDS = ("differs", "missing", "wording")
_SOURCES = {
    "git": "by git",
    "working tree": "not committed yet",
    "front matter": "by its front matter",
    "page": "by the page's own date",
    "file": "by the file's time",
}
_LONGEST_QUOTE = 80
_MOST_RELATED = 4


def rank(difference: Difference) -> tuple[int, float, tuple[tuple[Spot, ...], ...]]:
    """Values that conflict, then missing records, then wording; of each, the surest first."""
    return _KINDS.index(difference.kind), -round(difference.weight, 6), difference.versions


class Teller:
    """`updates` has the pages whose last update is known; `is_own` is false for a page of another site."""

    def __init__(
        self,
        locate: Callable[[Spot], Location],
        updates: Mapping[str, Update],
        is_own: Callable[[str], bool],
        severity: Severity,
    ) -> None:
        self._locate, self._updates, self._is_own, self._severity = locate, updates, is_own, severity

    def finding(self, difference: Difference) -> Finding:
        return self._missing(difference) if difference.kind == "missing" else self._differs(difference)

    def _missing(self, difference: Difference) -> Finding:
        having, (lacking,) = difference.versions
        holders = f"{len(having)} other copies have" if len(having) > 1 else f"the copy in {having[0].page} has"
        message = f"{difference.record} is missing here, but {holders} it"
        related = [Related(self._locate(spot), "listed here" + self._dated(spot)) for spot in having[:_MOST_RELATED]]
        location = self._locate(lacking)
        name = fingerprint(RULE, "missing", location.file, (), plain(difference.record))
        is_newer = all(0 < self._time(spot) < self._time(lacking) for spot in having)
        remedy = (
            f"this copy is the newest{self._dated(lacking)}: if the record was removed on purpose, remove it everywhere"
            if is_newer
            else f"this copy is probably out of date{self._dated(lacking)}"
        )
        return Finding(RULE, self._severity, "missing", message, location, tuple(related), name, help=remedy)

    def _differs(self, difference: Difference) -> Finding:
        versions, verdict = self._by_trust(difference.versions)
        if not any(self._is_own(spot.page) for spot in versions[-1]):
            versions = sorted(versions, key=lambda version: any(self._is_own(spot.page) for spot in version))
        *others, ours = [sorted(version, key=lambda spot: not self._is_own(spot.page)) for version in versions]
        here, there = _quotes(difference, ours[0], others[0][0])
        subject = f"{difference.record}: {difference.attribute}" if difference.record else "this paragraph"
        verb = "is" if difference.kind == "differs" else "has"
        message = f"{subject} {verb} {here} here, but {there} in {others[0][0].page}"
        related = [
            Related(self._locate(spot), self._note(difference, spot, ours[0]))
            for spot in [*(spot for version in others for spot in version), *ours[1:]][:_MOST_RELATED]
        ]
        if difference.more:
            message += f"; {len(difference.more)} more papers differ in their authors, venues or titles"
            told = map(self._differs, difference.more)
            related += [Related(finding.location, finding.message) for finding in told]
        location = self._locate(ours[0])
        name = _fingerprint(difference)
        return Finding(RULE, self._severity, difference.kind, message, location, tuple(related), name, help=verdict)

    def _by_trust(self, versions: Iterable[Version]) -> tuple[list[Version], str]:
        """The likeliest to be right first, and the reason in words."""
        ranked = sorted(versions, key=lambda version: (-len(version), version))
        newest = [max(version, key=self._time) for version in ranked]
        if all(spot.page in self._updates for spot in newest) and len(set(map(self._time, newest))) > 1:
            ranked.sort(key=lambda version: -max(map(self._time, version)))
            stale = max(ranked[-1], key=self._time)
            return ranked, f"{stale.page} is probably out of date, as it is the older page{self._dated(stale)}"
        if len(ranked[0]) > len(ranked[-1]):
            return ranked, f"{ranked[-1][0].page} is probably out of date, as {len(ranked[0])} other copies agree"
        is_dated = all(spot.page in self._updates for spot in newest)
        reason = f"both were updated together{self._dated(newest[0])}" if is_dated else "a last update is unknown"
        return ranked, f"either may be out of date, as {reason}"

    def _time(self, spot: Spot) -> int:
        return self._updates[spot.page].time if spot.page in self._updates else 0

    def _dated(self, spot: Spot) -> str:
        if (update := self._updates.get(spot.page)) is None:
            return ""
        return f" (updated {datetime.fromtimestamp(update.time, UTC):%Y-%m-%d}, {_SOURCES[update.source]})"

    def _note(self, difference: Difference, spot: Spot, ours: Spot) -> str:
        is_alike = any(spot in version and ours in version for version in difference.versions)
        return ("the same here" if is_alike else f"{_quotes(difference, ours, spot)[1]} here") + self._dated(spot)


def _quotes(difference: Difference, one: Spot, other: Spot) -> tuple[str, str]:
    if difference.kind == "wording" and (change := sole_change(one.text, other.text)):
        return f'"{change.one}"' if change.one else "nothing", f'"{change.other}"' if change.other else "nothing"
    return _quoted(one.text), _quoted(other.text)


def _quoted(text: str) -> str:
    text = text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"
    return f'"{text}"' if " " in text and not text.startswith('"') else text


def _fingerprint(difference: Difference) -> str:
    """The same whichever copy is the suspect, since dates differ from one checkout to the next."""
    first, second = sorted(version[0] for version in difference.versions)[:2]
    said = sorted(map(plain, _quotes(difference, first, second)))
    said += sorted(map(_fingerprint, difference.more))
    key = plain(difference.record), attribute(difference.attribute)
    return fingerprint(RULE, difference.kind, first.page, key, "\0".join(said))
