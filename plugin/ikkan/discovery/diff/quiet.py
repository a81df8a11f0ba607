"""Text that is meant to keep an old value: records of the past, and placeholders."""

from ikkan.discovery.diff.leads import Spot
from ikkan.discovery.diff.statements import Statement
from ikkan.discovery.repeats.left_out import is_log_title
from ikkan.text.lazy import lazy_pattern

_WHEN = (
    r"since|as of|(?:added|introduced|new|changed|deprecated|removed|fixed|released|founded) (?:in|on|from)"
    r"|updated?|modified|reviewed|published|posted|copyright|©|更新日?|公開日|作成日|投稿日"
)
_BEFORE_A_DATE = lazy_pattern(rf"(?i)(?:(?<![a-z])(?:{_WHEN})(?![a-z]))\W*(?:\S+ ){{0,2}}\S*$")
_BEFORE_A_VERSION = lazy_pattern(
    r"(?i)\b(?:before|prior to|until|up to|(?:starting|beginning) (?:with|from|in|at)|in versions?"
    r"|(?:old|new|earli|lat)er than|versions? after|available (?:in|from))\W+(?:\S+ ){0,2}\S*$"
)
_AFTER_A_VERSION = lazy_pattern(r"(?i) ?(?:(?:and|or) (?:earlier|older|below|before)\b|以前|より前|まで|から)")
_AFTER_A_DATE = lazy_pattern(r" ?(?:時点|現在|更新|で(?:追加|導入|廃止|削除))")
_OF_THE_PAST = lazy_pattern(
    r"(?i)\b(?:deprecat\w+|formerly|previously|legacy|obsolete|renamed|no longer|used to be"
    r"|(?:was|were|has been) (?:removed|replaced|called|named)"
    r"|(?:older|earlier|previous|prior) (?:versions?|releases?)"
    r"|backwards?.compat\w+|alias(?:es)?)\b|以前は|旧|廃止|非推奨"
)
_ALIAS = lazy_pattern(r"(?i)\b(?:alias(?:es|ed)?|also known as|synonym)\b|別名|エイリアス")
_PAST_TITLE = lazy_pattern(r"(?i)(?:past|previous|former|earlier|archived?)\b|過去の|これまでの")
_UPGRADE = lazy_pattern(r"(?i)(?:^|/)(?:migrat(?:e|ing|ion)|upgrad(?:e|ing))(?:[-_]guides?)?(?:\.[\w.]+$|/)")
_VERSION_NOTE = lazy_pattern(r"version(?:added|changed|removed)|deprecated")
_YEAR = lazy_pattern(r"(?:19|20)\d\d")
_DATED = lazy_pattern(r"(?i)^\W*(?:v(?:ersion )?)?\d+\.\d+\.\d+\b|(?:19|20)\d\d[-/.年] ?\d\d?[-/.月]")
_NUMBERED_RECORD = lazy_pattern(r"(?:^|/)(?:(?:19|20)\d\d-?\d\d-?\d\d|[a-z]*-?0\d\d\d?)[-_][^/]*$")
_PLACEHOLDER = lazy_pattern(
    r"(?i)(?<![a-z])(?:my|your|foo|bar|baz|some|sample|dummy|x{3,}|example(?!\.(?:com|org|net)/\w)|acme|changeme|doe|username)(?![a-z])"
    r"|(?-i:\b(?:[mM]y|[yY]our|[sS]ome|[fF]oo)[A-Z])|path/to"
)


def is_record(name: str) -> bool:
    """Whether a file's name dates or numbers it, as a post's or a decision record's does."""
    return _NUMBERED_RECORD.search(name) is not None


def tells_of_an_upgrade(name: str) -> bool:
    """Such a page names the old things on purpose."""
    return _UPGRADE.search(name) is not None


def is_in_a_log(statement: Statement) -> bool:
    """Under a changelog's title, a release's number or a date, opening with one, or in a note on a version."""
    is_logged = any(is_log_title(title) or _DATED.search(title) for title in statement.headings)
    boxes = statement.block.element.iterancestors("div") if statement.block else ()
    is_logged = is_logged or any(_VERSION_NOTE.search(box.get("class") or "") for box in boxes)
    return is_logged or (statement.kind == "item" and _DATED.match(statement.text.lstrip("[(")) is not None)


def may_be_a_version(kind: str, text: str) -> bool:
    """`12.4` is read as a number."""
    return kind == "version" or (kind == "number" and "." in text)


def dates_something(spot: Spot, kind: str) -> bool:
    """Whether this version or date says when something happened, as in "since 2.1"."""
    statement = spot.statement
    before, after = statement.text[max(0, spot.start - 60) : spot.start], statement.text[spot.start + len(spot.text) :]
    is_version = may_be_a_version(kind, spot.text)
    if is_version and (_BEFORE_A_VERSION.search(before) or _AFTER_A_VERSION.match(after)):
        return True
    if not (is_version or kind == "date" or _YEAR.fullmatch(spot.text)):
        return False
    return (statement.kind == "field" and not is_version) or bool(
        _BEFORE_A_DATE.search(before) or _AFTER_A_DATE.match(after)
    )


def numbers_its_entry(spot: Spot) -> bool:
    """Whether it is the 3 of a row or item that follows 2 or comes before 4. Such a number is no fact."""
    statement = spot.statement
    if (
        not spot.text.isdecimal()
        or len(spot.text) > 3
        or not statement.tokens
        or statement.tokens[0].start != spot.start
    ):
        return False
    beside = {str(int(spot.text) + step) for step in (-1, 1)}
    return any(each.kind == statement.kind and beside.intersection(each.texts[:1]) for each in statement.neighbours(1))


def speaks_of_the_past(statement: Statement) -> bool:
    is_archived = any(map(_PAST_TITLE.match, statement.headings))
    return is_archived or any(map(_OF_THE_PAST.search, (statement.text, *statement.headings[-1:])))


def is_alias(statement: Statement) -> bool:
    return _ALIAS.search(statement.text) is not None


def is_placeholder(text: str) -> bool:
    return _PLACEHOLDER.search(text) is not None
