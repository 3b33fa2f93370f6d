"""The service worker, and the pages that it keeps for when there is no network."""

import json
import posixpath
import re
from functools import cache
from hashlib import sha256

from fastapi import APIRouter, HTTPException
from fastapi.responses import HTMLResponse, Response

from spadille.site.frame.visit import STATIC, STATIC_FOLDER, render
from spadille.site.rule_sets import form as match_form
from spadille.site.rule_sets.summary import summary_of

router = APIRouter()

_LINKED = re.compile(rf'"{STATIC}/([^"]+)"')
_IMPORTED = re.compile(r'(?:^import|\bfrom) "(\.[^"]+)";', re.MULTILINE)


@cache
def _pages() -> dict[str, bytes]:
    """As a stranger sees them, since the browser may later be another player."""
    pad = render(
        "pad/pad.html", player=None, choices=match_form.DEFAULTS, summary=summary_of({}, []), rivals=[]
    )
    return {"pad": bytes(pad.body), "offline": bytes(render("offline/offline.html", player=None).body)}


@cache
def _version() -> str:
    # Each page names its static files by their hash, so this covers them too.
    return sha256(b"".join(_pages().values())).hexdigest()[:10]


def _files() -> list[str]:
    """The static files that the pages link to, and all that those import."""
    found: set[str] = set()
    wanted = [name for page in _pages().values() for name in _LINKED.findall(page.decode())]
    while wanted:
        if (name := wanted.pop()) not in found and name.endswith(".js"):
            imports = _IMPORTED.findall((STATIC_FOLDER / name).read_text("utf-8"))
            wanted += [posixpath.normpath(posixpath.join(name, "..", path)) for path in imports]
        found.add(name)
    return [f"{STATIC}/{name}" for name in sorted(found)]


@cache
def _script() -> str:
    site = {
        "version": _version(),
        "pages": {name: f"/offline/{_version()}/{name}" for name in _pages()},
        "files": _files(),
        "icon": f"{STATIC}/icons/icon-192.png",
    }
    return (
        f"const SITE = {json.dumps(site)};\n{(STATIC_FOLDER / 'worker/service-worker.js').read_text('utf-8')}"
    )


@router.get("/service-worker.js")
async def service_worker() -> Response:
    """Its address never changes, and its text changes with every version. So browsers fetch the new one."""
    return Response(_script(), media_type="text/javascript")


@router.get("/offline/{version}/{name}")
async def kept_page(version: str, name: str) -> Response:
    # During an upgrade, one version's worker must not keep another's page.
    if version != _version() or name not in _pages():
        raise HTTPException(404)
    return HTMLResponse(_pages()[name])
