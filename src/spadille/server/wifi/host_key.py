"""The secret that tells the browser of whoever started the server from any other.

A visitor's address cannot: a tunnel on this computer also arrives from loopback, with any headers.
"""

from contextlib import suppress

from spadille.files.text import data_folder, write_atomically
from spadille.game.errors import SpadilleError
from spadille.site.frame.players import is_token, new_token


def load_host_key() -> str:
    """It is kept, so that a browser or a bookmark that has it still works after a restart."""
    path = data_folder() / "host.key"
    with suppress(OSError, ValueError):
        if is_token(key := path.read_text("ascii").strip()):
            return key
    key = new_token()
    with suppress(SpadilleError):  # it then lasts for this run
        write_atomically(path, key)
    return key
