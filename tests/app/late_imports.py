"""A script for Pyodide: where the app's libraries import a module that is left out."""

import dis
import json
import marshal
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType
from zipfile import ZipFile

LEFT_OUT = json.loads(Path("left_out.json").read_bytes())
LAST_NAMES = {name.rpartition(".")[2] for name in LEFT_OUT}


def imported(code, package):
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from imported(constant, package)
    # Reading the instructions is slow.
    if LAST_NAMES.isdisjoint(part for name in code.co_names for part in name.split(".")):
        return
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for level, names, step in zip(steps, steps[1:], steps[2:], strict=False):
        if step.opname == "IMPORT_NAME":
            module = resolve_name("." * level.argval + step.argval, package)
            yield from (f"{module}.{name}" for name in ("", *(names.argval or ())))


found = {}
for archive in map(ZipFile, ("library.zip", "numpy.zip")):
    for file in (name for name in archive.namelist() if name.endswith(".pyc")):
        package = file.rpartition("/")[0].replace("/", ".")
        for name in imported(marshal.loads(archive.read(file)[16:]), package):
            for module in LEFT_OUT:
                if f"{name}.".startswith(f"{module}."):
                    found.setdefault(file.removesuffix(".pyc"), set()).add(module)
Path("out/found.json").write_text(json.dumps({file: sorted(modules) for file, modules in found.items()}))
