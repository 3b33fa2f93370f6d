"""Running the site in one process, or in several."""

import logging
import signal
import socket
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import resource_tracker
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from spadille.server.addresses import Addresses
from spadille.server.listening import uvicorn_config
from spadille.system.processes import allow_many_sockets, cores, when_orphaned


@dataclass(frozen=True)
class Worker:
    """All that a worker needs to know. Calling it makes the worker's app."""

    database: str | None
    addresses: Addresses
    bot_pause: float
    workers: int
    host_key: str | None = None
    push_services: tuple[str, ...] = ()
    review_after: float = 0.0
    may_share: bool = False
    """Whether the host may turn on sharing over Wi-Fi."""

    def __call__(self) -> Any:
        # Imported late: the process that only supervises the workers stays small.
        from spadille.server.asgi import create_app
        from spadille.server.server import Server
        from spadille.server.storage.database import ServerDatabase

        logging.basicConfig(format="%(asctime)s [%(process)d] %(levelname)s %(message)s")
        when_orphaned(lambda: signal.raise_signal(signal.SIGTERM))
        share = max(1, cores() // self.workers)
        options: dict[str, Any] = {"bot_pause": self.bot_pause, "review_after": self.review_after}
        options |= {"host_key": self.host_key, "may_share": self.may_share}
        options |= {"push_services": self.push_services, "cores": share}
        return create_app(Server(ServerDatabase(self.database), self.addresses, **options))


class _Workers(Multiprocess):
    def init_processes(self) -> None:
        """Start them deaf to Ctrl-C. One that it killed while loading would be waited for, as if hung."""
        resource_tracker.ensure_running()  # starting this would unblock the signal
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            super().init_processes()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def run(listener: socket.socket, worker: Worker, proxies: str) -> None:
    """Serve until Ctrl-C or SIGTERM. A worker that dies or hangs is replaced."""
    config = uvicorn_config(worker, factory=True, workers=worker.workers, forwarded_allow_ips=proxies)
    allow_many_sockets()
    with suppress(KeyboardInterrupt):
        if worker.workers == 1:
            server = uvicorn.Server(config)
            # For a signal before uvicorn takes over, and the one that it raises again after stopping.
            # It sets a flag, since an exception can be swallowed during an import.
            signal.signal(signal.SIGTERM, lambda *_: setattr(server, "should_exit", True))
            server.run([listener])
        else:
            _Workers(config, [listener]).run()
