"""Every file of the app. Scripts, styles and code are in folders that are named for their content."""

import json
from hashlib import sha256

from spadille.app.export.cache import Files, digest, inside
from spadille.app.export.python_files import python_files
from spadille.app.stored_pages import app_templates, stored_pages
from spadille.site.frame.templates import PACKAGE, folders, static_files

SERVICE_WORKER = "service-worker.js"
MARK = "// Written by `spadille export`.\n"
"""The service worker's first line, by which a folder is known to hold an earlier export."""
FOLDERS = "app-", "runtime-"

_STATIC = static_files(folders("app/"))
_WORKERS = PACKAGE / "app" / "worker"


def app_files(new_puzzles: int = 0) -> Files:
    """By their paths in the app's folder."""
    runtime, own = python_files(app_templates("").environment, _STATIC, new_puzzles)
    runtime_folder, licences = f"runtime-{digest(runtime)[:10]}", runtime.pop("licences.txt")

    own |= {name: (PACKAGE / name).read_bytes() for name in _STATIC}
    own["site/frame/static/transport.js"] = b'export * from "../../../app/static/transport.js";\n'
    own |= {f"worker/{path.name}": path.read_bytes() for path in sorted(_WORKERS.glob("*.js"))}
    own["worker/runtime.js"] = (
        f'export {{ loadPyodide }} from "../../{runtime_folder}/pyodide.mjs";\n'
        f'export const RUNTIME = new URL("../../{runtime_folder}/", import.meta.url).href;\n'
    ).encode()
    version = f"app-{digest(own | stored_pages(''))[:10]}"
    script = own.pop(f"worker/{SERVICE_WORKER}")

    files = inside(runtime_folder, runtime) | inside(version, own) | stored_pages(version)
    files["licences.txt"] = licences
    listed = {name: [len(content), sha256(content).hexdigest()] for name, content in files.items()}
    engine = [f"{runtime_folder}/numpy.zip", f"{version}/engine.zip"]
    head = f"{MARK}const APP = {json.dumps({'version': version, 'files': listed, 'engine': engine})};\n"
    return files | {SERVICE_WORKER: head.encode() + script}
