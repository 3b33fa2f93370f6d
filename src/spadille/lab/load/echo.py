"""A bare WebSocket echo on the site's own stack: the least that a round trip can cost on this machine."""

import socket

import uvicorn
from starlette.types import Receive, Scope, Send

from spadille.system.processes import allow_many_sockets

SNAPSHOT_BYTES = 1_500


async def echo(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    while (frame := await receive())["type"] == "websocket.receive":
        await send({"type": "websocket.send", "text": frame["text"].ljust(SNAPSHOT_BYTES)})


if __name__ == "__main__":
    allow_many_sockets()
    listener = socket.create_server(("127.0.0.1", 0), backlog=2_048)
    print(listener.getsockname()[1])
    config = uvicorn.Config(
        echo, lifespan="off", log_level="warning", ws="websockets-sansio", ws_per_message_deflate=False
    )
    uvicorn.Server(config).run([listener])
