"""Listening on a port, and running the site on it."""

import errno
import logging
import signal
import socket
import sys
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import resource_tracker
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from spadille.game.errors import MalformedError, SpadilleError, quote
from spadille.server.addresses import Addresses
from spadille.site.frame.storage.database import Database
from spadille.system.processes import allow_many_sockets, cores, when_orphaned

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


@dataclass(frozen=True)
class Site:
    """All that a worker needs to know. Calling it makes the worker's app."""

    database: str | None
    addresses: Addresses
    bot_pause: float
    workers: int
    host_key: str | None = None
    push_services: tuple[str, ...] = ()
    review_after: float = 0.0

    def __call__(self) -> Any:
        # Imported late: the process that only supervises the workers stays small.
        from spadille.server.asgi import create_app

        logging.basicConfig(format="%(asctime)s [%(process)d] %(levelname)s %(message)s")
        when_orphaned(lambda: signal.raise_signal(signal.SIGTERM))
        share = max(1, cores() // self.workers)
        options = self.host_key, self.push_services, self.review_after
        return create_app(Database(self.database), self.addresses, self.bot_pause, share, *options)


class _Workers(Multiprocess):
    def init_processes(self) -> None:
        """Start them deaf to Ctrl-C. One that it killed while loading would be waited for, as if hung."""
        resource_tracker.ensure_running()  # starting this would unblock the signal
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            super().init_processes()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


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


def run(listener: socket.socket, site: Site, proxies: str) -> None:
    """Serve until Ctrl-C or SIGTERM. A worker that dies or hangs is replaced."""
    config = uvicorn_config(site, factory=True, workers=site.workers, forwarded_allow_ips=proxies)
    allow_many_sockets()
    with suppress(KeyboardInterrupt):
        if site.workers == 1:
            server = uvicorn.Server(config)
            # For a signal before uvicorn takes over, and the one that it raises again after stopping.
            # It sets a flag, since an exception can be swallowed during an import.
            signal.signal(signal.SIGTERM, lambda *_: setattr(server, "should_exit", True))
            server.run([listener])
        else:
            _Workers(config, [listener]).run()
