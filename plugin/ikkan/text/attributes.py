"""What the usual attribute names mean. Any other name is an attribute too, and is compared as it is written."""

from functools import lru_cache

from ikkan.text.fold import fold
from ikkan.text.lazy import lazy_pattern

NAME, DESCRIPTION, DEFAULT, EXAMPLE, GROUP = "name", "description", "default", "example", "group"
VALUE = "value"

_SYNONYMS = {
    NAME: "full name|person|member|氏名|名前|名称",
    DESCRIPTION: (
        "desc|descriptor|descriptions|details|meaning|purpose|summary|explanation|definition|what it does|effect"
        "|説明|概要|内容|意味"
    ),
    DEFAULT: "default value|defaults|defaults to|default setting|デフォルト|デフォルト値|既定値|初期値|既定",
    EXAMPLE: "examples|example value|sample|e.g.|例|使用例",
    "type": "data type|value type|型|種類",
    "required": "mandatory|必須",
    "email": "e-mail|mail|email address|メール|メールアドレス",
    "phone": "tel|telephone|phone number|電話|電話番号",
    "extension": "ext|ext.|内線|内線番号",
    "address": "住所|所在地",
    "title": "題目|題名|表題|タイトル",
    "authors": "author|著者",
    "year": "年|発表年",
    "room": "office|部屋|居室",
    "role": "position|job title|役職|職名|職位",
    "notes": "comment|comments|remarks|備考",
}
_CANONICAL = {synonym: label for label, synonyms in _SYNONYMS.items() for synonym in synonyms.split("|")}
_CANONICAL["値"] = VALUE  # not a usual label: it heads the values of a table whose labels run down the side
_OTHERS = (
    "venue|journal|publisher|date|location|department|affiliation|fax|status|since|version|"
    "syntax|context|scope|range|unit|units|minimum|maximum|min|max|values|allowed values|possible values|optional|"
    "deprecated|returns|return type|parameters|raises|throws|price|license|environment variable|"
    "所属|研究室|学位|専門|専門分野|設立|掲載誌|構文|範囲|単位|価格"
)
PROSE = frozenset((DESCRIPTION, "notes", "parameters", "returns", "raises", "throws"))
PERSONAL = frozenset(("email", "phone", "room", "extension"))
OF_PEOPLE = PERSONAL | {"role", "affiliation", "所属"}
VENUES = frozenset(("journal", "conference", "booktitle", "published in", "掲載誌", "会議", "学会", "発表先"))
INCIDENTAL = frozenset((EXAMPLE, "copyright", "updated", "last updated", "last modified"))
"""Copies are free to differ in these."""
_KNOWN = frozenset((*_SYNONYMS, *_OTHERS.split("|")))
_NAMING = lazy_pattern(
    r"(?:\w+ )?name|option|field|key|setting|parameter|property|flag|variable|argument|directive|attribute|command"
    r"|オプション|設定|設定項目|パラメータ|パラメーター|キー"
)
_ASIDES = lazy_pattern(
    r"notes?|warning|tip|hint|caution|important|see(?: .*)?|todo|step \d+|q|a|注|注意|警告|参考|参照"
)


@lru_cache(4096)
def attribute(label: str) -> str:
    """One name for the labels that mean the same."""
    plain = fold(label).casefold().strip(" :*")
    return _CANONICAL.get(plain, plain)


def is_usual(label: str) -> bool:
    return attribute(label) in _KNOWN


def is_naming(label: str) -> bool:
    """Whether a column with this header holds the records' names."""
    return bool(_NAMING.fullmatch(attribute(label)))


def is_aside(label: str) -> bool:
    """Such as `Note:`, which starts a remark and labels no value."""
    return bool(_ASIDES.fullmatch(fold(label).casefold().strip(" :")))
