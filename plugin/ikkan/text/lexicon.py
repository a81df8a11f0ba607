"""The English and Japanese words that ikkan knows. Each list exists once, and says what its words have in common."""

from ikkan.text.lazy import lazy_pattern


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FUNCTION_WORDS = _words("""
    a an the this that these those it its it's they them their you your you'll you're we our we'll my is are was were
    be been being has have had do does did will would can could may might should of in on at to for from by with as
    into within via about and but so then than also too just simply here there which who whose what how when if where
    while each every any all some such same other another following above below previous next please now very more new
    see e g i eg ie etc s ll use used using like both either however therefore finally further thus still already
""")
"""They say nothing of a subject, and a rewording changes them freely. Hiragana words are of this kind too."""

NEGATIONS = _words("not no never cannot without only except unless non")
JAPANESE_NEGATIONS = ("ない", "ません", "なく", "ず")

OPPOSITES = tuple(
    _words(group)
    for group in (
        *("true false", "enabled disabled", "enable disable", "on off", "required optional", "must may", "must can"),
        *("always never", "before after", "minimum maximum", "allowed forbidden denied", "included excluded"),
        *("有効 無効", "必須 任意"),
    )
)

NUMBERED_PARTS = _words("section chapter table figure example listing step part pep rfc")
"""A number after one of these is a reference, not an amount."""

POINTING_WORDS = _words("""
    or click read learn go visit view open check out prev back up top return continue full link page section chapter
    article doc documentation document guide manual detail information info dedicated related md html
    詳細 詳 参照 覧 次 前 上 下 戻 続 読 見 章 節 項 先頭 上記 下記 以下 前述 後述 情報 説明 確認
    ページ リンク セクション ドキュメント ガイド クリック トップ コチラ ココ
""")
"""In a link's label, they say that it leads somewhere and not where."""

PAGE_PARTS = _words(
    "overview description intro example summary reference usage option basics note tutorial 概要 例 一覧 入門"
)
"""Any page may have a part of such a name."""

PAGE_KINDS = PAGE_PARTS | _words("""
    or index readme home main page doc documentation manual handbook guide user ref introduction basic advanced quick
    quickstart start getting howto topic faq help install installation setup set up config configuration setting
    parameter field default value cheat sheet cheatsheet detail list table full complete common general available
    supported appendix section chapter part old first second one two html md en ja troubleshooting admin administrator
    administration developer operator operation deploy deployment tuning running maintenance cookbook recipe concept tip
    important key essential frequently asked question contact us
    設定 項目 オプション リファレンス ガイド マニュアル インストール ユーザー 利用者 管理者 開発者
    運用 導入 手引 手順 方法 基本 詳細 質問 会社 大学 アクセス 問 合 連絡先
""")
"""In a title, they say what kind of page it is and nothing of its subject."""

NAME_PARTICLES = _words("van von der den de del della di da dos du la le ter ten al el bin")
ET_AL = r"(?:\bet\.? ?al\b\.?|\band others\b|(?:他|ほか)(?:\d+名)?|(?<=[\u3400-\u9fff])ら)"
"""A pattern for what cuts a list of authors short."""

VENUE_WORDS = _words("""
    proc proceedings journal j trans transactions conf conference symposium symp workshop int intl international annual
    acm ieee arxiv preprint 論文誌 論文集 学会 研究会 研究報告 大会 シンポジウム ワークショップ フォーラム 紀要
""")
"""They show that a venue is named, and not which."""

PUBLICATIONS = lazy_pattern(
    r"(?i)\b(?:publications?|papers|bibliography|proceedings)\b|業績|論文|文献|研究発表|研究実績"
)
"""Finds what announces a list of papers in a heading."""

ACADEMIC_TITLES = (
    ("教授", "Professor", "Full Professor", "Prof."),
    ("准教授", "助教授", "Associate Professor", "Assoc. Prof.", "Associate Prof.", "Reader"),
    ("講師", "Lecturer", "Instructor", "Junior Associate Professor"),
    ("助教", "Assistant Professor", "Asst. Prof.", "Assist. Prof.", "Assistant Prof."),
    ("助教", "助手", "Research Associate"),
    ("名誉教授", "Professor Emeritus", "Emeritus Professor", "Professor Emerita"),
    ("研究員", "ポスドク", "Researcher", "Research Fellow", "Research Scientist", "Postdoc", "Postdoctoral"),
    ("博士課程", "博士後期課程", "PhD Student", "Ph.D. Student", "PhD Candidate", "Doctoral Student"),
    ("修士課程", "博士前期課程", "Master's Student", "Master Student", "Masters Student", "MSc Student"),
    ("学部生", "学部学生", "学類生", "卒研生", "Undergraduate", "Bachelor Student", "Bachelor's Student"),
    ("研究生", "Research Student"),
    ("秘書", "事務補佐員", "Secretary", "Administrative Assistant"),
)
"""Each is one rank. A title may stand for more than one."""

INTERCHANGED = tuple(
    _words(group)
    for group in (
        *("a an the", "is are was were be", "has have", "do does", "that which who", "this these that those"),
        *("in on at to for of into", "would might could may can", "their there its your"),
    )
)
"""One in another's place mends the grammar, and says nothing new."""

TURNING_KANJI = frozenset(
    "無不非未有前後上下左右大小高低増減入出開閉内外〇一二三四五六七八九十百千万億年月火水木金土日時分秒"
)
"""With one of these in another's place, a sentence says something else, where most kanji would make a typo."""
