from contextlib import contextmanager

import pytest

from browser import browser


@pytest.fixture(scope="module")
def _window():
    with browser(permissions=["clipboard-read", "clipboard-write"], has_touch=True) as page:
        yield page


@pytest.fixture
def opened(_window):
    """Loads a report afresh. A console message, a script error, a dialog or a request fails the test."""

    @contextmanager
    def open_report(file, view=""):
        page, events = _window, []  # a new tab would cost a process
        listeners = {
            "console": lambda message: events.append(message.text),
            "pageerror": lambda error: events.append(error),
            "dialog": lambda dialog: (events.append(dialog.message), dialog.dismiss()),
            "request": lambda request: request.url.partition("#")[0] == file.as_uri() or events.append(request.url),
        }
        page.set_viewport_size({"width": 1280, "height": 720})
        page.emulate_media(color_scheme="light")
        for event, listener in listeners.items():
            page.on(event, listener)
        try:
            page.goto(f"{file.as_uri()}#{view}")
            page.locator("nav").wait_for()
            page.events = events
            yield page
        finally:
            for event, listener in listeners.items():
                page.remove_listener(event, listener)
            page.goto("about:blank")
        assert events == []

    return open_report
