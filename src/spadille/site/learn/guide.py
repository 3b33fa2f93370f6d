"""The strategy guide: docs/strategy.md as a page, and the files that it points to."""

import re
from functools import cache
from pathlib import Path

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse, Response
from markdown_it import MarkdownIt

from spadille.game.fields import Json
from spadille.site.frame.visit import ThisVisit

router = APIRouter()

# A wheel carries its own copy (see pyproject.toml). A checkout has the original.
_PACKED = Path(__file__).parent / "guide"
_FOLDER = _PACKED if _PACKED.is_dir() else Path(__file__).parents[3] / "docs"
FILES = {path.name: path for path in (_FOLDER / "strategy").glob("*")}

_VERDICT = re.compile(r"<strong>(True|False|It depends)\.</strong>")
_HEADING = re.compile(r"<(h[23])>([^<]+)")
_LOCAL_SITE = "http://127.0.0.1:7013"
"""Where the examples lead when the guide is read as a file."""


def _anchor(heading: str) -> str:
    return "-".join(re.findall(r"\w+", heading.lower()))


@cache
def guide_parts() -> Json:
    """The opening, and then each section, as HTML."""
    source = (_FOLDER / "strategy.md").read_text(encoding="utf-8")
    # A figure and its margin stay on one line.
    source = source.replace(" ± ", "\N{NO-BREAK SPACE}±\N{NO-BREAK SPACE}")
    html = MarkdownIt("commonmark").render(source.replace(f"{_LOCAL_SITE}/", "/"))
    html = _HEADING.sub(lambda found: f'<{found[1]} id="{_anchor(found[2])}">{found[2]}', html)
    html = _VERDICT.sub(
        lambda said: f'<strong class="verdict {said[1].split()[-1].lower()}">{said[1]}</strong>', html
    )
    opening, *sections = re.split(r"(?=<h2 )", html)
    return {"opening": opening, "sections": sections}


@router.get("/strategy")
async def guide(visit: ThisVisit) -> Response:
    return visit.page("learn/guide.html", **guide_parts())


@router.get("/strategy/{name}")
async def guide_file(name: str) -> Response:
    if name not in FILES:
        raise HTTPException(404)
    return FileResponse(FILES[name])
