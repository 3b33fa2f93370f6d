"""The pages that the export writes. A file host knows only files, so each address needs one."""

import asyncio
import re

from spadille.app.addresses import STORED
from spadille.app.app import App
from spadille.app.database import MemoryStore
from spadille.site.features import FEATURES
from spadille.site.frame.templates import Templates, folders, loader_for, static_files
from spadille.site.learn import guide

_HOME = "./"


def app_templates(static: str) -> Templates:
    """Without those of the features that need other people."""
    loader = loader_for(
        [folder for folder in folders("app/") if "people" not in FEATURES.get(folder.name, ())]
    )
    return Templates(loader, static_files(folders("app/")), static, _HOME)


def stored_pages(static: str) -> dict[str, bytes]:
    """As a newcomer sees them. Once Python runs in the browser, it fills in the parts that differ."""
    app = App(MemoryStore(), app_templates(static), _HOME)
    addresses = {f"{path[1:] or 'index'}.html": path for path in STORED}
    addresses["manifest.webmanifest"] = "/manifest.webmanifest"
    files = {name: asyncio.run(app.respond(path)).content for name, path in addresses.items()}
    texts = {"open.html": app.templates.render("app/open.html", {}), **_forwarders(app, static)}
    figures = {f"strategy/{name}": path.read_bytes() for name, path in guide.FILES.items()}
    return files | figures | {name: text.encode() for name, text in texts.items()}


def _forwarders(app: App, version: str) -> dict[str, str]:
    """For a first visit, which no service worker answers. They also tell it which addresses are the app's."""

    def forwarder(*paths: str) -> str:
        pattern = "|".join(re.sub(r"{\w+}", "[^/]+", path) for path in paths)
        return app.templates.render(
            "app/forward.html", {"pattern": pattern, "stored": STORED, "version": version}
        )

    paths = [route.path for route in app.routes if route.method == "GET" and "." not in route.path]
    fixed = {path.partition("/{")[0] for path in paths} - {"/"}
    # Many hosts show 404.html for whatever they do not have, such as an address with an id in it.
    with_ids = {"404.html": forwarder(*(path for path in paths if "{" in path))}
    return with_ids | {f"{path[1:]}/index.html": forwarder(path) for path in sorted(fixed)}
