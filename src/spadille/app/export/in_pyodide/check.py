"""Starts the packed app as a browser will: first a page, and then the engine."""

import json
import os
from importlib import import_module, invalidate_caches
from pathlib import Path
from pkgutil import resolve_name
from zipfile import ZipFile


def unpack(*names: str) -> None:
    for name in names:
        with ZipFile(Path("/mounted", name)) as archive:
            archive.extractall()
    invalidate_caches()


if __name__ == "__main__":
    os.chdir(Path.home())
    unpack("spadille.zip")
    import_module("spadille.app.worker").import_everything()
    # All that our code takes from the libraries, however late.
    for name in json.loads(Path("/mounted/names.json").read_bytes()):
        resolve_name(name)

    unpack("numpy.zip", "engine.zip")
    for path in Path("spadille").rglob("*.pyc"):
        import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
    import_module("spadille.bots.expert").compile_kernels()
