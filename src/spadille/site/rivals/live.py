"""The socket that tells a page when its player's challenges, or results to agree, have changed."""

import asyncio
from contextlib import suppress

from spadille.site.frame.channels import Channels
from spadille.site.frame.http import GoneError, Socket
from spadille.site.frame.routes import Routes
from spadille.site.frame.visit import Visit

routes = Routes()

MAX_PAGES = 10


@routes.socket("/live")
async def live_offers(visit: Visit, socket: Socket) -> None:
    channels, player, changed = visit[Channels], visit.player_id, asyncio.Event()

    async def send_changes() -> None:
        with suppress(GoneError):
            while await changed.wait():
                changed.clear()
                await socket.send({"type": "changed"})

    if not player or channels.count(player) >= MAX_PAGES:
        # Such a page still looks for changes now and then.
        await socket.send({"type": "closed", "reason": "This page is not kept live."})
        await socket.close()
        return
    with channels.listening(player, lambda _: changed.set()):
        changed.set()  # something may have happened since the page was made
        sending = asyncio.create_task(send_changes())
        try:
            while True:
                await socket.receive()
                await socket.send({"type": "pong"})
        finally:
            sending.cancel()
