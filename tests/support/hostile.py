"""Text that becomes markup or code wherever it is not escaped."""

TITLE = "</title></text></script></svg><img id=planted src=x onerror=alert(1)> \"'&amp; {{ 7*7 }} $x$"
SCRIPT_LINK = " JavaScript:alert(1)"
QUOTED_LINK = 'https://example.org/"onmouseover="alert(1)'


def assert_harmless(page):
    assert TITLE in page.evaluate("document.body.textContent")
    assert page.locator("#planted, [onerror], [onmouseover]").count() == 0
    links = page.locator("a").evaluate_all("links => links.map(link => link.getAttribute('href'))")
    assert all(link.startswith(("#", "http://", "https://")) for link in links)
