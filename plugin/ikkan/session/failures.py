"""A check that couldn't be done, as findings, for the hosts that carry on after it."""

from ikkan.errors import IkkanError, SettingsError
from ikkan.findings import Finding, Location, fingerprint

RULE = "ikkan/not-checked"


def failure_findings(error: Exception, file: str) -> list[Finding]:
    """`file` is where to point if the error names no place."""
    if isinstance(error, SettingsError):
        causes = [(Location(each.file, each.line, each.column), each.cause, each.remedy) for each in error.mistakes]
    elif isinstance(error, IkkanError):
        causes = [(Location(file), " ".join(error.cause.split()), error.remedy)]
    else:
        causes = [(Location(file), f"ikkan failed unexpectedly: {error!r}", "please report this")]
    return [
        Finding(
            RULE,
            "error",
            "unreadable",
            cause,
            place,
            (),
            fingerprint(RULE, "unreadable", place.file, (), cause),
            help=remedy or None,
        )
        for place, cause, remedy in causes
    ]
