"""The socket that tells a page when its player's challenges, or results to agree, have changed."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket

from spadille.site.frame.rate import Rate
from spadille.site.frame.visit import ThisVisit
from spadille.site.table.live import GONE

router = APIRouter()

MAX_PAGES = 10


@router.websocket("/live")
async def live_offers(socket: WebSocket, visit: ThisVisit) -> None:
    await socket.accept()
    channels, player, changed = visit.server.channels, visit.player_id, asyncio.Event()

    async def send_changes() -> None:
        with suppress(*GONE):
            while await changed.wait():
                changed.clear()
                await socket.send_json({"type": "changed"})

    with suppress(*GONE):
        if not player or channels.count(player) >= MAX_PAGES:
            # Such a page still looks for changes now and then.
            await socket.send_json({"type": "closed", "reason": "This page is not kept live."})
            await socket.close()
            return
        with channels.listening(player, lambda _: changed.set()):
            changed.set()  # something may have happened since the page was made
            sending, rate = asyncio.create_task(send_changes()), Rate(120, 20)
            try:
                while (await socket.receive())["type"] == "websocket.receive":
                    if not rate.allows():
                        await socket.close(1008, "Too many messages: the limit is 20 a second.")
                        return
                    await socket.send_json({"type": "pong"})
            finally:
                sending.cancel()
