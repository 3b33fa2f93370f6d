"""Computers for the tests to stand on: network namespaces, with no route to anything but each other."""

import ctypes
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.helpers import need

IP = shutil.which("ip", path=os.environ["PATH"] + ":/usr/sbin")


class Computer:
    def __init__(self):
        self.name = f"spadille-{secrets.token_hex(4)}"
        need(sys.platform == "linux" and IP, "iproute2, on Linux")
        made = subprocess.run([IP, "netns", "add", self.name], capture_output=True, text=True)
        need(made.returncode == 0, f"the right to make network namespaces: {made.stderr.strip()}")
        self.ip("link set lo up")

    def ip(self, command):
        return subprocess.check_output([IP, "-n", self.name, *command.split()], text=True)

    def join(self, other, adapter, mine, theirs):
        """A network of two, on an adapter that has this name at both ends."""
        self.ip(f"link add {adapter} type veth peer name {adapter} netns {other.name}")
        for computer, address in ((self, mine), (other, theirs)):
            computer.ip(f"address add {address}/24 dev {adapter}")
        other.ip(f"link set {adapter} up")
        self.switch(adapter, "up")

    def switch(self, adapter, state):
        self.ip(f"link set {adapter} {state}")
        while f"state {state.upper()}" not in self.ip(f"link show {adapter}"):
            time.sleep(0.02)

    @contextmanager
    def in_use(self):
        """Sockets, threads and processes that this thread makes meanwhile stay on this computer."""
        with Path("/proc/thread-self/ns/net").open() as before, Path("/run/netns", self.name).open() as here:
            _enter(here)
            try:
                yield
            finally:
                _enter(before)

    def close(self):
        subprocess.run([IP, "netns", "delete", self.name], check=True)


def _enter(namespace):
    # Python has os.setns only from 3.12.
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), 0):
        raise OSError(ctypes.get_errno(), "setns")
