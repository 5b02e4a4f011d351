import pytest

from tests.support.chromium import chromium, page  # noqa: F401
from tests.support.starter import starter, trained  # noqa: F401


@pytest.fixture
def show(page, tmp_path):  # noqa: F811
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
