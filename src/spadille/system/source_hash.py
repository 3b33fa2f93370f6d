"""Telling one version of the code from another. The version number stays the same between commits."""

from functools import cache
from hashlib import sha256
from pathlib import Path

_ROOT = Path(__file__).parents[1]


@cache
def source_hash(*folders: str) -> str:
    """A hash of the code and the weights in these folders of the package."""
    files = [file for part in folders for kind in ("*.py", "*.npz") for file in (_ROOT / part).rglob(kind)]
    digest = sha256()
    for file in sorted(files, key=Path.as_posix):
        # Git may change line endings on Windows.
        digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
