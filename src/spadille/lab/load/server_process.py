"""A server in a process of its own on loopback, and what it uses."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

import psutil

from spadille.game.errors import SpadilleError


class ServerProcess:
    def __init__(self, process: psutil.Process, port: int) -> None:
        self.process, self.port = process, port

    def workers(self) -> list[psutil.Process]:
        found = []
        for child in self.process.children():
            with suppress(psutil.Error):
                if "--multiprocessing-fork" in child.cmdline():
                    found.append(child)
        return found

    def usage(self) -> tuple[float, float]:
        """Megabytes resident, and seconds of processor time so far, over all of its processes."""
        megabytes = seconds = 0.0
        for process in (self.process, *self.process.children(recursive=True)):
            with suppress(psutil.Error):
                megabytes += process.memory_info().rss / 1e6
                seconds += sum(process.cpu_times()[:2])
        return megabytes, seconds


@contextmanager
def running(
    module: str, *arguments: str, environment: dict[str, str] | None = None
) -> Iterator[ServerProcess]:
    """Run a module whose first line of output ends with its port."""
    command = [sys.executable, "-u", "-m", module, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            assert process.stdout
            if not (port := re.search(r"\d+$", process.stdout.readline().strip())):
                raise SpadilleError("The server to be measured did not start.")
            yield ServerProcess(psutil.Process(process.pid), int(port[0]))
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(15)
            process.kill()


def running_site(
    database: str, workers: int, bot_pause: float = 0.7
) -> AbstractContextManager[ServerProcess]:
    # Other users can read a command line, and the address may hold a password.
    options = f"--host 127.0.0.1 --port 0 --proxies 127.0.0.1 --workers {workers} --bot-pause {bot_pause}"
    # A benchmark asks for background reviews if it wants them.
    options += " --review-after 86400"
    return running(
        "spadille", "serve", *options.split(), environment={**os.environ, "SPADILLE_DATABASE": database}
    )
