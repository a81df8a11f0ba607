"""A moment in the past, as a date or as an age."""

import re
from calendar import monthrange, timegm

DAY = 86_400
_DAYS = {"d": 1, "w": 7, "m": 30.44, "y": 365.25}


def moment(text: str, *, last: bool = False) -> int | None:
    """The first second of a year, month or day in UTC, or its last. None if the text is no such date."""
    if found := re.fullmatch(r"([12]\d{3})(?:-(0?[1-9]|1[0-2])(?:-(\d\d?))?)?", text):
        year, month = int(found[1]), int(found[2] or (12 if last else 1))
        days = monthrange(year, month)[1]
        if 1 <= (day := int(found[3] or (days if last else 1))) <= days:
            return timegm((year, month, day, *((23, 59, 59) if last else (0, 0, 0))))
    return None


def ago(text: str, now: int) -> int | None:
    """`10d`, `2w`, `6m` or `1y` before now. None if the text is no such age."""
    found = re.fullmatch(r"(\d{1,3})([dwmy])", text)
    return now - round(int(found[1]) * _DAYS[found[2]] * DAY) if found else None


def age(days: int) -> str:
    if days < 2:
        return "a day ago" if days > 0 else "today"
    unit, size = next((unit, size) for unit, size in (("years", 365), ("months", 30), ("days", 1)) if days >= 2 * size)
    return f"{days // size} {unit} ago"
