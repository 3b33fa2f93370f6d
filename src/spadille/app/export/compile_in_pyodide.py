"""A script for Pyodide, since only its own Python can make its bytecode. Compiling is most of a bare start.

It packs the folder `sources/` as spadille.zip, and the standard library with `libraries/` as library.zip.
"""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def module_of(name: str) -> str:
    return name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def files_in(folder: Path) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def in_use(files: dict[str, bytes]) -> dict[str, bytes]:
    """Without the packages that nothing has imported."""
    packages = (
        name for name in files if name.endswith("/__init__.py") and module_of(name) not in sys.modules
    )
    unused = tuple(name.removesuffix("__init__.py") for name in packages)
    return {name: content for name, content in files.items() if not name.startswith(unused)}


def pack(target: str, files: dict[str, bytes], compiled: set[str]) -> None:
    with ZipFile(target, "w") as archive:
        for name, content in sorted(files.items()):
            if name in compiled:
                code = compile(content, name, "exec", dont_inherit=True, optimize=2)
                name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            # With no date, the same sources give the same file.
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path += ["sources", "libraries"]
    import_module("spadille.app.worker").import_everything()

    ours = in_use(files_in(Path("sources")))
    # Alembic reads a migration's source.
    pack("spadille.zip", ours, {name for name in ours if name.endswith(".py") and "/migrations/" not in name})

    with ZipFile("python_stdlib.zip") as stdlib:
        library = {name: stdlib.read(name) for name in stdlib.namelist() if not name.endswith("/")}
    library = in_use(library | files_in(Path("libraries")))
    # The other modules stay as source, for a late import.
    pack("library.zip", library, {name for name in library if module_of(name) in sys.modules})


if __name__ == "__main__":
    main()
