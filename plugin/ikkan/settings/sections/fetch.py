"""`fetch`: the limits of `ikkan fetch`."""

from dataclasses import dataclass
from fractions import Fraction

from ikkan.settings.kinds import Key, Section, integer, number, record


@dataclass(frozen=True)
class Limits:
    delay: Fraction = Fraction(1)
    timeout: Fraction = Fraction(30)
    max_megabytes: Fraction = Fraction(10)
    max_redirects: int = 5

    @property
    def max_bytes(self) -> int:
        return int(self.max_megabytes * 1_000_000)


SECTION = Section(
    "fetch",
    "The limits of `ikkan fetch`.",
    record(
        {
            "delay": Key(number(0, 3600), "Seconds between two requests to one host. Default 1."),
            "timeout": Key(number(0, 3600, above=True), "Seconds that one request may take, all told. Default 30."),
            "max_megabytes": Key(number(0, 500, above=True), "The largest page, unpacked. Default 10."),
            "max_redirects": Key(integer(0), "The most redirects to follow from one URL. Default 5."),
        },
        lambda found, _: Limits(**found.values),
        "{delay: 2, timeout: 10}",
    ),
    Limits(),
)
