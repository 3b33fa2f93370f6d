"""Every file of the app. Scripts, styles and code are in folders that are named for their content."""

import asyncio
import json
import time
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, PackageLoader

from spadille.app.addresses import FILES, OPENER
from spadille.app.export.python_files import licences, python_files
from spadille.app.matches import Matches
from spadille.app.routes import Routes
from spadille.app.store import MemoryStore
from spadille.site.frame.templating import environment, manifest
from spadille.site.frame.visit import STATIC_FOLDER
from spadille.site.learn import guide as guide_routes
from spadille.table.opening import FairDeals

Files = dict[str, bytes]

SERVICE_WORKER = "service-worker.js"
MARK = "// Written by `spadille export`.\n"
"""The service worker's first line, by which a folder is known to hold an earlier export."""
FOLDERS = "app-", "runtime-"

_APP = Path(__file__).parents[1]


def app_files(new_puzzles: int = 0) -> Files:
    """By their paths in the app's folder."""
    # A file of the app's takes the place of the site's file of that name.
    static = _files_in(STATIC_FOLDER) | _files_in(_APP / "static")
    static = {name: static[name] for name in static if not name.startswith("worker/")}
    modules = sorted(name for name in static if name.endswith(".js"))
    runtime = python_files(app_templates("", modules), modules, new_puzzles)
    runtime_folder = f"runtime-{_digest(runtime | {'spadille.zip': b''})}"

    own = static | {
        f"worker/{name}": (_APP / "worker" / name).read_bytes() for name in ("python.js", "store.js")
    }
    own["spadille.zip"] = runtime.pop("spadille.zip")
    own["worker/runtime.js"] = (
        f'export {{ loadPyodide }} from "../../{runtime_folder}/pyodide.mjs";\n'
        f'export const RUNTIME = new URL("../../{runtime_folder}/", import.meta.url).href;\n'
    ).encode()
    script = (_APP / "worker" / SERVICE_WORKER).read_bytes()
    version = f"app-{_digest(own | _pages(app_templates('', modules)) | {SERVICE_WORKER: script})}"

    files = _inside(runtime_folder, runtime) | _inside(version, own) | _pages(app_templates(version, modules))
    listed = {name: [len(content), sha256(content).hexdigest()] for name, content in files.items()}
    head = f"{MARK}const APP = {json.dumps({'version': version, 'files': listed})};\n"
    return files | {SERVICE_WORKER: head.encode() + script}


def app_templates(static: str, modules: list[str]) -> Environment:
    loader = ChoiceLoader([PackageLoader("spadille.app"), PackageLoader("spadille.web")])
    return environment(loader, static, modules, in_app=True)


def _pages(templates: Environment) -> Files:
    """As a newcomer sees them. Once Python runs in the browser, it fills in the parts that differ."""
    store = MemoryStore()
    routes = Routes(templates, store, Matches(store, FairDeals(), time.time))
    texts = {
        OPENER: routes.pages.render("app/open.html"),
        FILES["/strategy"]: routes.pages.render("learn/guide.html", **guide_routes.guide_parts()),
        FILES["/manifest.webmanifest"]: json.dumps(manifest(str(templates.globals["static"]), "./")),
    }
    texts |= {
        name: asyncio.run(routes.respond(path)).body for path, name in FILES.items() if name not in texts
    }
    guide = {f"strategy/{name}": path.read_bytes() for name, path in guide_routes.FILES.items()}
    return guide | {"licences.txt": licences()} | {name: text.encode() for name, text in texts.items()}


def _files_in(folder: Path) -> Files:
    paths = (path for path in folder.rglob("*") if path.is_file() and not path.name.endswith(".d.ts"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _inside(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _digest(files: Mapping[str, bytes]) -> str:
    hashes = sorted((name, sha256(content).hexdigest()) for name, content in files.items())
    return sha256(repr(hashes).encode()).hexdigest()[:10]
