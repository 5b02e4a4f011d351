"""Headless Chromium, for the tests of our pages and of Neo4j Browser."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

LOOPBACK = {"127.0.0.1", "localhost", "::1"}


# Playwright runs an event loop while it is open, which would break a later module's `asyncio.run`.
@pytest.fixture(scope="module")
def chromium():
    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    if executable is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """A tab that reaches files and loopback alone. Any other request is aborted, and fails the test."""
    outside = []

    def leaves(url):
        parts = urlsplit(url)
        return parts.scheme not in ("file", "data", "blob") and parts.hostname not in LOOPBACK

    def abort(route):
        outside.append(route.request.url)
        route.abort()

    context = chromium.new_context(viewport={"width": 1200, "height": 800}, service_workers="block")
    context.route(leaves, abort)
    context.route_web_socket(leaves, lambda socket: outside.append(socket.url))
    yield context.new_page()
    context.close()
    assert not outside, f"requests left this machine: {outside}"


@pytest.fixture
def show(page, tmp_path):
    """Open some HTML from a file. An error, a dialog or a request for another file fails the test."""
    path, trouble = tmp_path / "shown.html", []
    page.on("pageerror", trouble.append)
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url != path.as_uri() and trouble.append(request.url))

    def show(html):
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield show
    assert not trouble
