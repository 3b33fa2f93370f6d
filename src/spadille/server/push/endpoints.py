"""Where a notification may be sent. A subscription's address is a visitor's input."""

import re
from collections.abc import Sequence

from spadille.game.errors import MalformedError, quote

KNOWN_SERVICES = (
    "fcm.googleapis.com",  # Chrome, and most browsers built on it
    "jmt17.google.com",  # Chromium
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)
MAX_ENDPOINT = 2_000

# Parsers disagree about odd URLs, so only this plain shape passes: no user, backslash, space or fragment.
_HOST = r"[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63})*(?::[1-9][0-9]{0,4})?"
_ENDPOINT = re.compile(rf"https://({_HOST})/[A-Za-z0-9._~%!$&'()*+,;=:@/?-]*")
_SERVICE = re.compile(rf"(?:\*\.)?{_HOST}")


def parse_services(text: str) -> tuple[str, ...]:
    """The push services that a host adds to the known ones."""
    words = text.lower().replace(",", " ").split()
    services = tuple(word.removeprefix("https://").removesuffix("/").removesuffix(":443") for word in words)
    for service in services:
        if not _SERVICE.fullmatch(service) or int(service.partition(":")[2] or 0) > 65_535:
            raise MalformedError(
                f"--push-services {quote(service)} is not a host's name. "
                "Write it as push.example.org, push.example.org:8443 or *.push.example.org."
            )
    return services


def origin_of(endpoint: str, services: Sequence[str]) -> str:
    """The origin of a subscription's address. Raises unless that is one of these services."""
    if len(endpoint) > MAX_ENDPOINT or not (found := _ENDPOINT.fullmatch(endpoint)):
        raise MalformedError(
            f"A subscription's address must be a plain https URL of at most {MAX_ENDPOINT:,} characters."
        )
    host = found[1].removesuffix(":443")
    if not any(host.endswith(one[1:]) if one.startswith("*.") else host == one for one in services):
        raise MalformedError(
            f"This browser's push service, {quote(host)}, is not one that this server knows. "
            "Whoever runs the server can add it with --push-services."
        )
    return f"https://{host}"
