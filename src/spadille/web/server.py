"""Listening on a port, and running the site on it."""

import errno
import socket

import uvicorn

from spadille.game.errors import MalformedError, SpadilleError, quote
from spadille.table.database import Database
from spadille.web.addresses import Addresses
from spadille.web.app import create_app
from spadille.web.live import MAX_MESSAGE

DEFAULT_PORT = 7013


def listen(host: str, port: int | None) -> socket.socket:
    """Listen on the port asked for. With none asked for, take the first free one from the default on."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for attempt in [*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0] if port is None else [port]:
        try:
            return socket.create_server((host, attempt), family=family, backlog=2_048)
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
                raise MalformedError(f"Cannot listen on {quote(host)}, port {attempt}: {cause}.") from None
    raise SpadilleError(
        f"Port {port} is already in use. Stop what is using it, or choose another with --port."
    )


def run(listener: socket.socket, database: Database, addresses: Addresses, bot_pause: float) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    config = uvicorn.Config(
        create_app(database, addresses, bot_pause),
        # A table's address lets anybody watch it, so addresses are not logged.
        access_log=False,
        log_level="warning",
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE,
        ws_ping_interval=10,
        ws_ping_timeout=10,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    uvicorn.Server(config).run([listener])
