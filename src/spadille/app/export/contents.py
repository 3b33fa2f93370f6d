"""Every file of the app. Scripts, styles and code are in folders that are named for their content."""

import asyncio
import json
from collections.abc import Mapping
from hashlib import sha256

from spadille.app.addresses import FILES, OPENER
from spadille.app.app import HAS, App
from spadille.app.database import MemoryStore
from spadille.app.export.python_files import licences, python_files
from spadille.site.features import FEATURES
from spadille.site.frame.templates import PACKAGE, Templates, folders, loader_for, static_files
from spadille.site.learn import guide

Files = dict[str, bytes]

SERVICE_WORKER = "service-worker.js"
MARK = "// Written by `spadille export`.\n"
"""The service worker's first line, by which a folder is known to hold an earlier export."""
FOLDERS = "app-", "runtime-"

_STATIC = static_files(folders("app/"))
_WORKERS = PACKAGE / "app" / "worker"


def app_files(new_puzzles: int = 0) -> Files:
    """By their paths in the app's folder."""
    runtime = python_files(app_templates("").environment, _STATIC, new_puzzles)
    runtime_folder = f"runtime-{_digest(runtime | {'spadille.zip': b''})}"

    own = {name: (PACKAGE / name).read_bytes() for name in _STATIC}
    own["site/frame/static/transport.js"] = b'export * from "../../../app/static/transport.js";\n'
    own |= {f"worker/{name}": (_WORKERS / name).read_bytes() for name in ("python.js", "store.js")}
    own["spadille.zip"] = runtime.pop("spadille.zip")
    own["worker/runtime.js"] = (
        f'export {{ loadPyodide }} from "../../{runtime_folder}/pyodide.mjs";\n'
        f'export const RUNTIME = new URL("../../{runtime_folder}/", import.meta.url).href;\n'
    ).encode()
    script = (_WORKERS / SERVICE_WORKER).read_bytes()
    version = f"app-{_digest(own | _pages('') | {SERVICE_WORKER: script})}"

    files = _inside(runtime_folder, runtime) | _inside(version, own) | _pages(version)
    listed = {name: [len(content), sha256(content).hexdigest()] for name, content in files.items()}
    head = f"{MARK}const APP = {json.dumps({'version': version, 'files': listed})};\n"
    return files | {SERVICE_WORKER: head.encode() + script}


def app_templates(static: str) -> Templates:
    """Without those of the features that the app lacks."""
    lacking = {name for name, needs in FEATURES.items() if not all(getattr(HAS, need) for need in needs)}
    loader = loader_for([folder for folder in folders("app/") if folder.name not in lacking])
    return Templates(loader, _STATIC, static, home="./")


def _pages(static: str) -> Files:
    """As a newcomer sees them. Once Python runs in the browser, it fills in the parts that differ."""
    app = App(MemoryStore(), app_templates(static))
    texts = {name: asyncio.run(app.respond(path)).body for path, name in FILES.items()}
    texts[OPENER] = app.templates.render("app/open.html", {})
    figures = {f"strategy/{name}": path.read_bytes() for name, path in guide.FILES.items()}
    return figures | {"licences.txt": licences()} | {name: text.encode() for name, text in texts.items()}


def _inside(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _digest(files: Mapping[str, bytes]) -> str:
    hashes = sorted((name, sha256(content).hexdigest()) for name, content in files.items())
    return sha256(repr(hashes).encode()).hexdigest()[:10]
