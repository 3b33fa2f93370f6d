"""Where Windows differs, as far as another system can show it."""

import asyncio
import errno
import socket
import sys
from contextlib import closing

import httpx
import pytest
import uvicorn
from starlette.responses import PlainTextResponse

from spadille import MalformedError
from spadille.server.listening import DEFAULT_PORT, listen, uvicorn_config


def test_reserved_ports_are_passed_over_unless_one_was_asked_for(monkeypatch):
    create_server = socket.create_server

    def reserving(address, **options):
        if address[1]:
            raise OSError(errno.EACCES, "Access is forbidden")  # Python's errno for Windows' 10013
        return create_server(address, **options)

    monkeypatch.setattr(socket, "create_server", reserving)
    with listen("127.0.0.1", None) as listener:
        assert listener.getsockname()[1] > 0
    with pytest.raises(MalformedError, match=f"port {DEFAULT_PORT}: Access is forbidden"):
        listen("127.0.0.1", DEFAULT_PORT)


class FailsOnce(socket.socket):
    failed = False

    def accept(self):
        if not self.failed:
            self.failed = True
            raise ConnectionResetError
        return super().accept()


def test_on_windows_the_listener_outlives_a_failed_accept(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        config = uvicorn_config(PlainTextResponse("Here"), interface="asgi3", lifespan="off", log_config=None)
    server, listener = uvicorn.Server(config), FailsOnce(fileno=listen("127.0.0.1", 0).detach())

    async def visit():
        serving = asyncio.create_task(server.serve([listener]))
        async with httpx.AsyncClient(trust_env=False, timeout=60) as client:
            answer = await client.get(f"http://127.0.0.1:{listener.getsockname()[1]}")
        server.should_exit = True
        await serving
        return answer.text

    with closing(config.get_loop_factory()()) as loop:
        assert isinstance(loop, asyncio.SelectorEventLoop)
        assert (loop.run_until_complete(visit()), listener.failed) == ("Here", True)
