"""The `duplicates` section."""

from dataclasses import dataclass

from ikkan.discovery.duplicates.threshold import Threshold
from ikkan.findings import Severity
from ikkan.settings.kinds import FLAG, Key, Reader, Section, Values, choice, number, record
from ikkan.settings.selections import GLOBS
from ikkan.text.globs import Glob


@dataclass(frozen=True)
class DuplicatesSettings:
    exclude: tuple[Glob, ...] = ()
    severity: Severity = "warning"
    paragraphs: bool = True
    threshold: Threshold = Threshold()  # noqa: RUF009 (it is frozen)


def _build(found: Values, _: Reader) -> DuplicatesSettings:
    values, default = dict(found.values), Threshold()
    threshold = Threshold(float(values.pop("lambda", default.highest)), float(values.pop("mu", default.days)))
    return DuplicatesSettings(**values, threshold=threshold)


_KEYS = {
    "exclude": Key(GLOBS, "Pages that are not compared."),
    "severity": Key(choice("warning", "error"), "Of every finding."),
    "paragraphs": Key(FLAG, "Whether to report prose that differs by a word or a number."),
    "lambda": Key(number(0, 1, above=True), "The least similarity of near-duplicates that were updated together."),
    "mu": Key(number(0, above=True), "The days between two updates over which that threshold falls to lambda / e."),
}

SECTION = Section(
    "duplicates",
    "What `ikkan duplicates` reports.",
    record(_KEYS, _build, "{severity: error, exclude: [legacy/**]}"),
    DuplicatesSettings(),
)
