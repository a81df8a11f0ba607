"""Phrases that mean the same in a link label. The `synonyms` setting adds to them."""

_GROUPS = """
FAQ | Q&A | FAQs | frequently asked questions | よくある質問 | よくあるご質問 | よくあるお問い合わせ
docs | documentation
config | configuration | settings
install | installation | installing
setup | set up | setting up
intro | introduction
quickstart | quick start | getting started | get started
changelog | change log | release notes | version history
CLI | command line interface | command-line interface
log in | login | sign in | sign-in
log out | logout | sign out | sign-out
sign up | sign-up | signup | create an account
contact | contact us | get in touch
home | home page | homepage | top page
sitemap | site map
license | licence
contribute | contributing | how to contribute
migrating | migration guide | upgrade guide
prerequisites | before you begin
contents | table of contents
careers | job openings | vacancies
terms of use | terms of service | terms and conditions
privacy policy | privacy notice | privacy statement
env vars | environment variables
repo | repository
ホーム | トップページ | ホームページ
問合せ | お問い合わせ | 問い合わせ | お問合せ | お問合わせ | 連絡先
交通案内 | アクセス | 交通アクセス | アクセスマップ
挨拶 | あいさつ | ごあいさつ | ご挨拶 | メッセージ
新着情報 | お知らせ | ニュース | 最新情報
概要 | 概略 | あらまし
沿革 | あゆみ | 歩み
入試 | 入学試験 | 入学者選抜
採用情報 | 求人情報 | 採用案内
会社概要 | 会社案内 | 企業情報 | 会社情報
教員紹介 | 教員一覧 | スタッフ紹介
行事予定 | 年間行事 | イベントカレンダー
個人情報保護方針 | プライバシーポリシー
利用規約 | 利用条件 | ご利用規約
更新履歴 | 変更履歴 | リリースノート
入門 | はじめに | クイックスタート
導入 | インストール
設定 | コンフィグ
使い方 | 使用方法 | 利用方法
説明書 | マニュアル | 取扱説明書
ログイン | サインイン
ログアウト | サインアウト
目次 | もくじ
"""

DICTIONARY = tuple(tuple(line.split(" | ")) for line in _GROUPS.strip().splitlines())
