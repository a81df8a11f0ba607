import pytest

from benchmarks.schedule import best_fixed, read_edits, scheduled
from ikkan.history.schedule import LONGEST_DAYS, Schedule, Visit
from ikkan.history.timeline import DAY

URL = "https://docs.test/guide/a/"


def log(days, count, changed):
    return [Visit(number * days * DAY, changed) for number in range(count)]


def wait(visits, url=URL):
    return (Schedule(visits).next_visit(url) - visits[url][-1].time) / DAY


@pytest.mark.parametrize("site", ["mkdocs", "traefik"])
def test_it_catches_real_versions_with_about_half_the_fetches(shared, site):
    edits = read_edits(shared / "data" / "history" / f"{site}-edits.csv")
    replay = scheduled(edits)
    assert replay.caught >= 0.9
    assert replay.fetches <= 0.55 * best_fixed(edits)[1].fetches


def test_a_new_page_is_due_and_one_just_fetched_is_not():
    assert Schedule({}).is_due(URL, 0)
    assert not Schedule({URL: [Visit(0, True)]}).is_due(URL, 3600)


def test_a_busy_page_is_fetched_daily_and_a_dead_one_now_and_then():
    assert wait({URL: log(1, 30, True)}) < 1
    assert wait({URL: log(30, 40, False)}) == LONGEST_DAYS


def test_changes_next_door_bring_a_visit_forward_but_those_on_another_host_do_not():
    def neighbours(host):
        return {f"https://{host}/guide/{n}/": [*log(10, 4, False), Visit(32 * DAY, True)] for n in range(4)}

    own = {URL: log(10, 4, False)}
    assert wait(own | neighbours("docs.test")) < wait(own) / 4
    assert wait(own | neighbours("other.test")) == wait(own)


def test_a_visit_dated_by_a_wrong_clock_holds_nothing_back():
    assert Schedule({URL: [Visit(9000 * DAY, True)]}).is_due(URL, 100 * DAY)


def test_visits_at_one_instant_are_harmless():
    assert 0 < wait({URL: log(0, 50, True)}) <= LONGEST_DAYS
