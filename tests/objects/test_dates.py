from datetime import UTC, datetime

import pytest

from ikkan.document.dates import front_matter_date, stated_date

DAY = datetime(2021, 3, 4, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    "lines",
    [
        "date: 2021-03-04",
        "date: 2019-01-01\nlast_updated: '2021-03-04T10:00:00Z'",
        "date:\n  created: 2019-01-01\n  updated: 2021-03-04",
    ],
)
def test_front_matter(lines):
    assert front_matter_date(f"---\ntitle: A\n{lines}\n---\n# A\n") == DAY
    assert front_matter_date(f"# A\n\n{lines}\n") is None


@pytest.mark.parametrize(
    "html",
    [
        '<meta name="date" content="2019-01-01"><meta content="2021-03-04T01:02" property="article:modified_time">',
        '<meta http-equiv="Last-Modified" content="Thu, 04 Mar 2021 10:00:00 GMT">',
        "<meta name=date content=2021-03-04>",
        '<script type="application/ld+json">{"dateModified": "2021-03-04"}</script>',
        "<footer>Last updated on <b>March 4, 2021</b></footer>",
        '<p>Last modified <time datetime="2021-03-04">a while ago</time>',
        "<p>最終更新日：2021年3月4日</p>",
    ],
)
def test_html(html):
    assert stated_date(html) == DAY


@pytest.mark.parametrize(
    "html", ["<p>Released on 2021-03-04.", "<p>Last updated 2021-13-45", "<p>Last updated 1970-01-01"]
)
def test_what_is_no_date_of_an_update(html):
    assert stated_date(html) is None
