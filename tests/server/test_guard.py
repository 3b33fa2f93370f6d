import asyncio

import httpx
import pytest
from starlette.responses import PlainTextResponse

from spadille.server.guard import Guard


@pytest.mark.parametrize(("path", "status"), [("/t/a", 200), ("/t/a%00", 404)])
def test_a_path_with_a_nul_never_reaches_a_route(path, status):
    # SQLite would answer 404 by itself, so a page that is always found stands in for the routes.
    async def get():
        transport = httpx.ASGITransport(Guard(PlainTextResponse("Found."), None))
        async with httpx.AsyncClient(transport=transport, base_url="http://site.test") as client:
            return await client.get(path)

    assert asyncio.run(get()).status_code == status


def test_a_burst_starts_one_request_at_a_time_and_one_that_hangs_holds_up_nobody():
    started, released = [], asyncio.Event()

    async def site(scope, receive, send):
        started.append(scope["path"])
        if scope["path"] == "/other":
            released.set()
        await released.wait()
        await PlainTextResponse("Found.")(scope, receive, send)

    async def get_all():
        transport = httpx.ASGITransport(Guard(site, None))
        async with httpx.AsyncClient(transport=transport, base_url="http://site.test") as client:
            burst = [client.get("/burst") for _ in range(20)]
            return await asyncio.gather(*burst, client.get("/other", headers={"Cookie": "spadille=other"}))

    assert {answer.status_code for answer in asyncio.run(get_all())} == {200}
    assert started.index("/other") == 1
