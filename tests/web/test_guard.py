import asyncio

import httpx
import pytest
from starlette.responses import PlainTextResponse

from spadille.web.guard import Guard


@pytest.mark.parametrize(("path", "status"), [("/t/a", 200), ("/t/a%00", 404)])
def test_a_path_with_a_nul_never_reaches_a_route(path, status):
    # SQLite would answer 404 by itself, so a page that is always found stands in for the routes.
    async def get():
        transport = httpx.ASGITransport(Guard(PlainTextResponse("Found."), None))
        async with httpx.AsyncClient(transport=transport, base_url="http://site.test") as client:
            return await client.get(path)

    assert asyncio.run(get()).status_code == status
