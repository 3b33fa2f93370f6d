"""Each slow step of an export is kept on disk, under a hash of all that it is made from."""

import time
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from platformdirs import user_cache_path

Files = dict[str, bytes]
"""By their paths, with forward slashes."""

_UNUSED = 14 * 24 * 3600
"""A result that no export has used for so many seconds is deleted."""


def cached(step: str, inputs: Mapping[str, bytes], make: Callable[[], Files]) -> Files:
    """A result that is damaged is made again. With nowhere to keep it, it is made every time."""
    file = user_cache_path("spadille", appauthor=False) / "export" / f"{step}-{digest(inputs)}.zip"
    with suppress(OSError, BadZipFile, zlib.error), ZipFile(file) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
        file.touch()
        return files
    files = make()
    with suppress(OSError):
        _keep(file, files)
    return files


def _keep(file: Path, files: Files) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    # Another export may be reading it, so it appears whole.
    with TemporaryDirectory(dir=file.parent) as scratch:
        with ZipFile(draft := Path(scratch, file.name), "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        draft.replace(file)
    for other in file.parent.glob("*.zip"):
        if time.time() - other.stat().st_mtime > _UNUSED:
            other.unlink()


def digest(files: Mapping[str, bytes]) -> str:
    hashes = sorted((name, sha256(content).hexdigest()) for name, content in files.items())
    return sha256(repr(hashes).encode()).hexdigest()


def files_in(folder: Path, wanted: Callable[[str], bool] = bool) -> Files:
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {name: path.read_bytes() for name, path in paths.items() if wanted(name) and path.is_file()}


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def inside(folder: str, files: Mapping[str, bytes]) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}
