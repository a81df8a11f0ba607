"""A real browser for tests: the machine's Chromium, driven by Playwright."""

import os
import shutil
from contextlib import contextmanager

import pytest


@contextmanager
def browser(**options):
    """A page in a fresh profile; `options` are those of Playwright's `new_context`. A script error fails the test."""
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as chromium:
        page, errors = chromium.new_context(**options).new_page(), []
        page.set_default_timeout(30_000)
        page.on("pageerror", errors.append)
        yield page
        assert not errors
