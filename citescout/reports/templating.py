"""The templates of the pages. Whatever they are given is escaped, unless it is `Markup`."""

import base64
import hashlib
from collections.abc import Sequence
from datetime import date
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from citescout.reports.plain_text import one_line, safe_url

TEMPLATES = Path(__file__).with_name("templates")

environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=lambda value: one_line(value) if type(value) is str else value,
    trim_blocks=True,
    lstrip_blocks=True,
)
environment.filters["one_line"] = one_line
environment.filters["safe_url"] = lambda url: safe_url(url or "")


def script(name: str) -> str:
    return (TEMPLATES / name).read_text(encoding="utf-8")


def render_page(template: str, scripts: Sequence[str], **values: object) -> str:
    """A whole page. Its policy lets it run `scripts` alone, and fetch nothing."""
    digests = [base64.b64encode(hashlib.sha256(code.encode()).digest()).decode() for code in scripts]
    today = date.today()
    return environment.get_template(template).render(
        scripts=[Markup(code) for code in scripts],
        digests=digests,
        today=f"{today.day} {today:%B %Y}",
        version=version("citescout"),
        **values,
    )
