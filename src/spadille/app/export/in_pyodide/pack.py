"""Turns each zip in `in/` into one of bytecode, which only Pyodide's own Python can make.

Compiling is most of a bare start.
"""

import marshal
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def pack(source: ZipFile, target: ZipFile) -> None:
    for name in sorted(source.namelist()):
        content = source.read(name)
        # Alembic reads a migration's source.
        if name.endswith(".py") and "/migrations/" not in name:
            code = compile(content, name, "exec", dont_inherit=True, optimize=2)
            name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        # With no date, the same sources give the same file.
        target.writestr(ZipInfo(name), content, ZIP_DEFLATED)


if __name__ == "__main__":
    for path in Path("in").iterdir():
        with ZipFile(path) as source, ZipFile(Path("out", path.name), "w") as target:
            pack(source, target)
