"""What the push services ask of a sender."""

import asyncio
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from spadille.server.push import protocol
from spadille.server.push.protocol import Message, PushClient, new_keys
from spadille.server.push.subscriptions import Subscription
from tests.support.push_service import PushService

HOUR = 3_600
NOBODY = "mailto:nobody@example.com"


@pytest.fixture
def send(tmp_path, monkeypatch):
    """Sends so many messages at once, and returns what the service got."""
    with closing(PushService(tmp_path)) as service:
        for name, value in service.environment.items():
            monkeypatch.setenv(name, value)
        keys, device = new_keys(), service.device()
        to = f"https://{service.host}", Subscription(device.endpoint, **device.keys)

        async def send_all(count, public_url):
            client, message = PushClient(public_url), Message({"title": "Your turn"}, "table", 60)
            await asyncio.gather(*(client.send(keys, *to, message) for _ in range(count)))
            await client.close()
            return service.take()

        yield lambda count=1, public_url=None: asyncio.run(send_all(count, public_url))


def test_a_message_wakes_a_dozing_phone(send):
    assert send()[0].headers["Urgency"] == "high"


def test_a_token_is_used_for_hours_and_replaced_long_before_it_expires(send, monkeypatch):
    midnight, tokens = (time.time() // 86_400 + 1) * 86_400, []
    for hours in (0, 5, 11):
        now = midnight + hours * HOUR
        monkeypatch.setattr(protocol, "time", SimpleNamespace(time=lambda now=now: now))
        for sent in send(3):
            assert HOUR < sent.claims["exp"] - now < 24 * HOUR
            tokens.append(sent.headers["Authorization"])
    assert [tokens.index(token) for token in tokens] == [0] * 6 + [6] * 3


def test_the_contact_is_the_site_only_if_its_name_is_public(send):
    for url in ("https://spades.example.org", "https://test.example.land:8443"):
        assert send(1, url)[0].claims["sub"] == url
    for host in ("localhost", "localhost:8443", "a.localhost", "mac.local:8443", "127.0.0.1", "[::1]"):
        assert send(1, f"https://{host}")[0].claims["sub"] == NOBODY
    assert send(1, "http://spades.example.org")[0].claims["sub"] == NOBODY
