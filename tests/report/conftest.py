from contextlib import contextmanager

import pytest

from browser import browser


@pytest.fixture(scope="module")
def _window():
    with browser(permissions=["clipboard-read", "clipboard-write"], has_touch=True) as page:
        yield page


@pytest.fixture
def opened(_window):
    """Opens a report in a new tab. A console message, a script error, a dialog or a request fails the test."""

    @contextmanager
    def open_report(file, view=""):
        page, events = _window.context.new_page(), []
        page.set_default_timeout(15_000)
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", events.append)
        page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.partition("#")[0] == file.as_uri() or events.append(request.url))
        page.goto(f"{file.as_uri()}#{view}")
        page.locator("nav").wait_for()
        page.events = events
        yield page
        page.close()
        assert events == []

    return open_report
