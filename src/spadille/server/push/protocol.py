"""One message to one push service: RFC 8030, encrypted by RFC 8291 and signed by RFC 8292.

The libraries are slow to import and most servers never need them, so they load on first use, in a thread.
"""

import asyncio
import logging
import re
import time
from base64 import urlsafe_b64decode
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, Literal, NamedTuple

from spadille.game.errors import MalformedError
from spadille.game.fields import Json
from spadille.server.push.subscriptions import Keys, Subscription

if TYPE_CHECKING:
    from httpx import AsyncClient

TIMEOUT = 10.0
LONGEST_WAIT = 86_400
_SIGN_EVERY = 6 * 3_600
_TRY_LATER = (406, 408, 429)  # Microsoft throttles with 406
_PUBLIC_SITE = re.compile(
    r"https://.+\.(?!(localhost|local|lan|internal|invalid|test)\b)[a-z][a-z0-9-]+(:\d+)?"
)

log = logging.getLogger("spadille")


@dataclass(frozen=True, slots=True)
class Message:
    content: Json
    topic: str
    """A message replaces an undelivered one on the same topic."""
    ttl: int


class Receipt(NamedTuple):
    outcome: Literal["sent", "gone", "refused", "later"]
    wait: float = 0.0
    """The seconds for which the service asked to be left alone."""


def new_keys() -> Keys:
    from webpush.vapid import VAPID

    private, public, for_browsers = VAPID.generate_keys()
    return Keys(private.decode(), public.decode(), for_browsers)


def check_keys(subscription: Subscription) -> None:
    """Refuse a browser's keys now if no message could be encrypted with them."""
    from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey

    with suppress(ValueError):
        point, secret = (urlsafe_b64decode(key + "==") for key in (subscription.p256dh, subscription.auth))
        EllipticCurvePublicKey.from_encoded_point(SECP256R1(), point)
        if (len(point), len(secret)) == (65, 16) and _is_plain(subscription.p256dh + subscription.auth):
            return
    raise MalformedError("A subscription needs a P-256 key in p256dh and 16 bytes in auth, in base64url.")


def _is_plain(text: str) -> bool:
    """The decoder skips any other character."""
    return all(c.isalnum() or c in "-_+/=" for c in text)


class PushClient:
    def __init__(self, public_url: str | None) -> None:
        # Apple refuses a contact at a name such as localhost.
        public = _PUBLIC_SITE.fullmatch(public_url or "")
        self._contact = public[0] if public else "mailto:nobody@example.com"
        self._http: AsyncClient | None = None
        self._preparing = asyncio.Lock()

    async def send(self, keys: Keys, origin: str, to: Subscription, message: Message) -> Receipt:
        async with self._preparing:
            self._http = self._http or await asyncio.to_thread(_new_client)
            period = int(time.time() // _SIGN_EVERY)
            token = await asyncio.to_thread(_token, keys, origin, self._contact, period)
        from httpx import HTTPError

        body, headers = await asyncio.to_thread(_request, keys, token, origin, to, message)
        try:
            # The answer's body is never read, so its size cannot matter.
            async with (
                asyncio.timeout(TIMEOUT),
                self._http.stream("POST", to.endpoint, content=body, headers=headers) as response,
            ):
                status, retry_after = response.status_code, response.headers.get("retry-after", "")
        except (HTTPError, TimeoutError) as error:
            # The rest of the address is the subscription's secret.
            log.warning("The push service %s cannot be reached (%s).", origin, type(error).__name__)
            return Receipt("later")
        if 200 <= status < 300:
            return Receipt("sent")
        if status in (404, 410):
            return Receipt("gone")
        log.warning("The push service %s answered %d.", origin, status)
        if status in _TRY_LATER or status >= 500:
            return Receipt("later", seconds_to_wait(retry_after, time.time()))
        return Receipt("refused")

    async def close(self) -> None:
        if self._http:
            await self._http.aclose()
            self._http = None


@lru_cache
def _token(keys: Keys, origin: str, contact: str, period: int) -> str:
    """One for each period, since Apple asks for a new one no more than hourly."""
    import jwt

    # The one that webpush makes leaves the port out of the audience, and takes no URL as the contact.
    claims = {"aud": origin, "sub": contact, "exp": (period + 2) * _SIGN_EVERY}
    return jwt.encode(claims, keys.private, "ES256")


def _request(
    keys: Keys, token: str, origin: str, to: Subscription, message: Message
) -> tuple[bytes, dict[str, str]]:
    from webpush import WebPush
    from webpush.types import WebPushSubscription

    subscription = WebPushSubscription.model_validate(
        {"endpoint": origin, "keys": {"p256dh": to.p256dh, "auth": to.auth}}
    )
    sealed = WebPush(keys.private.encode(), keys.public.encode(), "-").get(message.content, subscription)
    return sealed.encrypted, {
        "Authorization": f"vapid t={token}, k={keys.for_browsers}",
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(message.ttl),
        # Headers are not encrypted, and a table's id lets anybody watch it.
        "Topic": sha256(f"{to.auth} {message.topic}".encode()).hexdigest()[:32],
        # Anything less may wait until a dozing Android phone wakes.
        "Urgency": "high",
    }


def _new_client() -> "AsyncClient":
    from httpx import AsyncClient

    return AsyncClient(follow_redirects=False, timeout=TIMEOUT)


def seconds_to_wait(retry_after: str, now: float) -> float:
    """Retry-After is a count of seconds or a date. Anything else asks for no wait."""
    try:
        if retry_after.strip().isdecimal():
            seconds = float(retry_after)
        else:
            date = parsedate_to_datetime(retry_after)
            seconds = date.replace(tzinfo=date.tzinfo or UTC).timestamp() - now
    except (ValueError, OverflowError):
        return 0.0
    return min(max(seconds, 0.0), LONGEST_WAIT)
