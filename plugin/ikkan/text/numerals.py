"""Numbers as people write them: `1,000`, `1.5 million`, `1万2000`, "twenty-one", 二十一."""

import re
from decimal import Decimal

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve"
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_LARGE = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_KANJI_LARGE = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "億": 10**8, "兆": 10**12}
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九", "0123456789")
_WORDS = {word: number for number, word in enumerate(f"{_SMALL} {_TEENS}".split())}
_WORDS |= {word: 10 * number for number, word in enumerate(_TENS.split(), 2)}

NUMBERS = {word: str(number) for number, word in enumerate(_SMALL.split())}
"""The numbers that prose usually spells out."""

# Parts of patterns.
DIGITS = r"(?:[0-9]{1,3}(?:[,_][0-9]{3}){1,8}(?![0-9])|[0-9]{1,30})(?:\.[0-9]{1,30})?"
KANJI = "[〇一二三四五六七八九十百千][〇一二三四五六七八九十百千万億兆]{0,15}"
WORD = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[- ](?:{'|'.join(_SMALL.split()[1:10])}))?|{'|'.join(_WORDS)})(?![a-z])"
_TIMES = rf"(?: (?:{'|'.join(_LARGE)})(?![a-z]))"
_IN_DIGITS = rf"(?:{DIGITS} ?[千万億兆]{{1,2}}){{1,4}}(?:{DIGITS})?|{DIGITS}{_TIMES}?"
NUMERAL = rf"(?:{_IN_DIGITS}|{KANJI}|{WORD}(?:{_TIMES}{{1,2}}(?: (?:and )?{WORD})?){{0,3}})"


def number(numeral: str) -> Decimal:
    """What a match of NUMERAL stands for."""
    if numeral.isdecimal():
        return Decimal(numeral)
    terms: list[Decimal] = []
    for part in re.findall(r"[0-9.]+|[a-z]+|\w", re.sub("[,_]", "", numeral.lower().translate(_KANJI_DIGITS))):
        if scale := _LARGE.get(part) or _KANJI_LARGE.get(part):
            # 万 in 三百二十万 multiplies all the smaller terms before it.
            smaller = []
            while terms and terms[-1] < scale:
                smaller.append(terms.pop())
            terms.append((sum(smaller, Decimal()) if smaller else Decimal(1)) * scale)
        elif part != "and":
            terms.append(Decimal(_WORDS.get(part, part)))
    return sum(terms, Decimal())


def digits(amount: Decimal) -> str:
    """The shortest way to write it in full."""
    text = f"{amount:f}"
    return (text.rstrip("0").rstrip(".") if "." in text else text) if amount else "0"
