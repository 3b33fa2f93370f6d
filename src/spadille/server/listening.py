"""Listening on a port."""

import errno
import socket
import sys
from typing import Any

import uvicorn

from spadille.game.errors import MalformedError, SpadilleError, quote

MAX_MESSAGE = 1_024
DEFAULT_PORT = 7013


def listen(host: str, port: int | None) -> socket.socket:
    """Listen on the port asked for. With none asked for, take the first free one from the default on."""
    if not host.strip():  # to a socket, that means every network
        raise MalformedError(
            "--host is empty. Give 127.0.0.1 for this machine, or 0.0.0.0 for every network."
        )
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for attempt in [*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0] if port is None else [port]:
        try:
            return socket.create_server((host, attempt), family=family, backlog=2_048)
        except (OSError, TypeError) as error:
            # Windows reserves ranges of ports, and answers for them that access is denied.
            code = getattr(error, "errno", None)
            reserved = code == errno.EACCES and port is None and attempt != 0
            if code != errno.EADDRINUSE and not reserved:
                cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
                raise MalformedError(f"Cannot listen on {quote(host)}, port {attempt}: {cause}.") from None
    raise SpadilleError(
        f"Port {port} is already in use. Stop what is using it, or choose another with --port."
    )


def uvicorn_config(app: Any, **options: Any) -> uvicorn.Config:
    if sys.platform == "win32":
        # The default loop closes the listener when one accept fails. This one fails past 512 sockets.
        options |= {"loop": "asyncio:SelectorEventLoop", "limit_concurrency": 400}
    return uvicorn.Config(
        app,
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
        timeout_worker_healthcheck=20,
        **options,
    )
