"""The pages that the export writes."""

import asyncio

from spadille.app.addresses import FILES, OPENER
from spadille.app.app import HAS, App
from spadille.app.database import MemoryStore
from spadille.site.features import FEATURES
from spadille.site.frame.templates import Templates, folders, loader_for, static_files
from spadille.site.learn import guide


def app_templates(static: str) -> Templates:
    """Without those of the features that the app lacks."""
    lacking = {name for name, needs in FEATURES.items() if not all(getattr(HAS, need) for need in needs)}
    loader = loader_for([folder for folder in folders("app/") if folder.name not in lacking])
    return Templates(loader, static_files(folders("app/")), static, home="./")


def stored_pages(static: str) -> dict[str, bytes]:
    """As a newcomer sees them. Once Python runs in the browser, it fills in the parts that differ."""
    app = App(MemoryStore(), app_templates(static))
    texts = {name: asyncio.run(app.respond(path)).body for path, name in FILES.items()}
    texts[OPENER] = app.templates.render("app/open.html", {})
    figures = {f"strategy/{name}": path.read_bytes() for name, path in guide.FILES.items()}
    return figures | {name: text.encode() for name, text in texts.items()}
