"""The service worker, and the pages that it keeps for when there is no network."""

import json
import posixpath
import re
from hashlib import sha256
from pathlib import Path

from spadille.site.frame.http import Answer, NotFoundError, Page, Reply, Request
from spadille.site.frame.site import Site
from spadille.site.frame.templates import PACKAGE
from spadille.site.frame.visit import Visit

_WORKER = Path(__file__).with_name("worker") / "service-worker.js"
_KEPT = "pad", "offline"
_LINKED = re.compile(r'"(/static/\w+/[^"]+)"')
_IMPORTED = re.compile(r'(?:^import|\bfrom) "(\.[^"]+)";', re.MULTILINE)


def install(site: Site) -> None:
    kept = _KeptPages(site)
    site.routes.get("/service-worker.js")(kept.service_worker)
    site.routes.get("/offline")(_no_network)
    site.routes.get("/offline/{version}/{name}")(kept.page)


async def _no_network(_: Visit) -> Reply:
    return Page("offline/offline.html")


class _KeptPages:
    def __init__(self, site: Site) -> None:
        self._site, self._version, self._script = site, "", b""
        self._pages: dict[str, bytes] = {}

    async def service_worker(self, _: Visit) -> Reply:
        """Its address stays, and its text changes with every version, so browsers fetch the new one."""
        await self._make()
        return Answer(self._script, "text/javascript")

    async def page(self, _: Visit, version: str, name: str) -> Reply:
        await self._make()
        # During an upgrade, one version's worker must not keep another's page.
        if version != self._version or name not in self._pages:
            raise NotFoundError
        return Answer(self._pages[name], "text/html")

    async def _make(self) -> None:
        if self._script:
            return
        # As a stranger sees them, since the browser may later be another player.
        self._pages = {name: (await self._site.answer(Request("GET", f"/{name}"))).body for name in _KEPT}
        # Each page names its static files by their hash, so this covers them too.
        self._version = sha256(text := b"".join(self._pages.values())).hexdigest()[:10]
        site = {
            "version": self._version,
            "pages": {name: f"/offline/{self._version}/{name}" for name in _KEPT},
            "files": _with_imports(_LINKED.findall(text.decode())),
            "icon": self._site.templates.address_of("frame/icons/icon-192.png"),
        }
        self._script = f"const SITE = {json.dumps(site)};\n".encode() + _WORKER.read_bytes()


def _with_imports(wanted: list[str]) -> list[str]:
    """These addresses of static files, and those of all that they import."""
    found: set[str] = set()
    while wanted:
        if (address := wanted.pop()) not in found and address.endswith(".js"):
            imports = _IMPORTED.findall((PACKAGE / address.split("/", 3)[3]).read_text("utf-8"))
            wanted += [posixpath.normpath(posixpath.join(address, "..", path)) for path in imports]
        found.add(address)
    return sorted(found)
