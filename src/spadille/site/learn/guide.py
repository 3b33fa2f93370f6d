"""The strategy guide: strategy.md as a page, and the files that it points to."""

import re
from functools import cache
from pathlib import Path

from spadille.game.fields import Json
from spadille.site.frame.http import Answer, NotFoundError, Page, Reply
from spadille.site.frame.routes import Routes
from spadille.site.frame.visit import Visit

routes = Routes()

SOURCE = Path(__file__).with_name("strategy.md")
FILES = {path.name: path for path in SOURCE.with_name("strategy").glob("*")}

_KINDS = {".svg": "image/svg+xml", ".json": "application/json"}
_VERDICT = re.compile(r"<strong>(True|False|It depends)\.</strong>")
_HEADING = re.compile(r"<(h[23])>([^<]+)")
_LOCAL_SITE = "http://127.0.0.1:7013"
"""Where the examples lead when the guide is read as a file."""


def _anchor(heading: str) -> str:
    return "-".join(re.findall(r"\w+", heading.lower()))


@cache
def guide_parts() -> Json:
    """The opening, and then each section, as HTML."""
    # Imported late, since the app has this page ready made.
    from markdown_it import MarkdownIt

    source = SOURCE.read_text(encoding="utf-8")
    # A figure and its margin stay on one line.
    source = source.replace(" ± ", "\N{NO-BREAK SPACE}±\N{NO-BREAK SPACE}")
    html = MarkdownIt("commonmark").render(source.replace(f"{_LOCAL_SITE}/", "/"))
    html = _HEADING.sub(lambda found: f'<{found[1]} id="{_anchor(found[2])}">{found[2]}', html)
    html = _VERDICT.sub(
        lambda said: f'<strong class="verdict {said[1].split()[-1].lower()}">{said[1]}</strong>', html
    )
    opening, *sections = re.split(r"(?=<h2 )", html)
    return {"opening": opening, "sections": sections}


@routes.get("/strategy")
async def guide(visit: Visit) -> Reply:
    return Page("learn/guide.html", **guide_parts())


@routes.get("/strategy/{name}")
async def guide_file(_: Visit, name: str) -> Reply:
    if name not in FILES:
        raise NotFoundError
    return Answer(FILES[name].read_bytes(), _KINDS[FILES[name].suffix])
