"""Writing a new value as a place wrote the old one: `24 May` and 5月24日, `11am` and `11:00`, "five" and 5."""

import re
from datetime import date
from decimal import Decimal
from itertools import permutations

from ikkan.text.lazy import lazy_pattern
from ikkan.text.numerals import KANJI, NUMBERS, NUMERAL, digits, number
from ikkan.text.spellings import CURRENCIES, MONTH_NAMES, POWERS, SECONDS, Value, whole_value

_NUMERAL = lazy_pattern(rf"(?i)(?<![a-z]){NUMERAL}")
_MAGNITUDE = lazy_pattern(r"(-?[\d.]+)(\D*)")
_DATE_PART = lazy_pattern(rf"(\d+|{KANJI}|元)(st|nd|rd|th)?|(?!of\b)[A-Za-z]{{3,}}")
_CLOCK = lazy_pattern(
    r"(?i)(午[前後] ?)?(\d+)(?:([:.])\d\d(:\d\d)?|( ?時)(?: ?(?:半|\d+ ?分))?)?(?:( ?)([ap])(\.?m\.?))?"
)
_DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_JAPANESE_DAYS = "月火水木金土日"
_DAY = rf"\b(?:{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in _DAY_NAMES)})\b"
_DAY_BEFORE = lazy_pattern(rf"({_DAY})[.,]* (?:the )?$")
_DAY_AFTER = lazy_pattern(rf" ?[(,]? ?({_DAY}|(?<=\()[{_JAPANESE_DAYS}](?=[)曜・])|[{_JAPANESE_DAYS}](?=曜))")
_WORDS = {digit: word for word, digit in NUMBERS.items()}
_KANJI_DIGITS = "〇一二三四五六七八九"
_MOST_DECIMALS = 2


def restyled(said: str, old: str, new: str) -> str | None:
    """What `said` becomes, which stated the value `old` in its own way. All three are folded. None if unsure."""
    was, now, own = whole_value(old), whole_value(new), whole_value(said)
    if not (was and now):
        return new if said.lower() == old.lower() and said.islower() == old.islower() else _cased(new, said, old)
    if "version" in (was.kind, now.kind, own and own.kind):
        return _version(said, old, new)
    if was.kind != now.kind:
        return new if said == old else None
    if now.kind == "date":
        text = _date(said, own or was, now)
    elif now.kind == "time":
        text = _time(said, now)
    elif now.kind == "phone":
        text = _phone(said, own or was, now)
    elif now.kind != "ip" and (amount := _amount(said, was, now)):
        return amount
    else:
        text = None
    if text and (own is None or ((value := whole_value(text)) and _states(value, now))):
        return text
    # The edit's own spelling will do, but not in another language, nor where the unit goes without saying.
    is_alike = own is not None and own.kind == now.kind and said.isascii() == new.isascii()
    return new if said == old or (is_alike and now.kind not in ("date", "phone")) else None


def _states(value: Value, meant: Value) -> bool:
    """A date may leave parts out."""
    if value.kind != "date" or "/" in value.meaning:
        return value.kind == "date" or value.agrees(meant)
    return all("?" in pair or len(set(pair)) == 1 for pair in zip(*map(_parts, (value, meant)), strict=False))


def _parts(value: Value) -> list[str]:
    return value.meaning.split("-")


def _cased(new: str, said: str, old: str) -> str | None:
    """For a setting that is a word: `True` in a program is `true` in YAML."""
    if said.lower() != old.lower():
        return None
    return new.upper() if said.isupper() else new.lower() if said.islower() else new.capitalize()


def _version(said: str, old: str, new: str) -> str | None:
    own, was, now = (text.lstrip("vV") for text in (said, old, new))
    if not re.fullmatch(r"\d[\w.+-]*", own):
        return None
    if own != was and re.fullmatch(r"[\d.]+", now):
        parts = now.split(".")
        while len(parts) > own.count(".") + 1 and parts[-1] == "0":
            parts.pop()
        now = ".".join(parts + ["0"] * (own.count(".") + 1 - len(parts)))
    return new if said == old else said.removesuffix(own) + now


def _date(said: str, was: Value, now: Value) -> str | None:
    if "/" in was.meaning + now.meaning:
        return None
    old, new = (dict(zip("ymd", (None if p == "?" else int(p) for p in _parts(v)), strict=True)) for v in (was, now))
    fields = list(_DATE_PART.finditer(said))
    is_padded = any(field[0].startswith("0") for field in fields) or bool(re.fullmatch(r"\d{4}(\D\d\d){2}", said))
    has_units = not said.isascii()
    texts = set()
    for roles in permutations("ymd", len(fields)):
        order = "".join(roles)
        if order.endswith("dm" * order.startswith("y") or "!") or (has_units and order not in "ymd"):
            continue
        pairs = list(zip(fields, roles, strict=True))
        if all(_is_part(field, role, old[role], is_era=has_units) for field, role in pairs):
            text = said
            for field, role in reversed(pairs):
                if (part := new[role]) is None and role != "y":
                    return None
                written = _date_part(field, role, old[role] or 0, part or old[role] or 0, is_padded=is_padded)
                text = text[: field.start()] + written + text[field.end() :]
            texts.add(text)
    return texts.pop() if len(texts) == 1 else None


def _is_part(field: re.Match[str], role: str, part: int | None, *, is_era: bool) -> bool:
    if not field[1]:
        return role == "m"
    is_year = field.string[field.end() :].lstrip().startswith("年")
    return role == "y" if is_era and is_year else field[1] != "元" and number(field[1]) == part


def _date_part(field: re.Match[str], role: str, old: int, new: int, *, is_padded: bool) -> str:
    if not field[1]:
        name = MONTH_NAMES[new - 1]
        name = name if field[0].capitalize() in MONTH_NAMES else name[:3]
        return name.upper() if field[0].isupper() else name.lower() if field[0].islower() else name
    if role == "y":  # an era counts from its own start
        new += int(number(field[1].replace("元", "1"))) - old
        return field[0] if field[1] == "元" and new == 1 else _numeral(Decimal(new), field[1].replace("元", "1"))
    ordinal = "th" if new // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(new % 10, "th")
    return _numeral(Decimal(new), field[1]).zfill(2 * is_padded) + ordinal * bool(field[2])


def weekday_beside(text: str, start: int, end: int) -> tuple[int, int] | None:
    """Where a folded text names the day of the week of the date in this span."""
    found = _DAY_BEFORE.search(text, 0, start) or _DAY_AFTER.match(text, end)
    return found.span(1) if found else None


def weekday(said: str, *dates: str) -> str | None:
    """In the form of `said`, for the first of these spellings of one date that has a year."""
    for value in filter(None, map(whole_value, dates)):
        if re.fullmatch(r"\d+-\d+-\d+", value.meaning):
            day = date(*map(int, _parts(value))).weekday()
            return _JAPANESE_DAYS[day] if len(said) == 1 else _DAY_NAMES[day][: None if said in _DAY_NAMES else 3]
    return None


def _time(said: str, now: Value) -> str | None:
    if not (found := _CLOCK.fullmatch(said)):
        return None
    half, hours, colon, seconds, oclock, gap, letter, ending = found.groups("")
    hour, minute, second = map(int, [*now.meaning.split(":"), "0"][:3])
    shown = f"{hour % 12 or 12 if letter else hour % 12 if half else hour}".zfill(2 * hours.startswith("0"))
    if oclock:
        shown += oclock + (f"{minute}分" if minute else "")
    elif colon or minute:
        shown += f"{colon or ':'}{minute:02}" + (f":{second:02}" if seconds or second else "")
    if letter:
        letter = "ap"[hour >= 12].upper() if letter.isupper() else "ap"[hour >= 12]
    return (half and ("午後" if hour >= 12 else "午前") + half[2:]) + shown + gap + letter + ending


def _phone(said: str, was: Value, now: Value) -> str | None:
    """Digit for digit, from the end."""
    if len(was.meaning) != len(now.meaning):
        return None
    left, written = list(now.meaning.removeprefix("tel:")), list(said)
    for index in reversed(range(len(written))):
        if left and written[index].isdecimal():
            written[index] = left.pop()
    return "".join(written)


def _amount(said: str, was: Value, now: Value) -> str | None:
    """In the unit that it had, if that gives a round number."""
    old, new, numerals = _MAGNITUDE.fullmatch(was.meaning), _MAGNITUDE.fullmatch(now.meaning), _NUMERAL.findall(said)
    if not (old and new and old[2] == new[2] and len(numerals) == 1) or "-" in old[1] + new[1]:
        return None
    before, numeral, after = said.partition(numerals[0])
    if not Decimal(old[1]):
        return None if old[2] else before + _numeral(Decimal(new[1]), numeral) + after
    amount = Decimal(new[1]) * number(numeral) / Decimal(old[1])
    is_converted = amount != Decimal(new[1])
    if is_converted and amount != round(amount, _MOST_DECIMALS if "." in numeral else 0):
        return None
    unit = after.strip().lower().removesuffix("s")
    if after.startswith(" ") and len(unit) > 2 and any({unit, f"{unit}s"} <= set(each) for each in _UNITS):
        after = after.removesuffix("s") + "s" * (amount != 1) if number(numeral) == 1 or after[-1] == "s" else after
    return before + _numeral(amount, numeral, is_price=now.kind == "price") + after


_UNITS = (SECONDS, POWERS, CURRENCIES, ("month", "months", "year", "years"))


def _numeral(amount: Decimal, like: str, *, is_price: bool = False) -> str:
    plain = digits(amount)
    if like.isascii() and like[0].isalpha():
        word = _WORDS.get(plain, plain)
        return word.capitalize() if like[0].isupper() else word
    if re.fullmatch(KANJI, like) and plain.isdecimal() and (amount < 100 or "〇" in like):
        if "〇" in like:
            return "".join(_KANJI_DIGITS[int(each)] for each in plain)
        tens, ones = divmod(int(amount), 10)
        return _KANJI_DIGITS[tens] * (tens > 1) + "十" * (tens > 0) + _KANJI_DIGITS[ones] * (ones > 0 or not tens)
    if (scaled := re.fullmatch(r"[\d.,]+( ?[^\d.,_]+)", like)) and (scale := number(f"1{scaled[1]}")) <= amount:
        return digits(amount / scale) + scaled[1]
    decimals = len(like.partition(".")[2]) or (_MOST_DECIMALS if is_price and "." in plain else 0)
    separator = next((sign for sign in ",_" if sign in like), "")
    return f"{amount:{separator}.{max(decimals, len(plain.partition('.')[2]))}f}"
