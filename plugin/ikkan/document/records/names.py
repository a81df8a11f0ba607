"""A list of authors at a place in a citation, in each of the usual ways to write a name."""

import re
from functools import cache
from typing import Literal

from ikkan.text.lexicon import ET_AL, NAME_PARTICLES
from ikkan.text.scripts import HIRAGANA, KANJI, KATAKANA

Form = Literal["Ann Lee", "Lee, A.", "Lee AB", "Lee, Ann"]
FORMS: tuple[Form, ...] = ("Lee, A.", "Ann Lee", "Lee AB", "Lee, Ann")

_NO_NAME = "(?:and|an|the|of|for|in|on|to|with|by|at|from|via|using|et|is|are|as|into|over)"
_MARKS = r"(?:[*†‡]| ?\([^()\n\0]{1,30}(?<!\d)\))?"
"""Of a corresponding author, or an affiliation."""
_JAPANESE = (
    f"[{KANJI}][{KANJI}ヶノ]{{0,3}}(?: ?[{KANJI}{HIRAGANA}{KATAKANA}]{{1,4}})?"
    f"|[{KATAKANA}]{{2,9}}[ ・][{KANJI}{KATAKANA}]{{1,9}}"
)
_AND = r"(?: ?[,;、・] ?(?:and |& )?| and | ?& ?)"
_AFTER = r"(?= ?[,.:;。、(\n\0\"「『]|(?<=;) | ?$| [-–—/|] |(?<=\.) )"


@cache
def author_list(form: Form, has_capitals: bool) -> re.Pattern[str]:
    """Matches as many names as stand before some punctuation. The text is in half width."""
    # Names are often damaged by an encoding, so all that is no punctuation counts as a letter.
    letter = r'[^\s\0,.:;()"\[\]/|?!*†‡–—\u3000-\uffff]'
    capital = rf"(?![a-z'-]){letter}" if has_capitals else rf"(?!['-]){letter}"
    word = rf"(?!(?i:{_NO_NAME})\b(?![,.-])|&\s|[A-Za-z](?!{letter}))(?:&#\d+ ?;|(?:d'|{capital}){letter}*+)"
    initial = rf"(?!& ){capital}(?: ?\.(?:- ?{letter} ?\.?)?|(?:-{letter}\.?)?(?!{letter}))"
    initials = rf"(?:{initial}(?: ?{initial}){{0,7}}|(?:{capital}){{2,3}}\b\.?)"
    particles = rf"(?:(?:{'|'.join(sorted(NAME_PARTICLES))}) ){{0,2}}"
    surname, junior = rf"{particles}{word}(?: {particles}{word}){{0,2}}", r"(?:,? (?i:jr|sr)\b\.?| I{2,3}\b)?"
    given_first = rf"(?:{initial} ?|{word} ){{1,7}}{particles}{word}"
    name = {
        "Ann Lee": given_first,
        "Lee, A.": rf"{surname} ?, {initials}(?<! )",
        "Lee AB": rf"{surname} (?:{capital}){{1,8}}(?!{letter})",
        "Lee, Ann": rf"{surname} ?, (?:{word}|{initial})(?: {word}| {initial}){{0,3}}(?<! )",
    }[form]
    first = rf"[○◯]?(?:{name}|{_JAPANESE}){junior}{_MARKS}"
    later = first if form != "Lee, Ann" else rf"(?:{given_first}{junior}|{first})"  # Chicago inverts only the first
    return re.compile(rf"{first}(?:{_AND}(?:(?:\.\.\.|…) )?{later})*(?:,? ?{ET_AL})?{_AFTER}")
